"""Domination bots."""
