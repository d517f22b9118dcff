"""Domination constants, value types and board definitions."""
