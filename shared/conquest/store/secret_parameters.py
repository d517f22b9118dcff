"""Creates the site's two keys in Parameter Store. Replacing one would invalidate subscriptions or emailed links."""

import secrets
from contextlib import suppress

from conquest.core import aws
from conquest.core.settings import get_settings


def create_missing_keys() -> None:
    for name, value in {"vapid": _generate_vapid_key(), "signing": secrets.token_hex()}.items():
        with suppress(aws.get_ssm_client().exceptions.ParameterAlreadyExists):
            aws.get_ssm_client().put_parameter(
                Name=f"{get_settings().parameter_prefix}/{name}", Value=value, Type="SecureString"
            )


def _generate_vapid_key() -> str:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
