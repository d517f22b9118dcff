"""Domination dispatches, ledgers, reviews and commentary."""
