"""The exceptions with which the rules and the use cases reject a request."""


class RequestError(Exception):
    """A rejected request. `code` is machine-readable, and `reason` is displayed to the user."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class NotFoundError(RequestError):
    """The requested resource does not exist."""


class NotSignedInError(RequestError):
    """The request requires authentication and has no valid credential."""


class RateLimitError(RequestError):
    """The request exceeds a rate limit."""


class InvalidRequestError(RequestError):
    """The request is invalid regardless of the game state."""
