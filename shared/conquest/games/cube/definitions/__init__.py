"""Cube constants, value types and board definitions."""
