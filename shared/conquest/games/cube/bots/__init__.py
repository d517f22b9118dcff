"""Cube bots."""
