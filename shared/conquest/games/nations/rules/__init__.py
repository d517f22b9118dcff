"""One module per rule, with its validation, price and effect."""
