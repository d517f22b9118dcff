"""Whole games between bots, in memory: what `conquest simulate` runs."""
