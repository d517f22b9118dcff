"""Plays whole wars against a running site, through its public API and files alone."""
