"""Turns events into dispatches, ledgers, reviews and commentary."""
