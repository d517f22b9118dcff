"""Shared infrastructure: settings, the clock, errors, logging and AWS clients."""
