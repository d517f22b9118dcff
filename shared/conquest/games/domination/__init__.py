"""Domination: dice, cards and the fifty states. See docs/domination.md."""
