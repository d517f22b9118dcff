"""Conquest's setup, order validation, turn phases and scoring."""
