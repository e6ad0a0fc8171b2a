"""Tell what kind of file this is, and read it."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from ...exercises.errors import ExgenError
from ...exercises.tables import Table, csv_table, decode, read_tables
from ..lms.canvas import read_student_analysis
from ..lms.moodle import read_responses
from ..lms.refusals import refuse_gradebook, refuse_other_formats, refuse_other_reports
from ..review import Note
from ..submissions import Submission
from .answer_table import read_long_table, read_wide_table
from .answer_text import MAX_CHARACTERS, read_answer_text
from .html_text import html_text, is_html

TableReader = Callable[[Table, str], list[Submission | Note] | None]

TABLE_READERS: tuple[TableReader, ...] = (
    refuse_other_reports,
    read_student_analysis,
    read_responses,
    read_wide_table,
    read_long_table,
    refuse_gradebook,
)
"""Tried in turn. Each returns None for a table of another kind, and raises for a faulty one of its own."""

_HEADER = re.compile(
    r"^[^:\n]*\b\d[a-h]\"?[,;\t]\"?\d[a-h]\b|\b(?:sheet|student)\"?[,;\t].*[,;\t]",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_TEXT = {
    "a PDF": ".pdf",
    "a picture": ".png .jpg .jpeg .gif .heic .webp .bmp .tif .tiff",
    "a word processor's document": ".doc .docx .odt .rtf .pages",
    "a recording": ".mp4 .mov .mp3 .m4a",
}
_NO_ANSWERS = "found no answers: neither lines such as `1a: 0.5`, nor a table with `sheet` and `1a` columns"


def refuse_by_name(name: str) -> None:
    """Spares reading a large file that cannot hold typed answers."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in (".rar", ".7z", ".gz", ".tgz", ".tar"):
        raise ExgenError("an archive, but not a zip; unpack it first")
    for kind, suffixes in _NOT_TEXT.items():
        if suffix in suffixes.split():
            raise ExgenError(f"{kind}; type its answers into an answer file, or the marks into overrides.csv")


def read_contents(data: bytes, source: str) -> list[Submission | Note]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _read_tables(read_tables(data), source)
    text = decode(data)
    if not text.strip():
        raise ExgenError("the file is empty")
    if text.startswith(("%PDF", "{\\rtf")):
        refuse_by_name("_.pdf" if text.startswith("%") else "_.rtf")
    refuse_other_formats(text)
    if is_html(text):
        return _read_page(text, source)
    is_table = source.lower().endswith((".csv", ".tsv")) or bool(_HEADER.search(text[:2000]))
    if not is_table and (found := read_answer_text(text, source)):
        return found
    try:
        return _read_tables([csv_table(text)], source)
    except ExgenError:
        # An answer file may be called answers.csv, and any other text is not worth a table's complaint.
        if text.lstrip()[:6].lower() == "sheet:" or not is_table:
            return _or_refuse(read_answer_text(text, source))
        raise


def _read_page(page: str, source: str) -> list[Submission | Note]:
    if 'font-family: "exgen maths"' in page[:5000]:
        raise ExgenError(
            "one of exgen's own pages; it is the answer file that the sheet saves that is needed"
        )
    if len(page) > MAX_CHARACTERS:
        raise ExgenError(f"longer than a page's limit of {MAX_CHARACTERS:,} characters")
    return _or_refuse(read_answer_text(html_text(page), source))


def _read_tables(tables: list[Table], source: str) -> list[Submission | Note]:
    found: list[Submission | Note] = []
    unread = []
    for table in filter(lambda table: table.rows, tables):
        place = f"{source}, worksheet {table.worksheet}" if len(tables) > 1 else source
        read = next((rows for reader in TABLE_READERS if (rows := reader(table, place)) is not None), None)
        if read is None:
            unread.append(Note("set_aside", _NO_ANSWERS, source=place))
        found += read or []
    return _or_refuse(found) + unread


def _or_refuse(found: list[Submission | Note]) -> list[Submission | Note]:
    if not found:
        raise ExgenError(_NO_ANSWERS)
    return found
