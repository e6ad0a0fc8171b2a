"""The assignment file, as the lecturer writes it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from .errors import ExgenError, suggest
from .key import Covariance, Difficulty, Tolerance

MAX_PROBLEMS = 30

Points = Annotated[float, Meta(gt=0, le=10_000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Line = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=20_000)]


class ProblemSpec(Struct, frozen=True, forbid_unknown_fields=True):
    family: str
    title: Line = ""
    introduction: Prose = ""
    points: Points | None = None
    parts: list[str] | dict[str, Points] | None = None
    dimension: int | None = None
    classes: int | None = None
    covariance: Covariance | None = None
    difficulty: Difficulty | None = None
    story: str | None = None
    class_names: list[Name] = []
    feature_names: list[Name] = []
    tolerance: Tolerance | None = None
    follow_through: Share | None = None
    given: dict[str, Any] = {}


class Assignment(Struct, frozen=True, forbid_unknown_fields=True):
    title: Line = ""
    introduction: Prose = ""
    instructions: Prose = ""
    difficulty: Difficulty = "standard"
    follow_through: Share = 1.0
    problem: list[ProblemSpec] = []


def check_assignment(raw: Mapping[str, Any]) -> Assignment:
    try:
        return msgspec.convert(_with_floats(raw), Assignment)
    except msgspec.ValidationError as error:
        raise ExgenError(_explained(str(error))) from None


def _with_floats(value: Any) -> Any:
    """Only the givens keep their decimals exact."""
    if isinstance(value, Mapping):
        return {name: entry if name == "given" else _with_floats(entry) for name, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_with_floats(entry) for entry in value]
    return float(value) if isinstance(value, Decimal) else value


def _explained(message: str) -> str:
    cause, _, path = message.partition(" - at `$")
    place = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.strip("`.")).replace(".", ": ")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        record = Tolerance if place.endswith("tolerance") else ProblemSpec if place else Assignment
        is_misplaced = record is ProblemSpec and unknown[1] in Assignment.__struct_fields__
        hint = (
            "move it above the first [[problem]]"
            if is_misplaced
            else suggest(unknown[1], record.__struct_fields__)
        )
        cause = f"{unknown[1]}: unknown key; {hint}"
    elif missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        cause = f"{missing[1]}: it is missing"
    elif invalid := re.fullmatch(r"Invalid enum value '(.*)'", cause, re.DOTALL):
        options = Covariance if place.endswith("covariance") else Difficulty
        cause = f"there is no '{invalid[1]}'; {suggest(invalid[1], get_args(options))}"
    else:
        for name, word in _TOML_WORDS.items():
            cause = re.sub(rf"\b{name}\b", word, cause)
        cause = (
            cause.replace(" | null", "")
            .replace(" | ", " or ")
            .replace("`", "")
            .replace("Expected", "expected")
        )
        if place == "problem":
            cause += "; start each with [[problem]], in double brackets"
        elif "tolerance" in place:
            cause += "; 2% is written tolerance = { relative = 0.02 }"
    return f"{place}: {cause}" if place else cause


_TOML_WORDS = {
    "object": "a table",
    "array": "a list",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
}
