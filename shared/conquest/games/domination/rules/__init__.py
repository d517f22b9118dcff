"""Domination rules. The stage modules mutate the state that they are given and return its events."""
