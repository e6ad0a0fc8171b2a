"""What a grading run found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from statistics import fmean, median

from ..exercises.key import Key, Problem, Tolerance, Variant
from ..exercises.roster import Student
from .marks import Mark
from .review import Note
from .submissions import Submission, Work


@dataclass(frozen=True, slots=True)
class MarkedProblem:
    problem: Problem
    work: Work
    variant: Variant | None
    """None if an LMS's export does not tell which one the student drew."""
    marks: tuple[Mark, ...]

    @property
    def points(self) -> Decimal:
        return sum((mark.points for mark in self.marks), Decimal(0))


@dataclass(frozen=True, slots=True)
class Script:
    """One student's marked work. It has every problem of the set."""

    student: Student
    problems: tuple[MarkedProblem, ...]
    submissions: tuple[Submission, ...]
    """Those that count. There are none if all the marks are the lecturer's own."""

    @property
    def points(self) -> Decimal:
        return sum((marked.points for marked in self.problems), Decimal(0))

    @property
    def marks(self) -> list[Mark]:
        return [mark for marked in self.problems for mark in marked.marks]

    @property
    def sheets(self) -> list[str]:
        return list(dict.fromkeys(marked.work.sheet for marked in self.problems if marked.work.sheet))

    @property
    def is_blank(self) -> bool:
        return bool(self.submissions) and all(one.is_blank for one in self.submissions)


@dataclass(frozen=True, slots=True)
class Change:
    """How a student's marks differ from those of the run before."""

    student: str
    before: Decimal | None
    after: Decimal | None
    parts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Listing:
    """A CSV file for or about an LMS's gradebook."""

    name: str
    """Its path in the grades folder."""
    rows: tuple[Sequence[str | Decimal], ...]
    summary: tuple[str, ...]
    """What the lecturer should hear about it, a line each."""
    is_quoted: bool = False


@dataclass(frozen=True, slots=True)
class Results:
    key: Key
    set_dir: Path
    out: Path
    scripts: tuple[Script, ...]
    review: tuple[Note, ...]
    changes: tuple[Change, ...] | None
    """None on the first run."""
    tolerances: dict[int, Tolerance]
    """Those that replace the set's own, by problem."""
    remarks: tuple[str, ...]
    """What else the lecturer should hear about this run, a line each."""
    listings: tuple[Listing, ...] = ()
    names: dict[str, str] = field(default_factory=dict)
    """By student, those who sent nothing too."""

    @property
    def totals(self) -> dict[str, Decimal]:
        return {script.student.id: script.points for script in self.scripts}

    @property
    def attempted(self) -> list[Script]:
        """The scripts that statistics are about: a blank one may be the unfilled file."""
        return [script for script in self.scripts if not script.is_blank]

    @property
    def mean_and_median(self) -> tuple[float, float]:
        totals = [float(script.points) for script in self.attempted] or [0]
        return fmean(totals), median(totals)


def figure(points: Decimal) -> str:
    """Without trailing zeros or an exponent."""
    return f"{points.normalize():f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
