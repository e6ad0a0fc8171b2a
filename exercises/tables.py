"""CSV, XLSX and ODS files as rows of text."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import ExgenError

if TYPE_CHECKING:
    from _csv import Reader

MAX_BYTES = 100_000_000
MAX_ROWS = 500_000
MAX_CELLS = 5_000_000
MAX_CSV_CELLS = 40_000_000
"""With the empty ones: Canvas's report has two columns for every variant that anyone drew."""
TITLE_ROWS = 20
"""How far down a header is looked for."""

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
"""What `zipfile` raises for a damaged or encrypted archive."""

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 50
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\r\n]')
# Two ways in which exports keep a spreadsheet from changing a cell: '-0.5 and ="007".
_GUARDED = re.compile(r"""'([=+\-@].*)|="([^"]*)\"""", re.DOTALL)
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d{1,9})["'][^>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]*)?>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,12})""")


class DateCell(str):
    """A cell that a spreadsheet holds as a date or time, in ISO form. It may have been typed as 1/3."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet would show it."""
    cells: tuple[str, ...]
    """Trimmed, and without the empty cells at the end."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    worksheet: str
    """Empty for a CSV file."""
    rows: tuple[Row, ...]
    """All that are not empty: any title, the header and the data."""


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file's content. As everywhere in this module, an error gives the cause and leaves out the file."""
    try:
        if path.stat().st_size > limit:
            raise too_large(limit)
        if not path.is_file():
            raise ExgenError("not an ordinary file")
        return path.read_bytes()
    except OSError as error:
        raise ExgenError(error.strerror) from None


def too_large(limit: int) -> ExgenError:
    return ExgenError(f"larger than the limit of {limit // 1_000_000} MB")


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Its test of what looks like prose takes formulas in valid UTF-8 for noise, so it gets one byte to judge.
    match = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise ExgenError("not text in an encoding that exgen reads; save it as UTF-8")
    return str(match)


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the size that the member declares, which the caller has checked."""
    if member.flag_bits & 1:
        raise ExgenError("protected by a password")
    # Only for these two does `zipfile` stop at the size asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ExgenError("packed by an unusual method; unpack the zip first")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def is_workbook(data: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
    except ZIP_ERRORS:
        return False
    return "xl/workbook.xml" in names or ("content.xml" in names and b"spreadsheet" in data[:200])


def read_tables(data: bytes) -> list[Table]:
    """Each worksheet that holds anything, or the one table of a CSV file. The content tells the format."""
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    if is_workbook(data):
        tables = _worksheets(data)
    elif data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ExgenError("damaged, protected by a password, or not a CSV, XLSX or ODS file; save it as one")
    else:
        tables = [csv_table(decode(data))]
    return [table for table in tables if table.rows]


def csv_table(text: str) -> Table:
    declared = _DECLARED_SEPARATOR.match(text)
    separator = declared[1] if declared else min(_SEPARATORS, key=lambda one: _misfit(text, one))
    if text.count(separator) > MAX_CSV_CELLS:
        raise ExgenError(f"the table is past the limit of {MAX_CSV_CELLS:,} cells, empty ones included")
    reader = _csv_rows(text, separator, strict=True)
    try:
        rows = _rows(reader)
    except csv.Error as error:
        cause = "a cell is too long" if "limit" in str(error) else "a quotation mark is out of place"
        raise ExgenError(f"not a valid table at or before line {reader.line_num}: {cause}") from None
    return Table("", rows[1:] if declared else rows)


def heading(cell: str) -> str:
    """A column's title without case, spaces or punctuation."""
    return "".join(filter(str.isalnum, cell.casefold()))


def _csv_rows(text: str, separator: str, *, strict: bool) -> "Reader":
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _misfit(text: str, separator: str) -> float:
    """The share of rows that this separator leaves ragged, or cuts inside brackets or quotes.

    `csv.Sniffer` is misled by a title above the header, and by the commas in vectors.
    """
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(filter(any, _csv_rows(text[:200_000], separator, strict=False)), _SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 3
    cut = sum(any(map(_is_cut, row)) for row in rows)
    return 1 + (cut - max(widths.values())) / len(rows)


def _is_cut(cell: str) -> bool:
    return cell.count("[") != cell.count("]") or cell.count("(") != cell.count(")") or '"' in cell


def _rows(source: Iterable[Iterable[object]]) -> tuple[Row, ...]:
    rows = []
    count = 0
    for number, values in enumerate(source, 1):
        cells = ["" if value == "" else _text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        count += len(cells) - cells.count("")
        if count > MAX_CELLS or number > MAX_ROWS:
            raise _too_many_cells()
        if cells:
            rows.append(Row(number, tuple(cells)))
    return tuple(rows)


def _text(value: object) -> str:
    if isinstance(value, str):
        text = value.strip().strip("\ufeff\u200b")
        guarded = _GUARDED.fullmatch(text)
        return guarded[1] or guarded[2] if guarded else text
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DateCell(value)
    # A cell such as #NAME? is what became of a typed formula, so it must not pass for an empty one.
    return str(getattr(value, "value", value))


def _worksheets(data: bytes) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        return [
            Table(sheet.name, _rows(sheet.to_python(skip_empty_area=False, preserve_errors=True)))
            for sheet in sheets
        ]
    except (CalamineError, *ZIP_ERRORS) as error:
        raise ExgenError(f"a damaged spreadsheet ({error})") from None


def _check_size(workbook: bytes) -> None:
    """Calamine allocates the whole rectangle up to the farthest cell, so that is measured first."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        if sum(member.file_size for member in archive.infolist()) > 2 * MAX_BYTES:
            raise ExgenError(f"once unpacked, {too_large(2 * MAX_BYTES)}")
        cells = 0
        for member in archive.infolist():
            content = unpack(archive, member)
            if member.filename == "content.xml" or member.filename.startswith("xl/worksheets/"):
                height = width = 0
                for row, column in (_ods_cells if member.filename == "content.xml" else _xlsx_cells)(content):
                    height, width = max(height, row), max(width, column)
                    if cells + height * width > MAX_CELLS:
                        raise _too_many_cells()
                cells += height * width


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    for found in _XLSX_CELL.finditer(xml):
        column = 0
        for letter in found[1][:4]:
            column = 26 * column + letter - ord("A") + 1
        yield int(found[2]), column


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """Filled cells, as if the worksheets lay one below another."""
    row = column = last_filled = 0
    for found in _ODS_TAG.finditer(xml):
        attributes = found[2] or b""
        repeat = _ODS_REPEAT.search(attributes)
        count = int(repeat[1]) if repeat else 1
        if found[1] == b"table":
            row = last_filled
        elif found[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in attributes:
                last_filled = row
                yield row, column


def _too_many_cells() -> ExgenError:
    return ExgenError(f"the table is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
