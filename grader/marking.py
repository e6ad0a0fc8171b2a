"""Mark one problem of one student: right, right given their earlier answers, or wrong and why."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial

from ..exercises.catalogue import faults_in_own_families, find_family
from ..exercises.chain import Family
from ..exercises.forms import Form
from ..exercises.key import Key, Part, Problem, Question, Tolerance, Variant
from ..exercises.work import Work
from .comparison import Expected, Verdict, compare
from .diagnosis import diagnose
from .marks import Mark, Status, Typed
from .notation import Reading, Unreadable, is_blank, read, read_cells
from .routes import Answer, Marked, compare_along, routes_to

POINTS_GRAIN = Decimal("0.0001")

_ONE_DECIMAL_COMMA = re.compile(r"(?:[^,;=]*=)?[^,;\d]*\d+,\d+\.?\s*")
_GROUPED = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?![\d.,])")


class Marker:
    """`tolerance` replaces each problem's own."""

    def __init__(self, key: Key, tolerance: Tolerance | None = None) -> None:
        self._key, self._tolerance = key, tolerance

    def mark(self, problem: Problem, variant: Variant, answers: Mapping[str, Typed]) -> list[Mark]:
        """A mark for every question. `answers` is keyed by part id."""
        family = find_family(problem.family, self._key.families)
        script = _Script(family, problem, variant, self._tolerance or problem.tolerance)
        with faults_in_own_families():
            return [
                script.mark(question, part, answers.get(question.id, ""))
                for question, part in zip(problem.questions, variant.parts, strict=True)
            ]

    def is_right(self, problem: Problem, question: Question, part: Part, typed: Typed) -> bool:
        try:
            reading = _reading(question.form, part, typed)
        except Unreadable:
            return False
        expected = Expected(part.values, part.spreads, self._tolerance or problem.tolerance)
        return reading is not None and compare(question.form, reading, expected).credit == 1


def _reading(form: Form, part: Part, typed: Typed) -> Reading | None:
    """None for a blank. The key settles a comma that the text alone leaves open."""
    if not isinstance(typed, str):
        return None if all(map(is_blank, typed)) else read_cells(typed, form)
    if is_blank(typed):
        return None
    if form.kind == "thresholds" and len(part.values) == 1 and _ONE_DECIMAL_COMMA.fullmatch(typed):
        return read(typed, Form("number"))
    if form.kind == "number" and abs(part.values[0]) >= 100 and _GROUPED.search(typed):
        raise Unreadable("the comma could mark decimals or thousands; write the number without it")
    return read(typed, form)


@dataclass
class _Script:
    """One student's answers to one variant, marked in order."""

    family: Family
    problem: Problem
    variant: Variant
    tolerance: Tolerance | None
    earlier: list[Marked] = field(default_factory=list)

    @cached_property
    def work(self) -> Work:
        return Work.of(self.family, self.problem.shape, [self.variant.given])

    def mark(self, question: Question, part: Part, typed: Typed) -> Mark:
        shown = typed if isinstance(typed, str) else "; ".join(typed) if any(typed) else ""
        mark = partial(Mark, question.id, question.name, shown, max_points=question.max_points)
        try:
            reading = _reading(question.form, part, typed)
        except Unreadable as cause:
            return mark(str(cause), "unreadable", Decimal(0))
        if reading is None:
            return mark("", "blank", Decimal(0))

        verdict = compare(question.form, reading, Expected(part.values, part.spreads, self.tolerance))
        answer, credit, reasons = Answer(question, part, reading, self.tolerance), verdict.credit, ()
        slips: tuple[Marked, ...] = ()
        if credit < 1:
            routes = list(routes_to(question, self.work, self.earlier)) if self.earlier else []
            for route in routes:
                carried_on = compare_along(route, answer)
                rate = Fraction(str(self.problem.follow_through)) if route.slips else 1
                if carried_on.credit * rate > credit:
                    verdict, credit, slips = carried_on, carried_on.credit * rate, route.slips
            if verdict.credit < 1:
                reasons = (
                    (verdict.sides,) if verdict.sides else diagnose(answer, self.work, routes, self.earlier)
                )
        is_explained = (verdict.credit == 1 or bool(reasons)) and all(slip.is_explained for slip in slips)
        self.earlier.append(Marked(answer, verdict, verdict.credit == 1 and not slips, reasons, is_explained))

        points = (question.max_points * credit.numerator / credit.denominator).quantize(POINTS_GRAIN)
        return mark(
            reading.text,
            _status(verdict, credit, follows=bool(slips)),
            question.max_points if credit == 1 else points,
            reasons=reasons,
            follows=tuple(slip.answer.question.id for slip in slips),
            entries=verdict.entries,
        )


def _status(verdict: Verdict, credit: Fraction, *, follows: bool) -> Status:
    if verdict.credit == 1:
        return "follow_through" if follows else "correct"
    return "partial" if credit else "wrong"
