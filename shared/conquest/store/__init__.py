"""PynamoDB models: the only code that knows keys and conditions."""
