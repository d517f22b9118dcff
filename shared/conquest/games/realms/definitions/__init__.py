"""Realms constants, value types and board definitions."""
