"""The orders available to a seat in Cube, and previews of their results."""
