"""Errors raised by news sources."""


class SourceError(Exception):
    """A source could not be downloaded or parsed. The message is shown to the operator."""
