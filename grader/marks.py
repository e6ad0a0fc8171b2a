"""The verdict on one part."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

Status: TypeAlias = Literal[
    "correct", "follow_through", "partial", "wrong", "blank", "unreadable", "overridden"
]

Typed: TypeAlias = str | tuple[str, ...]
"""An answer as it came: one text, or an LMS's boxes, one an entry (see `exercises.fields`)."""


@dataclass(frozen=True, slots=True)
class Mark:
    part: str
    name: str
    typed: str
    read_as: str
    """For an unreadable answer, the cause."""
    status: Status
    points: Decimal
    max_points: Decimal
    reasons: tuple[str, ...] = ()
    """The codes of all matching mistakes."""
    follows: tuple[str, ...] = ()
    """The earlier parts whose answers, as the student gave them, earned this credit."""
    entries: tuple[int, int] | None = None
    """For credit by entry: how many were right, and out of how many."""
    comment: str = ""
    """The lecturer's own, from `overrides.csv`."""
