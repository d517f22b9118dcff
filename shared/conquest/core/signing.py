"""Signs messages with the site's key."""

import hmac

from conquest.core import aws


def sign_message(purpose: str, message: str) -> str:
    """Returns an HMAC-SHA256 in hex. A signature for one `purpose` reveals nothing about that for another."""
    return hmac.digest(aws.get_parameter("signing").encode(), f"{purpose}:{message}".encode(), "sha256").hex()
