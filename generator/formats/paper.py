"""What the two paper formats share: the files under print/, and the names that need a font."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from ...exercises.key import Key, Sheet
from ...templates.answer_key import key_lines
from ...templates.printing import Printer, Source, one_line
from ...templates.scripts import font_for
from . import Job

VOLUME = 1000
"""The most sheets in one file for the printer."""
_LISTED = 10
_TEXT_FORMAT = 49  # Excel's built-in number for @


def lecturers_text(key: Key) -> str:
    names = (
        text
        for problem in key.problems
        for text in (problem.title, problem.introduction, *problem.class_names, *problem.feature_names)
    )
    own = (*key.templates.values(), *key.families.values())
    return one_line(" ".join((key.title, key.introduction, key.instructions, *names, *own)))


def students_text(sheet: Sheet) -> str:
    return one_line(f"{sheet.name or ''} {sheet.student or ''}")


def all_text(key: Key) -> set[str]:
    return set(lecturers_text(key)).union(*map(students_text, key.sheets))


def users_of(signs: Set[str], key: Key) -> str:
    """Whose text has any of these signs."""
    sheets = [sheet for sheet in key.sheets if not signs.isdisjoint(students_text(sheet))]
    users = [] if signs.isdisjoint(lecturers_text(key)) else ["the assignment's own text"]
    users += [f"{sheet.name or sheet.student} ({sheet.code})" for sheet in sheets[:_LISTED]]
    return ", ".join(users) + (f" and {len(sheets) - _LISTED:,} more" if len(sheets) > _LISTED else "")


def by_font(signs: Iterable[str]) -> dict[str, set[str]]:
    fonts = defaultdict(set)
    for sign in sorted(signs):
        fonts[font_for(sign).family].add(sign)
    return fonts


def _volumes(job: Job, size: int) -> Iterator[tuple[str, Sequence[Sheet]]]:
    """Each with the end of its files' names: nothing for a whole set, and `-21-23` for those three sheets."""
    total = len(job.key.sheets)
    for start in range(0, len(job.sheets), size):
        sheets = job.sheets[start : start + size]
        first, digits = total - len(job.sheets) + start + 1, len(str(total))
        places = f"-{first:0{digits}}-{first + len(sheets) - 1:0{digits}}" if len(sheets) < total else ""
        yield places, sheets


def each_volume(job: Job, label: str) -> Iterator[tuple[str, Sequence[Sheet], Iterator[dict[str, Any]]]]:
    """The volumes, each with what its sheets' templates are filled with. Those are made as they are read."""
    shown = (
        {"documents": job.documents, "sheet": sheet, "problems": problems}
        for sheet, problems in zip(
            job.progress(job.sheets, label), job.documents.sheet_texts(job.sheets), strict=True
        )
    )
    for places, sheets in _volumes(job, VOLUME):
        yield places, sheets, islice(shown, len(sheets))
    next(shown, None)  # This ends the progress bar.


def named(job: Job, pattern: str) -> str:
    """The file of each volume, for a message. The pattern has `{}` for the volume."""
    first, *others = (pattern.format(places) for places, _ in _volumes(job, VOLUME))
    return f"{first} to {others[-1]}" if others else first


def answer_key(job: Job, printer: Printer, sheets: Sequence[Sheet]) -> Source:
    entries = [(sheet, key_lines(job.documents, sheet)) for sheet in _by_code(sheets)]
    return printer.render("answer-key", documents=job.documents, entries=entries)


def _by_code(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Scripts come back in any order, and a marker looks each one up by its code."""
    return sorted(sheets, key=lambda sheet: sheet.code)


def write_table(job: Job) -> str:
    """The blank table for paper answers. One that the set already has may be typed in, so it stays."""
    [(places, sheets)] = _volumes(job, len(job.sheets))
    name = f"print/answers{places}.xlsx"
    if not (job.set_dir / name).exists():
        parts = [question.id for problem in job.key.problems for question in problem.questions]
        _write_workbook(job.path(name), parts, _by_code(sheets))
    return f"To grade paper answers, type them into {name} and run `exgen grade` on it."


def _write_workbook(path: Path, parts: Sequence[str], sheets: Sequence[Sheet]) -> None:
    from xlsxwriter import Workbook

    with Workbook(path, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        # In a cell of any other format, 1/3 becomes a date and -2x+1 a formula.
        text = book.add_format({"num_format": _TEXT_FORMAT})
        bold = book.add_format({"num_format": _TEXT_FORMAT, "bold": True, "bottom": 1})
        table = book.add_worksheet("answers")
        table.set_column(0, 0, 13, text)
        table.set_column(1, len(parts) + 1, 26, text)
        for column, title in enumerate(("sheet", "student", *parts)):
            table.write_string(0, column, title, bold)
        for row, sheet in enumerate(sheets, 1):
            table.write_string(row, 0, sheet.code, text)
            if sheet.student:
                table.write_string(row, 1, sheet.student, text)
        table.freeze_panes(1, 2)
        table.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
