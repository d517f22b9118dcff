"""The steps that resolve a Realms phase."""
