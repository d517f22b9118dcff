"""The data for the order form: orders that can be added to a draft, and the draft's predicted effects."""
