"""Conquest's dispatches, ledger, review and chat commentary."""
