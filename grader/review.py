"""What needs the lecturer's eye."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

Concern: TypeAlias = Literal[
    "unreadable_file",
    "unreadable_row",
    "unknown_sheet",
    "unfinished_attempt",
    "not_uploaded",
    "override",
    "made_up",
    "unreadable_answer",
    "wrong_sheet",
    "shared_sheet",
    "duplicate",
    "copying",
    "file_gone",
    "mistyped_sheet",
    "unknown_student",
    "unknown_part",
    "stray_text",
    "no_answers",
    "missing",
    "set_aside",
]
"""Most urgent first: work that has no mark, then marks in doubt, then the rest."""

_URGENCY = {concern: place for place, concern in enumerate(get_args(Concern))}


class Note(Struct, frozen=True, omit_defaults=True):
    """A row of `review.csv`."""

    concern: Concern
    detail: str
    student: str = ""
    sheet: str = ""
    part: str = ""
    source: str = ""


def by_urgency(note: Note) -> tuple[int, str, str, str]:
    return _URGENCY[note.concern], note.student, note.source, note.part


def excerpt(text: str, length: int = 60) -> str:
    """A student's words, short enough to quote in one line."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"
