"""Bots that choose orders for a seat."""
