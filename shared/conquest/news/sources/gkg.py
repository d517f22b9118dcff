"""Parses GDELT Global Knowledge Graph 2.1 files. Uses only titles, because the tags describe the whole page."""

import html
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import IO

from conquest.news.deduplication import strip_outlet_suffix
from conquest.news.sources.errors import SourceError
from conquest.news.story import Story

COLUMN_COUNT = 27
DATE_COLUMN, DOMAIN_COLUMN, URL_COLUMN, EXTRAS_COLUMN = 1, 3, 4, 26
TIMESTAMP_FORMAT = "%Y%m%d%H%M%S"
MAX_ZIPPED_BYTES = 40_000_000
MAX_UNZIPPED_BYTES = 200_000_000
TITLE = re.compile(r"<PAGE_TITLE>([^<]{1,1000})</PAGE_TITLE>")


def parse_archive(archive: IO[bytes]) -> list[Story]:
    """Returns a list, not an iterator, because the archive's checksum is verified only at the end."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = [member for member in zipped.infolist() if not member.is_dir()]
            if len(members) != 1 or members[0].compress_type not in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED):
                raise SourceError("a zip must hold exactly one GKG file, deflated")
            # zipfile never yields more than the size that the archive declares.
            if members[0].file_size > MAX_UNZIPPED_BYTES:
                raise SourceError(f"it unzips to more than {MAX_UNZIPPED_BYTES // 10**6} MB")
            with zipped.open(members[0]) as rows:
                return list(parse_rows(rows))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise SourceError(f"the zip is damaged or cut short ({error})") from error


def parse_rows(rows: Iterable[bytes]) -> Iterator[Story]:
    """Skips truncated rows and rows with no title, which includes all rows before September 2019."""
    for row in rows:
        columns = row.decode(errors="replace").split("\t", COLUMN_COUNT - 1)
        if len(columns) == COLUMN_COUNT and (match := TITLE.search(columns[EXTRAS_COLUMN])):
            title = strip_outlet_suffix(" ".join(html.unescape(match[1]).split()), columns[DOMAIN_COLUMN])
            if title:
                yield Story(
                    title=title,
                    published=parse_timestamp(columns[DATE_COLUMN]),
                    url=columns[URL_COLUMN],
                    outlet=columns[DOMAIN_COLUMN],
                )


def parse_timestamp(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, TIMESTAMP_FORMAT).replace(tzinfo=UTC)
    except ValueError:
        return None
