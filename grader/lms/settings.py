"""The lecturer's choices about an LMS. They hold for later runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from msgspec import Struct

from ...exercises.errors import ExgenError, suggest
from .gradebook import Gradebook, read_gradebook

Policy: TypeAlias = Literal["best", "first", "last"]
Lms: TypeAlias = Literal["moodle", "canvas", "blackboard", "brightspace"]


class LmsSettings(Struct, frozen=True, omit_defaults=True):
    attempt: Policy = "best"
    asked: tuple[Lms, ...] = ()
    """Those named with `--gradebook`. Only those that got a file are kept for later runs."""
    column: str = ""
    gradebook: Gradebook | None = None
    """If the roster is an LMS's export."""


def changed_settings(
    earlier: LmsSettings,
    attempt: str | None,
    gradebook: str | Sequence[str] | None,
    column: str | None,
    roster: Path | None,
) -> LmsSettings:
    names = [gradebook] if isinstance(gradebook, str) else gradebook or ()
    return LmsSettings(
        earlier.attempt if attempt is None else _one_of(Policy, attempt, "--attempt"),
        tuple(_one_of(Lms, name, "--gradebook") for name in names) or earlier.asked,
        earlier.column if column is None else column.strip(),
        earlier.gradebook if roster is None else read_gradebook(roster),
    )


def _one_of(choices: Any, name: str, option: str) -> Any:
    if name.lower() not in get_args(choices):
        raise ExgenError(f"{option}: there is no '{name}'; {suggest(name, get_args(choices))}")
    return name.lower()
