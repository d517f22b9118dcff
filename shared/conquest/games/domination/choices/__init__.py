"""The orders available to a seat in Domination, and previews of their results."""
