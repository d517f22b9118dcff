"""Validates and applies Realms orders during a phase."""
