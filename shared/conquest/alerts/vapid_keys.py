"""Web Push keys. `cryptography` is imported lazily, to keep it out of the API's cold start."""

import base64
from typing import TYPE_CHECKING

from conquest.core import aws

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes

AUTH_BYTES = 16
POINT_BYTES = 65


def load_private_key() -> "PrivateKeyTypes":
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    return load_pem_private_key(aws.get_parameter("vapid").encode(), password=None)


def get_public_key() -> str:
    """Returns the key in the format of a browser's `applicationServerKey`."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = load_private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def can_encrypt_to(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (base64.urlsafe_b64decode(f"{key}==") for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (POINT_BYTES, AUTH_BYTES)
