"""Conquest. See rules/turn_order.py for the phases of a turn, and definitions/pieces.py for the pieces."""
