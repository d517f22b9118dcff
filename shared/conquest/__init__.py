"""Conquest: the rules, use cases, storage and pages that every function shares."""
