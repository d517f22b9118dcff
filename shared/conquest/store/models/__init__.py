"""The pydantic models of stored documents."""
