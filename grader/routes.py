"""The ways in which a student may have gone on from their earlier answers, and where each leads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from ..exercises.answers import entries_of
from ..exercises.chain import inputs_of
from ..exercises.key import Part, Question, Tolerance
from ..exercises.maths import Array
from ..exercises.spread import MOST_ABSOLUTE, MOST_RELATIVE, SLIP_LEEWAY, other_routes, targets
from ..exercises.work import Work, rows
from .carrying import NEAR_CERTAIN, carried
from .comparison import WRONG, Expected, Verdict, compare
from .notation import Reading


@dataclass(frozen=True)
class Answer:
    question: Question
    part: Part
    reading: Reading
    tolerance: Tolerance | None


@dataclass(frozen=True)
class Marked:
    answer: Answer
    verdict: Verdict
    is_right: bool
    mistakes: tuple[str, ...]
    is_explained: bool
    """Right, or a known mistake, or following from one: real work, whatever its values."""

    @property
    def name(self) -> str:
        return self.answer.question.name


@dataclass(frozen=True)
class Route:
    work: Work
    doubts: dict[str, Array] = field(default_factory=dict)
    slips: tuple[Marked, ...] = ()
    """The wrong answers that it starts from."""

    @property
    def is_explained(self) -> bool:
        return all(slip.is_explained for slip in self.slips)


def routes_to(question: Question, work: Work, marked: Sequence[Marked]) -> Iterator[Route]:
    family = work.family
    earlier = [one for one in marked if family.rests_on(question.name, one.name)]
    names = [one.name for one in earlier]
    yield from _carrying(question, work, earlier)
    start = family.asks[question.name].also_from
    if start in names[:-1]:
        yield from _carrying(question, work, earlier[: names.index(start) + 1])
    # A known mistake, made once and kept to, with none of the digits lost in the earlier answers.
    codes = dict.fromkeys(code for one in marked for code in one.mistakes if code in family.mistakes)
    for mistake in (family.mistakes[code] for code in codes if question.form.is_numeric):
        if mistake.step != question.name and family.rests_on(question.name, mistake.step):
            slips = tuple(one for one in marked if mistake.code in one.mistakes)
            yield Route(work.with_mistake(mistake), slips=slips)


def _carrying(question: Question, work: Work, earlier: Sequence[Marked]) -> Iterator[Route]:
    ways = {
        one.name: carried(
            one.answer.question.form, one.answer.reading, one.verdict, work[one.name], one.is_explained
        )
        for one in earlier
    }
    usable = [one for one in earlier if ways[one.name]]
    for picked in product(*(ways[one.name] for one in usable)) if usable else ():
        own = {one.name: way for one, way in zip(usable, picked, strict=True)}
        theirs = work.with_own({name: way.value for name, way in own.items()})
        used = theirs.sources_of(question.name)
        slips = tuple(one for one in usable if one.name in used and not one.is_right)
        route = Route(theirs, {one.name: own[one.name].doubt for one in slips}, slips)
        conditions = (each for each in work.family.carry_conditions if used.issuperset(inputs_of(each)))
        if route.is_explained or all(np.all(theirs.apply(each)) for each in conditions):
            yield route


def compare_along(route: Route, answer: Answer) -> Verdict:
    """Against the value that this route leads to, with the spread that honest working has along it."""
    name, form, work = answer.question.name, answer.question.form, route.work
    column = rows(work[name])[:, 0].tolist()
    values = entries_of(form, column)

    def within(values: Sequence[float], spreads: Sequence[float]) -> Verdict:
        return compare(form, answer.reading, Expected(values, spreads, answer.tolerance))

    if not form.is_numeric:
        # Where every option would do, this one shows nothing.
        return WRONG if form.kind == "choice" and len(values) == len(column) else within(values, ())
    takes_no_work = values and (not any(values) or (form.probability and max(values) >= NEAR_CERTAIN))
    if takes_no_work and not route.is_explained:
        return WRONG

    # The true spread costs many runs of the chain, so first see whether it can matter.
    usual, largest = max(answer.part.spreads, default=0), max(map(abs, answer.part.values), default=0) or 1
    share = MOST_RELATIVE if route.doubts else other_routes(form) + usual / largest
    least = max(usual, MOST_ABSOLUTE if route.doubts else 0)
    widest = within(values, [SLIP_LEEWAY * (share * abs(value) + least) for value in values])
    if not widest.credit:
        return WRONG
    narrowest = within(values, [other_routes(form) * abs(value) for value in values])
    if narrowest.credit == widest.credit:
        return narrowest
    target = targets(work, {name: form}, route.doubts)[name]
    # Unlike the bare chain's, these values are exactly 0 where terms cancel.
    cleaned, spreads = target.values[: len(values), 0].tolist(), target.spreads[: len(values), 0]
    # One less the right value is as uncertain as the right value, however small it is.
    inherits = work.mistake and name in inputs_of(work.mistake.formula)
    return within(cleaned, (spreads + (usual if inherits else 0)).tolist())
