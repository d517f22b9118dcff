"""Accounts, names, sessions, sign-in codes and email addresses."""
