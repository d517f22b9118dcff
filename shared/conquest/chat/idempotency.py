"""Recognizes a retried message by its idempotency key and the digest of its text."""

from hashlib import sha256

from conquest.core.errors import RequestError


class KeyReusedError(RequestError):
    def __init__(self) -> None:
        super().__init__("key_reused", "This key was already used with a different message.")


def compute_text_digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
