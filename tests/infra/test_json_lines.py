"""Reading JSON and JSON Lines input, including malformed files."""

import json

import pytest

from conquest_infra import json_lines
from conquest_infra.json_lines import InvalidDocument, read_documents

DOCUMENT = {"generals": [{"capital": "são-paulo"}], "turn": 2}
LINE, PRETTY = json.dumps(DOCUMENT, ensure_ascii=False), json.dumps(DOCUMENT, indent=2)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "input"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [
            document.reason if isinstance(document, InvalidDocument) else document
            for document in read_documents(str(path))
        ]

    return read


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("text", "count"), [(LINE, 1), (f"\n{PRETTY}\n\n", 1), (f"{LINE}\n \n  {LINE}\n", 2)])
def test_files_read_alike_however_they_were_saved(read, text, count, newline):
    assert read("\ufeff" + text.replace("\n", newline)) == [DOCUMENT] * count


@pytest.mark.parametrize("bad", [b"{", b'{"turn":', b"nonsense", b"[" * 100_000, b'"\xff"'])
def test_invalid_line_does_not_affect_other_lines(read, bad):
    first, text, good, fourth, last = read(b"\n".join([bad, b'"text"', LINE.encode(), bad, LINE.encode()]))
    assert (text, good, last) == ("text", DOCUMENT, DOCUMENT)
    assert "line 1" in first
    assert "line 4" in fourth


def test_a_broken_document_gets_one_error_that_names_the_line(read):
    (reason,) = read("\n" + PRETTY.replace("],", "]"))
    assert "line 8" in reason


def test_a_line_past_the_limit_is_skipped(read, monkeypatch):
    monkeypatch.setattr(json_lines, "MAX_DOCUMENT_LENGTH", 100)
    assert read(f'{LINE}\n"{"x" * 350}"\n{LINE}') == [
        DOCUMENT,
        "line 2: a document may have at most 100 characters",
        DOCUMENT,
    ]


def test_nothing_to_read_is_an_error(read, tmp_path):
    assert read(" \n") == ["there is no JSON to read: the input is empty"]
    assert list(read_documents(str(tmp_path))) == [InvalidDocument(f"cannot read {tmp_path}: Is a directory")]
