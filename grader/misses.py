"""The numeric answers that are not right for the student's own sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite

from ..exercises.forms import Form
from ..exercises.key import Part, Question
from .marks import Mark, Typed
from .notation import Unreadable, read
from .results import MarkedProblem, Script


@dataclass(frozen=True, slots=True)
class Miss:
    marked: MarkedProblem
    question: Question
    part: Part
    mark: Mark
    typed: Typed
    values: tuple[float, ...]
    """In the order of `Part.values`."""


def misses(script: Script) -> Iterator[Miss]:
    for marked in script.problems:
        parts = marked.variant.parts if marked.variant else ()
        for question, part, mark in zip(marked.problem.questions, parts, marked.marks, strict=False):
            if question.form.is_numeric and mark.status in ("wrong", "partial", "follow_through"):
                values = _values(mark.read_as, question.form)
                if values and all(map(isfinite, values)):
                    yield Miss(marked, question, part, mark, marked.work.answers[mark.part], values)


def _values(text: str, form: Form) -> tuple[float, ...]:
    try:
        reading = read(text, form)
    except Unreadable:
        return ()
    if form.kind != "function":
        return reading.values
    return tuple(reading.terms[term].value if term in reading.terms else 0.0 for term in form.monomials)
