"""Cube dispatches, ledgers, reviews and commentary."""
