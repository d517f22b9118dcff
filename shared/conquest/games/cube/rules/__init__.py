"""Cube rules."""
