"""Exports, renames and deletes all data that is stored about a player."""
