"""Realms rules."""
