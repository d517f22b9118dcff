"""Loads a record from a file, from its URL, or from the URL of any page of its war."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar
from urllib.parse import urljoin

import httpx
from pydantic import ValidationError

from conquest.core.errors import InvalidRequestError
from conquest.core.model import Model, format_validation_error
from conquest.core.scalar_types import StepNumber
from conquest.engine.map_models import Week
from conquest.games.registry import uses_news
from conquest.publish import paths
from conquest.publish.models import FORMAT, PublicStep, PublicWar
from conquest.publish.record import WarRecord, build_record, get_week_path
from conquest.store.formats import NewerFormatError, check_format

MAX_RECORD_MEGABYTES = 200
MAX_RECORD_BYTES = MAX_RECORD_MEGABYTES * 2**20
DOWNLOAD_THREAD_COUNT = 8
WAR_URL_PATTERN = re.compile(r"https?://[^/]+/wars/([\w-]+)(?:[/?#].*)?", re.IGNORECASE)

Document = TypeVar("Document", bound=Model)


def read_record(source: str) -> WarRecord:
    """Raises InvalidRequestError if `source` cannot be read or is not a record."""
    if not source.strip().lower().startswith(("http://", "https://")):
        return _parse_document(WarRecord, source, _read_file(Path(source)))
    url = source.strip()
    with httpx.Client(follow_redirects=True, timeout=30) as http_client:
        match = WAR_URL_PATTERN.fullmatch(url)
        if match is None:
            return _download_document(http_client, WarRecord, url)
        war = _download_document(http_client, PublicWar, urljoin(url, paths.get_war_document_path(match[1])))
        if war.preparing:
            raise InvalidRequestError("preparing", "That war's record is being prepared. Try again in a few minutes.")
        if war.status == "finished":
            return _download_document(http_client, WarRecord, urljoin(url, paths.get_record_path(match[1])))
        return _download_partial_record(http_client, url, war)


def _download_partial_record(http_client: httpx.Client, site: str, war: PublicWar) -> WarRecord:
    if war.step < 0:
        raise InvalidRequestError("not_started", "That war has not started, so there is nothing to check yet.")
    week = (
        _download_document(http_client, Week, urljoin(site, get_week_path(war.id, war.epoch)))
        if uses_news(war.terms.game)
        else None
    )
    urls = [urljoin(site, paths.get_step_path(war.id, war.epoch, StepNumber(number))) for number in range(war.step + 1)]
    with ThreadPoolExecutor(DOWNLOAD_THREAD_COUNT) as pool:
        steps = [dict(step) for step in pool.map(lambda url: _download_document(http_client, PublicStep, url), urls)]
    try:
        return build_record(war, week, None, steps)
    except ValidationError as error:
        raise InvalidRequestError(
            "malformed", f"The war's step files do not make a record: {format_validation_error(error)}"
        ) from None


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise InvalidRequestError("unreadable", f"Cannot read {path}: {error.strerror}.") from None


def _download_document(http_client: httpx.Client, model: type[Document], url: str) -> Document:
    body = bytearray()
    try:
        with http_client.stream("GET", url) as response:
            if not response.is_success:
                raise InvalidRequestError("unreadable", f"Cannot read {url}: the site answered {response.status_code}.")
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_RECORD_BYTES:
                    break
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InvalidRequestError("unreadable", f"Cannot read {url}: {error}.") from None
    return _parse_document(model, url, bytes(body))


def _parse_document(model: type[Document], name: str, body: bytes) -> Document:
    if len(body) > MAX_RECORD_BYTES:
        raise InvalidRequestError("too_large", f"{name} is over the limit of {MAX_RECORD_MEGABYTES} MB.")
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidRequestError("malformed", f"{name} is not UTF-8 text.") from None
    try:
        # A newer release may add keys to a live war's files. A record forbids extra keys, which would go unverified.
        document = model.model_validate_json(text, extra=None if model is WarRecord else "ignore")
    except ValidationError as error:
        _check_file_format(
            name, next((detail["input"] for detail in error.errors() if detail["loc"] == ("format",)), 0)
        )
        match error.errors()[0]["loc"]:
            case ("turns", int(index), *_):
                raise InvalidRequestError("malformed", f"Turn {index + 1}: {format_validation_error(error)}") from None
        raise InvalidRequestError(
            "malformed", f"{name} is not a war's record: {format_validation_error(error)}"
        ) from None
    _check_file_format(name, getattr(document, "format", FORMAT))
    return document


def _check_file_format(name: str, found_format: object) -> None:
    try:
        check_format(name, found_format, FORMAT)
    except NewerFormatError as error:
        raise InvalidRequestError(error.code, error.reason) from None
