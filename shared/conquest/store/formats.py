"""The storage format number. It rises only for a change that an older release could not read safely."""

from conquest.core.errors import RequestError

FORMAT = 2
"""Of items, backups and data directories. Format 1 is that of release 0.1.0, and is read as it is."""


class NewerFormatError(RequestError):
    def __init__(self, subject: str, found_format: int, supported_format: int) -> None:
        super().__init__(
            "newer_format",
            f"{subject} is in format {found_format}, from a newer release of Conquest. "
            f"This release reads up to format {supported_format}.",
        )


def check_format(subject: str, found_format: object, supported_format: int = FORMAT) -> None:
    """Raises NewerFormatError if `found_format` is an integer above `supported_format`."""
    if isinstance(found_format, int) and found_format > supported_format:
        raise NewerFormatError(subject, found_format, supported_format)
