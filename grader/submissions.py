"""What came back, as it was read and before the key is consulted."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from msgspec import Struct

from ..exercises.codes import ALPHABET
from .marks import Typed
from .review import Note

MAX_ANSWER = 5_000
MADE_UP = b"# Made up by exgen simulate."
SHEET_CODE = re.compile(rf"(?<![A-Z0-9])[{ALPHABET}]{{4}}-[{ALPHABET}]{{4}}(?![A-Z0-9])", re.IGNORECASE)


class Work(Struct, frozen=True, omit_defaults=True):
    """The answers to one variant."""

    sheet: str
    """As `sheet_code` tidies it: it may be mistyped, or empty."""
    problem: int
    answers: dict[str, Typed]
    doubts: dict[str, str] = {}
    """The parts whose answer cannot be trusted, each with the cause. They are marked `unreadable`."""
    lms_points: Decimal | None = None
    response: str = ""
    """A quiz question's boxes as an LMS joined them, until `lms.boxes` makes `answers` of them."""

    @property
    def trusted(self) -> dict[str, Typed]:
        return {part: typed for part, typed in self.answers.items() if part not in self.doubts}

    @property
    def answered(self) -> set[str]:
        return {part for part, typed in self.answers.items() if "".join(typed).strip()}

    @property
    def is_blank(self) -> bool:
        return not any("".join(typed).strip() for typed in self.answers.values())


class Attempt(Struct, frozen=True, omit_defaults=True):
    """What an LMS's report says about one attempt at a quiz."""

    started: str = ""
    """As the report writes it."""
    number: int = 0
    is_finished: bool = True
    out_of: Decimal | None = None
    """The most that `Submission.lms_points` can be."""
    has_others: bool = False
    """The quiz also has questions that exgen did not write."""


class Submission(Struct, frozen=True, omit_defaults=True):
    """One answer file, row of a table or quiz attempt."""

    source: str
    """Where the lecturer finds it: the file, and the row if it is in a table."""
    work: tuple[Work, ...]
    signed: tuple[str, ...] = ()
    """Who the student says they are: identifiers and names, the likeliest identifier first."""
    account: dict[str, str] = {}
    """Who an LMS says they are, keyed like `Student.identifiers`. It outranks `signed`."""
    name: str | None = None
    time: float = 0
    """Of the attempt, in seconds since 1970. If a reader gives none, the file's own is filled in."""
    drawn: bool = False
    """An LMS drew the variants, so it does not matter whose sheets they are on."""
    lms_points: Decimal | None = None
    lms: str = ""
    """The one that `account` is in."""
    attempt: Attempt | None = None
    made_up: bool = False
    """`exgen simulate` wrote it."""
    round: int = 0
    """Higher for work that a later run brought on its own. It outranks `time`."""
    is_gone: bool = False
    """The folder or table that held it, read again, no longer does."""

    @property
    def is_row(self) -> bool:
        return self.source.rpartition(", row ")[2].isdigit()

    @property
    def is_blank(self) -> bool:
        return all(work.is_blank for work in self.work)


class Received(Struct, frozen=True, omit_defaults=True):
    """All that one file gave."""

    location: str
    """Its absolute path, which may lead into a zip."""
    digest: str
    submissions: tuple[Submission, ...] = ()
    notes: tuple[Note, ...] = ()


def sheet_code(typed: str) -> str:
    """A code in capitals, with a plain hyphen and without the words around it."""
    text = unicodedata.normalize("NFKC", typed[:200]).upper()
    if found := SHEET_CODE.search(text):
        return found[0]
    letters = "".join(filter(str.isalnum, text))[:20]
    return f"{letters[:4]}-{letters[4:]}" if len(letters) > 4 else letters


def sheet_work(sheet: str, answers: Mapping[str, str], doubts: Mapping[str, str]) -> tuple[Work, ...]:
    """One sheet's answers, problem by problem. A part's id is its problem's number and a letter."""
    too_long = f"the answer is longer than {MAX_ANSWER:,} characters"
    doubts = {part: too_long for part, typed in answers.items() if len(typed) > MAX_ANSWER} | dict(doubts)
    return tuple(
        Work(
            sheet,
            number,
            {part: typed[:MAX_ANSWER] for part, typed in answers.items() if int(part[:-1]) == number},
            {part: cause for part, cause in doubts.items() if int(part[:-1]) == number},
        )
        for number in sorted({int(part[:-1]) for part in answers})
    )
