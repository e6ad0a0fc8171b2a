"""What the grammar makes of an answer."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...exercises.forms import Monomial


class Coefficient(NamedTuple):
    """A value, and the range that it may stand for given the decimals that it was typed with."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    """The answer as it was understood, in plain notation. Reading this again gives the same answer."""
    values: tuple[float, ...] = ()
    """The entries: a matrix row by row, thresholds sorted, options by index. An empty box is NaN."""
    terms: dict[Monomial, Coefficient] = field(default_factory=dict)
    """A function, arranged to be positive where the student chooses class 1."""
    sided: bool = True
    """False for a bare boundary (`... = 0`), which does not say which side is whose."""


class Unreadable(Exception):
    """The answer has no reading, or more than one. The message tells the student why."""
