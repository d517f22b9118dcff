"""Realms dispatches, ledgers, reviews and commentary."""
