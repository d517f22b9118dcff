"""Realms bots."""
