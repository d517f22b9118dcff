"""News sources and their file formats."""
