"""The secret token in an invitation link to a table, a seat or a club."""

import secrets

from conquest.core import entropy

INVITATION_BYTES = 12


def generate_invitation(purpose: str, subject: str) -> str:
    return entropy.draw_url_safe(INVITATION_BYTES, purpose, subject)


def is_valid_invitation(given: str | None, expected: str | None) -> bool:
    """Compares in constant time. False if either token is missing."""
    return bool(given and expected and secrets.compare_digest(given.encode(), expected.encode()))
