"""Conquest's bots: tactics, state evaluation and plan search."""
