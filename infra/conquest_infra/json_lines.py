"""Reads a file that holds either one multi-line JSON document or JSON Lines."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TextIO

from pydantic import JsonValue
from pydantic_core import from_json

MAX_DOCUMENT_LENGTH = 16_000_000
"""In characters. The parser has its own limit on nesting, of 200 levels."""

KEY_PATTERN = re.compile(r'\s*"[^"]*"\s*:')


@dataclass(frozen=True)
class InvalidDocument:
    """Yielded instead of a document that cannot be parsed, so that later lines are still read."""

    reason: str


Document = JsonValue | InvalidDocument
NumberedLine = tuple[int, str]


def read_documents(file: str) -> Iterator[Document]:
    """Reads the path `file`, or standard input for `-`. Yields each single-line document as soon as it is read."""
    source = sys.stdin.fileno() if file == "-" else file
    try:
        with open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=file != "-") as stream:
            yield from _parse_documents(_read_lines(stream))
    except OSError as error:
        yield InvalidDocument(f"cannot read {file}: {error.strerror}")


def _parse_documents(lines: Iterator[NumberedLine]) -> Iterator[Document]:
    non_blank = (line for line in lines if line[1].strip())
    if (first := next(non_blank, None)) is None:
        yield InvalidDocument("there is no JSON to read: the input is empty")
        return
    first_document, rest = _parse_document(*first), []
    if isinstance(first_document, InvalidDocument):
        rest = _take_within_limit(non_blank)
        whole = _parse_document(1, _join_lines([first, *rest]))
        if not isinstance(whole, InvalidDocument) or _is_single_document(rest):
            yield whole
            return
    yield first_document
    for line in chain(rest, non_blank):
        yield _parse_document(*line)


def _is_single_document(rest: list[NumberedLine]) -> bool:
    """Distinguishes one malformed document from a malformed first line: its lines start with keys, not objects."""
    texts = [text for _, text in rest]
    return any(KEY_PATTERN.match(text) for text in texts) and not any(text.startswith('{"') for text in texts)


def _read_lines(stream: TextIO) -> Iterator[NumberedLine]:
    """Yields (line number from 1, text). A longer line is truncated to MAX_DOCUMENT_LENGTH + 1 characters."""
    for number, text in enumerate(iter(lambda: stream.readline(MAX_DOCUMENT_LENGTH + 1), ""), 1):
        yield number, text
        while len(text) > MAX_DOCUMENT_LENGTH and not text.endswith("\n"):
            text = stream.readline(MAX_DOCUMENT_LENGTH + 1)


def _take_within_limit(lines: Iterator[NumberedLine]) -> list[NumberedLine]:
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        if (size := size + len(line[1])) > MAX_DOCUMENT_LENGTH:
            break
    return taken


def _join_lines(lines: list[NumberedLine]) -> str:
    """Restores the blank lines, so that the parser's line numbers match the file's."""
    previous = [0, *(number for number, _ in lines)]
    return "".join("\n" * (number - before - 1) + text for before, (number, text) in zip(previous, lines, strict=False))


def _parse_document(first_line: int, text: str) -> Document:
    if len(text) > MAX_DOCUMENT_LENGTH:
        return InvalidDocument(f"line {first_line}: a document may have at most {MAX_DOCUMENT_LENGTH:,} characters")
    try:
        document: JsonValue = from_json(text.rstrip().encode())
    except UnicodeEncodeError:
        return InvalidDocument(f"line {first_line}: the text is not UTF-8")
    except ValueError as error:
        reason = str(error).replace("at line 1 ", f"at line {first_line} ")
        return InvalidDocument(
            f"not valid JSON: {reason.replace('recursion limit exceeded', 'nested over 200 levels deep')}"
        )
    return document
