"""The class list: a plain list, a table with an id column, or an LMS's gradebook export."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .errors import ExgenError
from .tables import TITLE_ROWS, DateCell, Row, Table, heading, read_bytes, read_tables

# Each kind of column, by its `heading`. The first kind that every row fills becomes `Student.id`.
_IDENTIFIERS = {
    "id": "id|(student|user|candidate)(id|number|no|nr|num)|idnumber|idno|sid|uid"
    "|matric(ulation)?(number|no)?|reg(istration)?(number|no)|roll(number|no)|matrikel(nummer|nr)|idnummer"
    "|numérodidentification|númerodeid|matr[ií]cula|matricule|学号",
    "org_defined_id": "orgdefinedid",
    "sis_user_id": "sis(user)?id",
    "email": "(student|uni(versity)?|campus|college|school|institution(al)?|primary|preferred|official)?"
    "e?mail(address|adresse|id)?|(adressede)?courriel|adressee?mail|(direcciónde)?correo(electrónico)?|电子邮件(地址)?",
    "username": "username|user|login(id|name)?|netid|anmeldename|benutzername|nomdutilisateur"
    "|nombredeusuario",
    "sis_login_id": "sisloginid",
    "canvas_id": "canvas(user)?id",
    "integration_id": "integrationid",
    "moodle_participant": "identifier",
}
_NAMES = {
    "student": "students?",
    "name": "(student|full|display)?names?|vollständigername|nomcomplet|nombrecompleto|姓名",
    "first": "(first|given|fore)names?|first|vorname|prénom|nombre|名",
    "last": "(last|family|sur)name|last|nachname|nom(defamille)?|apellidos?|姓",
}
_KINDS = re.compile("|".join(f"(?P<{kind}>{titles})" for kind, titles in (_IDENTIFIERS | _NAMES).items()))
_EMAIL = re.compile(r"[^\s@<>,;]+@[^\s@<>,;]+\.[^\s@<>,;]+")
_NAMED_EMAIL = re.compile(rf"(.*?)\s*<({_EMAIL.pattern})>")
_SOMEONE_ELSES = re.compile(
    "advis|tutor|supervis|mentor|instructor|teacher|lecturer|professor|parent|guardian|emergency|partner"
    "|betreuer|dozent|enseignant|profesor|^tae?mail"
)
_SUBHEADING = re.compile(
    r"(section|group|lab|tutorial|seminar|class|team|cohort|gruppe|groupe|grupo)[ :]+"
    r"(\w|[ivx]{2,4}|(?=\w*\d)\w{2,4}):?"
)
_NOT_CANVAS_STUDENTS = ("", "pointspossible", "studenttest", "teststudent")
_SUMMARY_ROWS = ("total", "average", "overallaverage")
_FOOTER = re.compile(
    r"((grand|total|count|number|no|of|students?|records?|rows?|enrolled|enrol+ment|registered|in|\d+)\b\W*)+"
    r"|(printed|generated|exported)\b.*\d.*|page \d+( of \d+)?|\W*end of (list|report|roster)\W*"
)
_CANVAS_COLUMN = re.compile(r".+ \(\d+\)|(current|final) score", re.IGNORECASE)
_MAX_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str | None = None
    identifiers: dict[str, str] = field(default_factory=dict)
    """All that the roster gives, `id` among them, by kind: `id` (a student number), `email`, `username`,
    `canvas_id`, `sis_user_id`, `sis_login_id`, `integration_id`, `org_defined_id`, `moodle_participant`."""


def read_roster(path: Path) -> list[Student]:
    try:
        tables = read_tables(read_bytes(path))
        # Worksheets with a header come first: a cover sheet would pass for a plain list.
        students = next(filter(None, map(_under_header, tables)), None)
        if students is None and tables and not any(student_columns(row.cells) for row in tables[0].rows):
            students = _without_header(tables[0])
        if not students:
            raise ExgenError("it lists no students")
        _check(students)
    except ExgenError as error:
        raise ExgenError(f"{path}: {error}") from None
    return list(students.values())


def comparable(identifier: str) -> str:
    """An identifier or name without the differences that do not make it someone else's."""
    return " ".join(unicodedata.normalize("NFKC", identifier).casefold().split())


