"""Conquest's static definitions: pieces, prices, geography and field types."""
