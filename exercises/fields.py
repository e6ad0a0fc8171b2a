"""A part as an LMS asks it: a box for each number and a list for each choice."""

from dataclasses import dataclass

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


def fields_of(problem: Problem, question: Question, part: Part) -> list[NumberField | ChoiceField]:
    """In the order of `Part.values`, which is the order in which the grader reads the boxes back."""
    form = question.form
    if form.kind == "choice":
        return [ChoiceField(form.options, tuple(map(int, part.values)))]
    if form.kind == "labels":
        return [ChoiceField(form.options, (int(label),)) for label in part.values]
    return [
        NumberField(value, window(value, spread, problem.tolerance))
        for value, spread in zip(part.values, part.spreads, strict=True)
    ]
