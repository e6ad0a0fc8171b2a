"""Mark one problem of one student: right, right given their earlier answers, or wrong and why."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import product

from ..exercises.answers import entries_of
from ..exercises.catalogue import faults_in_own_families, find_family
from ..exercises.chain import Family, Mistake, inputs_of
from ..exercises.forms import Form
from ..exercises.key import Key, Part, Problem, Question, Tolerance, Variant
from ..exercises.maths import Array
from ..exercises.spread import MOST_ABSOLUTE, MOST_RELATIVE, OTHER_ROUTES, SLIP_LEEWAY, targets
from ..exercises.work import Work, rows
from .carrying import carried
from .comparison import SIDES_NOT_STATED, SIDES_REVERSED, WRONG, Expected, Verdict, compare
from .marks import Mark, Status, Typed
from .notation import Reading, Unreadable, is_blank, read, read_cells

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


@dataclass(frozen=True)
class _Answered:
    question: Question
    reading: Reading
    verdict: Verdict
    is_right: bool
    mistakes: tuple[str, ...]


@dataclass(frozen=True)
class _Route:
    """One way in which the student may have gone on from their earlier answers."""

    work: Work
    doubts: dict[str, Array] = field(default_factory=dict)
    slips: tuple[str, ...] = ()
    """The ids of the wrong answers that it starts from."""


@dataclass
class _Script:
    """One student's answers to one variant, marked in order."""

    family: Family
    problem: Problem
    variant: Variant
    tolerance: Tolerance | None
    earlier: list[_Answered] = field(default_factory=list)

    @cached_property
    def work(self) -> Work:
        return Work.of(self.family, self.problem.shape, [self.variant.given])

    def mark(self, question: Question, part: Part, typed: Typed) -> Mark:
        most = question.max_points
        shown = typed if isinstance(typed, str) else "; ".join(typed) if any(typed) else ""
        try:
            reading = _reading(question.form, part, typed)
        except Unreadable as cause:
            return Mark(question.id, question.name, shown, str(cause), "unreadable", Decimal(0), most)
        if reading is None:
            return Mark(question.id, question.name, shown, "", "blank", Decimal(0), most)

        verdict = compare(question.form, reading, Expected(part.values, part.spreads, self.tolerance))
        credit, follows, reasons = verdict.credit, (), ()
        if credit < 1:
            routes = list(self._routes(question))
            for route in routes:
                carried_on = self._compare(question, part, reading, route)
                rate = Fraction(str(self.problem.follow_through)) if route.slips else 1
                if carried_on.credit * rate > credit:
                    verdict, credit, follows = carried_on, carried_on.credit * rate, route.slips
            if verdict.credit < 1:
                reasons = self._diagnose(question, part, reading, verdict, routes)
        is_right = verdict.credit == 1 and not follows
        self.earlier.append(_Answered(question, reading, verdict, is_right, reasons))

        status: Status = (
            "correct"
            if is_right
            else "follow_through"
            if verdict.credit == 1
            else "partial"
            if credit
            else "wrong"
        )
        points = (
            most if credit == 1 else (most * credit.numerator / credit.denominator).quantize(POINTS_GRAIN)
        )
        return Mark(
            question.id,
            question.name,
            shown,
            reading.text,
            status,
            points,
            most,
            reasons,
            follows,
            verdict.entries,
        )

    def _routes(self, question: Question) -> Iterator[_Route]:
        earlier = [a for a in self.earlier if self.family.rests_on(question.name, a.question.name)]
        names = [answered.question.name for answered in earlier]
        yield from self._carrying(question, earlier)
        start = self.family.asks[question.name].also_from
        if start in names[:-1]:
            yield from self._carrying(question, earlier[: names.index(start) + 1])
        if question.form.is_numeric:
            # A known mistake, made once and kept to, with none of the digits lost in the earlier answers.
            for code in dict.fromkeys(code for answered in self.earlier for code in answered.mistakes):
                mistake = self.family.mistakes.get(code)
                if (
                    mistake
                    and mistake.step != question.name
                    and self.family.rests_on(question.name, mistake.step)
                ):
                    slips = tuple(a.question.id for a in self.earlier if code in a.mistakes)
                    yield _Route(self.work.with_mistake(mistake), slips=slips)

    def _carrying(self, question: Question, earlier: list[_Answered]) -> Iterator[_Route]:
        ways = {
            answered.question.name: (answered, found)
            for answered in earlier
            if (
                found := carried(
                    answered.question.form,
                    answered.reading,
                    answered.verdict,
                    self.work[answered.question.name],
                )
            )
        }
        for picked in product(*(found for _, found in ways.values())) if ways else ():
            own = dict(zip(ways, picked, strict=True))
            work = self.work.with_own({name: way.value for name, way in own.items()})
            slipped = [
                name for name in ways if name in work.sources_of(question.name) and not ways[name][0].is_right
            ]
            doubts = {name: own[name].doubt for name in slipped}
            yield _Route(work, doubts, tuple(ways[name][0].question.id for name in slipped))

    def _compare(self, question: Question, part: Part, reading: Reading, route: _Route) -> Verdict:
        """Against the value that this route leads to, with the spread that honest working has along it."""
        form, work = question.form, route.work
        column = rows(work[question.name])[:, 0].tolist()
        values = entries_of(form, column)

        def within(spreads: Sequence[float]) -> Verdict:
            return compare(form, reading, Expected(values, spreads, self.tolerance))

        if not form.is_numeric:
            # Where every option would do, this one shows nothing.
            return WRONG if form.kind == "choice" and len(values) == len(column) else within(())
        if route.slips and values and not any(values):
            return WRONG
        # The true spread costs many runs of the chain, so first see whether it can matter.
        usual, largest = max(part.spreads, default=0), max(map(abs, part.values), default=0) or 1
        share = SLIP_LEEWAY * (MOST_RELATIVE if route.doubts else OTHER_ROUTES + usual / largest)
        widest = within(
            [
                share * abs(value) + SLIP_LEEWAY * max(usual, MOST_ABSOLUTE * bool(route.doubts))
                for value in values
            ]
        )
        if not widest.credit:
            return WRONG
        narrowest = within([OTHER_ROUTES * abs(value) for value in values])
        if narrowest.credit == widest.credit:
            return narrowest
        spreads = targets(work, {question.name: form}, route.doubts)[question.name].spreads[: len(values), 0]
        # One less the right value is as uncertain as the right value, however small it is.
        inherits = work.mistake and question.name in inputs_of(work.mistake.formula)
        return within((spreads + (usual if inherits else 0)).tolist())

    def _diagnose(
        self, question: Question, part: Part, reading: Reading, verdict: Verdict, routes: list[_Route]
    ) -> tuple[str, ...]:
        """Every mistake that gives this answer: from the right working, or else from the student's own."""
        if verdict.sides:
            return (verdict.sides,)
        # A wrong class agrees with most mistakes by chance, so only those made in choosing it are named.
        mistakes = [
            mistake
            for mistake in self.family.mistakes.values()
            if mistake.step == question.name
            or (question.form.is_numeric and self.family.rests_on(question.name, mistake.step))
        ]
        own_routes = [route for route in routes if route.slips and not route.work.mistake]
        for route in [_Route(self.work), *own_routes]:
            found = {mistake.code: self._fit(question, part, reading, route, mistake) for mistake in mistakes}
            # The right sides come first: one mistake explains the answer better than that one and a reversal.
            for sides in (None, SIDES_NOT_STATED, SIDES_REVERSED):
                codes = [
                    code for code, fit in found.items() if fit.sides == sides and (sides or fit.credit == 1)
                ]
                if codes:
                    return tuple(dict.fromkeys([*codes, *filter(None, [sides])]))
        return ()

    def _fit(
        self, question: Question, part: Part, reading: Reading, route: _Route, mistake: Mistake
    ) -> Verdict:
        if mistake.step not in route.work.sources_of(question.name):
            return WRONG
        return self._compare(question, part, reading, _Route(route.work.with_mistake(mistake), route.doubts))
