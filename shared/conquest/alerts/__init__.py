"""Alerts by Web Push and email. One set of preferences covers all of a player's wars."""