def student_named(text: str) -> Student:
    """From an identifier, or from `Name <address>`."""
    if named := _NAMED_EMAIL.fullmatch(text.strip()):
        return Student(named[2], named[1].strip('" ') or None, {"email": named[2]})
    return Student(text.strip())


def student_columns(header: Sequence[str]) -> dict[str, int]:
    """The columns that say who a row is about, by kind."""
    columns: dict[str, int] = {}
    numbers = []
    for column, title in enumerate(header):
        found = _KINDS.fullmatch(heading(title).removeprefix("your"))
        if found and found.lastgroup and "@" not in title:
            columns.setdefault(found.lastgroup, column)
            if found.lastgroup == "id" and heading(title) != "id":
                numbers.append(column)
    if "id" in columns and _is_canvas(header, columns):
        columns["canvas_id"] = columns.pop("id")
    elif numbers:
        # Beside `Student number`, a bare `ID` counts the rows.
        columns["id"] = numbers[0]
    return columns


def student_in(row: Row, columns: dict[str, int]) -> Student | None:
    """Who a row is about. With no identifier, the name stands in for one."""
    # Brightspace puts # before its identifiers.
    cells = {kind: row.cell(column).removeprefix("#") for kind, column in columns.items()}
    identifiers = {kind: cells[kind] for kind in _IDENTIFIERS if cells.get(kind)}
    label = cells.get("student", "")
    parts = cells.get("first"), cells.get("last") or cells.get("name")
    name = " ".join(filter(None, parts)) if "last" in cells or "first" in cells else cells.get("name")
    if label and "canvas_id" not in cells and (" " not in label or not identifiers):
        identifiers = {"email" if "@" in label else "id": label} | identifiers
    elif label:
        name = name or label
    chosen = next(iter(identifiers.values()), name)
    return Student(chosen, " ".join((name or "").split()) or None, identifiers) if chosen else None


def _is_canvas(header: Sequence[str], columns: dict[str, int]) -> bool:
    """A registrar's list may also have `student`, `id` and `section`, but not Canvas's other columns."""
    title = header[columns["id"]]
    if heading(title) != "id" or "section" not in map(heading, header):
        return False
    if columns.keys() & {"sis_user_id", "sis_login_id"}:
        return True
    return "student" in columns and (title == "ID" or any(map(_CANVAS_COLUMN.fullmatch, header)))


def _without_subheadings(rows: Sequence[Row]) -> list[Row]:
    """Drops lines such as `Section B`, unless the sheets are for groups."""
    rest = [row for row in rows if not _SUBHEADING.fullmatch(comparable(" ".join(row.cells)))]
    return rest or list(rows)


def _without_footer(rows: Sequence[Row], who: Collection[int]) -> list[Row]:
    """`who` has the columns that say who a row is about."""
    rows = list(rows)
    while len(rows) > 1 and _is_footer(rows[-1], rows[0], who):
        rows.pop()
    return rows


def _is_footer(row: Row, first: Row, who: Collection[int]) -> bool:
    """A student with no id must stay an error, so a name alone is never a footer."""
    filled = {column: cell for column, cell in enumerate(row.cells) if cell}
    text = comparable(" ".join(filled.values()))
    is_a_phrase = (
        len(text) <= _MAX_LENGTH and re.search(r"[^\W\d]{4}", text) and " " in text and "@" not in text
    )
    if is_a_phrase and _FOOTER.fullmatch(text) and not _FOOTER.fullmatch(comparable(" ".join(first.cells))):
        return True
    if len(filled) != 1:
        return False
    (column,) = filled
    above = first.cell(column)
    is_unlike = (":" in text and ":" not in above) or (re.search(r"\d", text) and " " not in above)
    return bool(is_a_phrase and (is_unlike or column not in who))


