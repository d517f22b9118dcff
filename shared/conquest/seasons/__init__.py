"""Season credits, ratings and career records."""
