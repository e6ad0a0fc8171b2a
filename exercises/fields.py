"""A part as an LMS asks it: a box for each number and a list for each choice."""

from dataclasses import dataclass
from typing import TypeAlias

from .key import Part, Problem, Question
from .tolerance import Window, window


@dataclass(frozen=True)
class NumberField:
    value: float
    window: Window


@dataclass(frozen=True)
class ChoiceField:
    options: tuple[str, ...]
    right: tuple[int, ...]


Field: TypeAlias = NumberField | ChoiceField


def fields_of(problem: Problem, question: Question, part: Part) -> list[Field]:
    """In the order in which the grader reads the boxes back: that of `Part.values`, thresholds increasing."""
    form = question.form
    if form.kind == "choice":
        return [ChoiceField(form.options, tuple(map(int, part.values)))]
    if form.kind == "labels":
        return [ChoiceField(form.options, (int(label),)) for label in part.values]
    entries = zip(part.values, part.spreads, strict=True)
    return [
        NumberField(value, window(value, spread, problem.tolerance))
        for value, spread in (sorted(entries) if form.kind == "thresholds" else entries)
    ]
