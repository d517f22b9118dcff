"""The orders available to a seat, each with its price and an explanation."""
