"""The orders available to a seat, and previews of their results."""
