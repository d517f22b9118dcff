"""Operator tasks for a running site."""
