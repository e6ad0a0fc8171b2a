"""A part as an LMS asks it: a box for each number and a list for each choice."""

from dataclasses import dataclass
from typing import TypeAlias

from .key import Part, Problem, Question
from .tolerance import WORKING_DIGITS, Window, window


@dataclass(frozen=True)
class NumberField:
    value: float
    window: Window

    @property
    def shown(self) -> str:
        """The value to the working digits, or to as many more as its window needs."""
        texts = (f"{self.value + 0.0:.{digits}g}" for digits in range(WORKING_DIGITS, 17))
        return next((t for t in texts if self.window.low <= float(t) <= self.window.high), repr(self.value))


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
        NumberField(value, window(value, spread, problem.tolerance, form.digits))
        for value, spread in (sorted(entries) if form.kind == "thresholds" else entries)
    ]