def _under_header(table: Table) -> dict[int, Student]:
    start = max(range(min(TITLE_ROWS, len(table.rows))), key=lambda at: _header_rank(table.rows[at]))
    header, rows = table.rows[start], table.rows[start + 1 :]
    columns = student_columns(header.cells)
    if not columns:
        return {}
    if "canvas_id" in columns:
        rows = [row for row in rows if heading(row.cell(min(columns.values()))) not in _NOT_CANVAS_STUDENTS]
    rows = [row for row in rows if row.cells != header.cells and heading("".join(row.cells))]
    rows = [row for row in rows if heading(row.cells[0]) not in _SUMMARY_ROWS]
    rows = _without_footer(_without_subheadings(rows), set(columns.values()))
    if long := next((row for row in rows if len(row.cells) > len(header.cells) > 1), None):
        raise ExgenError(f"row {long.number} has more cells than the header; quote any name that has a comma")
    others = [at for at, title in enumerate(header.cells) if _SOMEONE_ELSES.search(heading(title))]
    if (emails := email_column(rows, others)) is not None and emails not in columns.values():
        columns.setdefault("email", emails)
    return _students(rows, columns)


def _header_rank(row: Row) -> tuple[int, int]:
    count = len(student_columns(row.cells))
    return count, len(row.cells) if count else 0


def _without_header(table: Table) -> dict[int, Student]:
    rows = _without_subheadings([row for row in table.rows if not row.cells[0].startswith("# ")])
    rows = _without_footer(rows, range(max((len(row.cells) for row in rows), default=0)))
    if len(rows) == 1 and all(map(_EMAIL.fullmatch, rows[0].cells)):
        rows = [Row(number, (cell,)) for number, cell in enumerate(rows[0].cells, 1)]
    lines = [", ".join(filter(None, row.cells)).rstrip(",; ") for row in rows]
    if all(map(_NAMED_EMAIL.fullmatch, lines)):
        # A mail program's To: line has many on one line.
        entries = re.split(r"(?<=>)[,; ]+", ", ".join(lines))
        numbers = [row.number for row in rows] if len(entries) == len(rows) else range(1, len(entries) + 1)
        return dict(zip(numbers, map(student_named, entries), strict=True))
    # Lines of several words above a list of identifiers are its title.
    start = next((at for at, row in enumerate(rows[:TITLE_ROWS]) if not _is_prose(row)), 0)
    if not any(map(_is_prose, rows[start:])):
        rows = rows[start:]
    if all(len(row.cells) == 1 for row in rows):
        return _students(rows, {"student": 0})
    # A header in a language that is not listed above may still stand over a column of addresses.
    for body in (rows, rows[1:]):
        if (emails := email_column(body)) is not None:
            return _students(body, {"email": emails})
    raise ExgenError("no column identifies the students; head one `id`, `email` or `username`")


def _is_prose(row: Row) -> bool:
    return all(" " in cell for cell in row.cells)


def email_column(rows: Sequence[Row], skipped: Collection[int] = ()) -> int | None:
    columns = (at for at in range(len(rows[0].cells) if rows else 0) if at not in skipped)
    return next((at for at in columns if all(_EMAIL.fullmatch(row.cell(at)) for row in rows)), None)


def _students(rows: Sequence[Row], columns: dict[str, int]) -> dict[int, Student]:
    students = {}
    for row in rows:
        student = student_in(row, columns)
        if student is None or (not student.identifiers and columns.keys() & _IDENTIFIERS):
            raise ExgenError(f"row {row.number} has no student id; add one, or delete the row")
        if any(isinstance(row.cell(column), DateCell) for column in columns.values()):
            raise ExgenError(f"row {row.number}: an id or name has become a date; format the column as text")
        students[row.number] = student
    complete = [kind for kind in _IDENTIFIERS if all(kind in one.identifiers for one in students.values())]
    if not complete:
        return students
    return {
        number: Student(one.identifiers[complete[0]], one.name, one.identifiers)
        for number, one in students.items()
    }


def _check(students: dict[int, Student]) -> None:
    seen: dict[tuple[str, str], int] = {}
    for number, student in students.items():
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
            raise ExgenError(
                f"row {number}: a spreadsheet has rounded the id to {student.id}; export it again"
            )
        if len(student.id) > _MAX_LENGTH or len(student.id.splitlines()) > 1:
            raise ExgenError(f"row {number}: an id must be one line of at most {_MAX_LENGTH} characters")
        for kind, identifier in [("", student.id), *student.identifiers.items()]:
            first = seen.setdefault((kind, comparable(identifier)), number)
            if first != number:
                raise ExgenError(f"rows {first} and {number} both list {identifier}; keep one")
