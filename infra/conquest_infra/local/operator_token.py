"""The secret that authorises requests under /local/, and how `conquest admin` finds it."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

FILE_NAME = "operator-token"
TOKEN_PATTERN = re.compile(r"[!-~]+")
OWNER_ONLY_MODE = 0o600


def read_token(data_directory: Path) -> str | None:
    """Returns None if the file is missing, unreadable, empty or not one word of printable ASCII."""
    with suppress(OSError, ValueError):
        token = (data_directory / FILE_NAME).read_text(encoding="ascii").strip()
        return token if TOKEN_PATTERN.fullmatch(token) else None
    return None


def ensure_token(data_directory: Path) -> str:
    """Returns the stored token, generating one if `data_directory` has no valid token."""
    path = data_directory / FILE_NAME
    if token := read_token(data_directory):
        path.chmod(OWNER_ONLY_MODE)
        return token
    token = secrets.token_hex(32)
    _write_private_file(path, token)
    return token


@contextmanager
def register_data_directory(port: int, data_directory: Path) -> Iterator[None]:
    """Records which directory the server on `port` uses, so that `conquest admin --port` needs no `--data`."""
    path = _get_registration_path(port)
    with suppress(OSError):
        _write_private_file(path, str(data_directory.resolve()))
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()


def find_data_directory(port: int) -> Path | None:
    """Ignores a registration that another user owns, since the temporary directory is shared."""
    path = _get_registration_path(port)
    with suppress(OSError, ValueError):
        if not hasattr(os, "getuid") or path.lstat().st_uid == os.getuid():
            return Path(path.read_text(encoding="utf-8"))
    return None


def _get_registration_path(port: int) -> Path:
    return Path(tempfile.gettempdir()) / f"conquest-port-{port}"


def _write_private_file(path: Path, text: str) -> None:
    path.unlink(missing_ok=True)
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, OWNER_ONLY_MODE)
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
