"""A roster that is an LMS's gradebook export: whose it is, and the columns that marks could go into."""

import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from ...exercises.errors import ExgenError, suggest
from ...exercises.roster import comparable, student_columns
from ...exercises.tables import TITLE_ROWS, Row, Table, heading, read_bytes, read_tables
from .reports import points_in

_TITLES = {
    "canvas": re.compile(r"(?P<name>.+) \(\d+\)"),
    "blackboard": re.compile(r"(?P<name>.+) \[[^\]\d]*(?P<most>\d[\d.,]*)?[^\]]*\] ?\|\d+"),
    "brightspace": re.compile(
        r"(?i)(?P<title>(?P<name>.+) Points Grade)(?: <.*Max ?Points: ?(?P<most>[\d.,]+).*>)?"
    ),
}
_TIMESTAMP = re.compile(r"[12]\d{9}")


class Column(Struct, frozen=True):
    name: str
    title: str
    """As an import must head it."""
    out_of: Decimal | None = None


class Gradebook(Struct, frozen=True):
    lms: str
    columns: tuple[Column, ...] = ()
    """Empty for Moodle, whose import asks where each column goes."""

    def column(self, name: str) -> Column | None:
        found = [one for one in self.columns if comparable(name) in map(comparable, (one.name, one.title))]
        if len(found) > 1:
            titles = " or ".join(f"'{one.title}'" for one in found)
            raise ExgenError(f"the gradebook has several columns called '{name}'; give --column {titles}")
        return next(iter(found), None)

    def required_column(self, name: str) -> Column:
        if column := self.column(name):
            return column
        hint = suggest(name, [one.name for one in self.columns])
        raise ExgenError(f"--column: the roster has no column '{name}'; {hint}")


def read_gradebook(roster: Path) -> Gradebook | None:
    return next(filter(None, map(gradebook_of, read_tables(read_bytes(roster)))), None)


def gradebook_of(table: Table) -> Gradebook | None:
    for at, header in enumerate(table.rows[:TITLE_ROWS]):
        below = table.rows[at + 1 : at + 4]
        if lms := _lms_of(header, below):
            return Gradebook(lms, tuple(_columns(lms, header, below)))
    return None


def _lms_of(header: Row, below: tuple[Row, ...]) -> str | None:
    who, titles = student_columns(header.cells), set(map(heading, header.cells))
    if "canvas_id" in who:
        return "canvas"
    if "endoflineindicator" in titles or "org_defined_id" in who:
        return "brightspace"
    if "username" in who and (
        {"lastaccess", "availability"} <= titles or any(map(_TITLES["blackboard"].fullmatch, header.cells))
    ):
        return "blackboard"
    # Moodle's export ends, in any language, with the time at which it was made.
    ends = {row.cell(len(header.cells) - 1) for row in below}
    is_stamped = len(header.cells) > 4 and len(ends) == 1 and _TIMESTAMP.fullmatch(ends.pop())
    is_worksheet = "moodle_participant" in who and "maximumgrade" in titles
    return "moodle" if is_stamped or is_worksheet or "lastdownloadedfromthiscourse" in titles else None


def _columns(lms: str, header: Row, below: tuple[Row, ...]) -> Iterator[Column]:
    possible = next((row for row in below if "pointspossible" in map(heading, row.cells)), Row(0, ()))
    for at, title in enumerate(header.cells):
        if lms in _TITLES and (found := _TITLES[lms].fullmatch(title[:500])):
            parts = found.groupdict()
            most = parts.get("most") or possible.cell(at)
            # In 1,000 the comma parts thousands.
            yield Column(
                found["name"], parts.get("title", title), points_in(re.sub(r",(?=\d{3}\b)", "", most))
            )
