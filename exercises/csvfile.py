"""Write a CSV file that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


def write_texts(path: Path, rows: Iterable[Iterable[str]], *, is_quoted: bool = False) -> None:
    # Without the byte order mark, Excel garbles ω and every accented name.
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        quoting = csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL
        csv.writer(stream, quoting=quoting).writerows(map(_inert, row) for row in rows)


def _inert(cell: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell
