"""How a student's answers will be read. No key is needed, and none is used."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..exercises.answer_file import expected_forms
from ..exercises.errors import ExgenError
from ..exercises.forms import Form
from ..exercises.tables import decode, is_workbook, read_bytes
from .intake.contents import read_contents, refuse_by_name
from .notation import Unreadable, is_blank, read, read_any
from .notation.refusals import PastLimit
from .review import Note
from .submissions import SHEET_CODE, Submission

_WORD = re.compile(r"[^\W\d_]+")
_MATHS = re.compile("x|e|ln|log|exp|sqrt|pi|π|frac|diag", re.IGNORECASE)
_TIGHT_COMMA = re.compile(r"\d,[-\d]")
_COMMA_FORMS = (
    Form("number"),
    *(Form("vector", size) for size in range(2, 7)),
    *(Form("matrix", size) for size in range(2, 7)),
)


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    status: Literal["read", "blank", "unsure", "unreadable"]
    text: str
    """How it was read, or why it was not."""


def check_file(path: Path) -> list[Line]:
    try:
        refuse_by_name(path.name)
        data = read_bytes(path)
        found = read_contents(data, path.name)
        forms = {} if is_workbook(data) else expected_forms(decode(data))
    except ExgenError as error:
        raise ExgenError(f"{path}: {error}") from None
    if any(isinstance(one, Submission) for one in found):
        found = [one for one in found if isinstance(one, Submission) or one.concern != "set_aside"]
    return [line for one in found for line in _lines(one, forms)]


def _lines(found: Submission | Note, forms: dict[str, Form]) -> Iterator[Line]:
    if isinstance(found, Note):
        yield Line("text", "unreadable", found.detail)
        return
    sheet = found.work[0].sheet
    if SHEET_CODE.fullmatch(sheet):
        yield Line("sheet", "read", sheet)
    else:
        yield Line(
            "sheet", "unreadable", "copy the code from your sheet into a line such as `sheet: ABCD-2345`"
        )
    yield Line("student", "read", found.signed[0]) if found.signed else Line("student", "blank", "")
    answers = {part: "".join(typed) for work in found.work for part, typed in work.answers.items()}
    doubts = {part: cause for work in found.work for part, cause in work.doubts.items()}
    for part in sorted(answers | forms, key=lambda part: (len(part), part)):
        if part in doubts:
            yield Line(part, "unreadable", doubts[part])
        else:
            yield _answer(part, answers.get(part, ""), forms.get(part))


def _answer(part: str, typed: str, form: Form | None) -> Line:
    if is_blank(typed):
        return Line(part, "blank", "")
    try:
        reading = (read(typed, form) if form else read_any(typed)).text
    except Unreadable as cause:
        has_names = not all(map(_MATHS.fullmatch, _WORD.findall(typed)))
        if form is None and has_names and not isinstance(cause, PastLimit):
            return Line(part, "unsure", "it can be read only if its words are names from your sheet")
        return Line(part, "unreadable", str(cause))
    if form is None and len(readings := _comma_readings(typed)) > 1:
        return Line(part, "unsure", f"it is {' or '.join(readings)}, depending on what the part asks for")
    return Line(part, "read", reading)


def _comma_readings(typed: str) -> list[str]:
    """A comma between digits may be a decimal point, or may part two entries."""
    readings = []
    for form in _COMMA_FORMS if _TIGHT_COMMA.search(typed) else ():
        with suppress(Unreadable):
            readings.append(read(typed, form))
    return list({reading.values: reading.text for reading in readings}.values())
