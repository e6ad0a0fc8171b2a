"""Tables of answers: a row a student and a column a part, as Google and Microsoft Forms export them too."""

import re
from collections.abc import Sequence

from ...exercises.errors import ExgenError
from ...exercises.roster import student_columns, student_in
from ...exercises.tables import TITLE_ROWS, DateCell, Row, Table, heading
from ..results import counted
from ..review import Note, excerpt
from ..submissions import SHEET_CODE, Submission, sheet_code, sheet_work
from .answer_text import PART, part_id, read_answer_text

_PART = re.compile(rf"(?<![\w.]){PART}", re.IGNORECASE)
_MONTH = "(?:jan|ene|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[yi]|ju[nil]|aug|aoû|ago|sep|o[ck]t|nov|d[eéi][cz])"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}\w*\.?(?:[-/ ]\d+)?|{_MONTH}\w*\.?[-/ ]+\d+|\d\d?月\d\d?日"
    r"|(?:\d\d?([-/.])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d([-/.])\d\d?\2\d\d?)(?:[ T][\d:]+)?",
    re.IGNORECASE,
)
_DATE_DOUBT = "a spreadsheet has turned this answer into a date; type it again in a cell formatted as text"


def read_wide_table(table: Table, source: str) -> list[Submission | Note] | None:
    """None if no row is the header of such a table."""
    start = max(range(min(TITLE_ROWS, len(table.rows))), key=lambda at: _header_rank(table.rows[at]))
    header, rows = table.rows[start], table.rows[start + 1 :]
    if not _header_rank(header):
        return None
    if "maxpoints" in map(heading, header.cells):
        raise ExgenError("a table of marks, not of answers")
    parts = _part_columns(header.cells)
    titles = ["" if column in parts.values() else title for column, title in enumerate(header.cells)]
    # Microsoft Forms numbers its responses under `ID`, then gives two times and the address.
    if titles[0] in ("ID", "Id") and student_columns(titles).get("email") == 3:
        titles[0] = ""
    sheet = _sheet_column(titles, rows)
    if sheet is None and not all(_PART.match(header.cells[column]) for column in parts.values()):
        return None
    who = student_columns(titles)
    found = [
        _submission(row, len(titles), parts, sheet, who, f"{source}, row {row.number}")
        for row in rows
        if row.cells != header.cells
    ]
    filled = [one for one in found if isinstance(one, Note) or not one.is_blank]
    if untouched := len(found) - len(filled):
        detail = f"{counted(untouched, 'row')} with no answers, taken as nothing handed in"
        filled.append(Note("set_aside", detail, source=source))
    return filled


def read_long_table(table: Table, source: str) -> list[Submission | Note] | None:
    """An answer file kept in a spreadsheet: labels in the first column, answers in the second."""
    if any(len(row.cells) > 2 for row in table.rows):
        return None
    if dated := next((row for row in table.rows if _PART.match(row.cell(0)) and _is_date(row.cell(1))), None):
        raise ExgenError(f"row {dated.number}: {_DATE_DOUBT}")
    lines = (
        f"{row.cell(0).rstrip(':')}: {row.cell(1)}" if row.cell(1) else row.cell(0) for row in table.rows
    )
    return read_answer_text("\n".join(lines), source) or None


def _header_rank(row: Row) -> int:
    """How many titles name a part, provided that another says whose the answers are."""
    others = [title for title in row.cells if not _part_in(title)]
    is_header = student_columns(others) or any(map(_is_sheet_title, others))
    return len(row.cells) - len(others) if is_header else 0


def _part_in(title: str) -> str | None:
    if leading := _PART.match(title):
        return part_id(leading)
    # Inside a sentence, `2 a` and `4I` are not labels.
    found = {
        part_id(one) for one in _PART.finditer(title) if one["letter"].islower() and " " not in one[0][-2:]
    }
    return found.pop() if len(found) == 1 else None


def _part_columns(titles: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, title in sorted(enumerate(titles), key=lambda entry: len(entry[1])):
        if part := _part_in(title):
            first = titles[columns.setdefault(part, column)]
            # A quiz form adds columns such as `1a [Score]` and `Points - 1a`.
            is_added = title.startswith(f"{first} [") or title.endswith((f" - {first}", f" – {first}"))
            if columns[part] != column and not is_added:
                raise ExgenError(
                    f"two columns are for part {part}: '{excerpt(first)}' and '{excerpt(title)}'"
                )
    return columns


def _is_sheet_title(title: str) -> bool:
    return "sheet" in title.casefold() or heading(title) == "code"


def _sheet_column(titles: Sequence[str], rows: Sequence[Row]) -> int | None:
    """The column with a fitting title, or else the one that holds codes."""

    def codes(column: int) -> int:
        cells = (row.cell(column) for row in rows[:100])
        return sum(bool(SHEET_CODE.fullmatch(cell)) and cell[0].isalpha() for cell in cells)

    titled = [column for column, title in enumerate(titles) if _is_sheet_title(title)]
    likely = titled or [
        column for column, title in enumerate(titles) if title and 2 * codes(column) > len(rows[:100])
    ]
    return max(likely, key=codes, default=None)


def _is_date(cell: str) -> bool:
    return isinstance(cell, DateCell) or bool(_DATE.fullmatch(cell))


def _submission(
    row: Row, width: int, parts: dict[str, int], sheet: int | None, who: dict[str, int], source: str
) -> Submission | Note:
    student = student_in(row, who)
    names = [student.id, *student.identifiers.values(), student.name] if student else []
    signed = tuple(dict.fromkeys(excerpt(name, 200) for name in names if name and name != "anonymous"))
    code = sheet_code(row.cell(sheet))
    if len(row.cells) > width:
        detail = "not graded: the row has more cells than the header; put quotes around answers with commas"
        return Note("unreadable_row", detail, next(iter(signed), ""), code, source=source)
    cells = {part: row.cell(column) for part, column in sorted(parts.items())}
    doubts = {part: _DATE_DOUBT for part, cell in cells.items() if _is_date(cell)}
    answers = {part: str(cell) for part, cell in cells.items()}
    return Submission(source, sheet_work(code, answers, doubts), signed, name=student and student.name)
