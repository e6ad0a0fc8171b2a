"""The figures in the class report."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import isclose
from statistics import correlation, fmean

from ...exercises.key import Key, Problem, Question
from ..marks import Status
from ..misses import Miss, misses
from ..results import Script

BINS = 10
_FEWEST_TO_CORRELATE = 10
_FEWEST_ALIKE = 2
_MOST_LISTED = 10
_FACTORS = {
    "the right answer with its sign reversed": -1,
    "twice the right answer": 2,
    "half the right answer": 0.5,
    "ten times the right answer": 10,
    "a tenth of the right answer": 0.1,
    "a hundred times the right answer": 100,
}


@dataclass(frozen=True, slots=True)
class PartFigures:
    problem: Problem
    question: Question
    facility: float | None
    """The mean share of the points earned: the lower, the more difficult."""
    discrimination: float | None
    """The correlation between points on this part and on all the others."""
    statuses: Counter[Status]


@dataclass(frozen=True, slots=True)
class CommonMistake:
    problem: Problem
    """One in which it was made, whose wording explains it."""
    code: str
    students: int
    parts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CommonAnswer:
    part: str
    answer: str
    is_literal: bool
    """The students all gave this very answer. Otherwise it says how each one's relates to their own key."""
    students: int


def distribution(totals: Sequence[Decimal], most: Decimal) -> list[int]:
    """Students by tenth of the points. Full marks join the last."""
    counts = Counter(min(int(BINS * total / (most or 1)), BINS - 1) for total in totals)
    return [counts[place] for place in range(BINS)]


def part_figures(key: Key, scripts: Sequence[Script]) -> list[PartFigures]:
    totals = [float(script.points) for script in scripts]
    figures = []
    for problem_place, problem in enumerate(key.problems):
        for place, question in enumerate(problem.questions):
            marks = [script.problems[problem_place].marks[place] for script in scripts]
            points = [float(mark.points) for mark in marks]
            facility = fmean(points) / question.points if points and question.points else None
            statuses = Counter[Status](mark.status for mark in marks)
            figures.append(
                PartFigures(problem, question, facility, _discrimination(points, totals), statuses)
            )
    return figures


def common_mistakes(scripts: Sequence[Script]) -> list[CommonMistake]:
    """A student counts once for a mistake, however many parts show it."""
    students: defaultdict[str, set[str]] = defaultdict(set)
    parts: defaultdict[str, dict[str, Problem]] = defaultdict(dict)
    for script in scripts:
        for marked in script.problems:
            for mark in marked.marks:
                for code in mark.reasons if mark.points < mark.max_points else ():
                    students[code].add(script.student.id)
                    parts[code][mark.part] = marked.problem
    commonest = sorted(students, key=lambda code: (-len(students[code]), code))[:_MOST_LISTED]
    return [
        CommonMistake(parts[code][min(parts[code])], code, len(students[code]), tuple(sorted(parts[code])))
        for code in commonest
    ]


def common_answers(scripts: Sequence[Script]) -> list[CommonAnswer]:
    """Wrong answers that several students share, and that no known mistake explains."""
    counts: Counter[tuple[str, str, bool]] = Counter()
    for miss in (miss for script in scripts for miss in misses(script)):
        if not miss.mark.reasons and miss.mark.status != "follow_through":
            relation = _relation(miss)
            counts[miss.mark.part, relation or miss.mark.read_as, not relation] += 1
    least = max(_FEWEST_ALIKE, len(scripts) / 100)
    return [
        CommonAnswer(*answer, count) for answer, count in counts.most_common(_MOST_LISTED) if count >= least
    ]


def _discrimination(points: Sequence[float], totals: Sequence[float]) -> float | None:
    rest = [round(total - own, 9) for own, total in zip(points, totals, strict=True)]
    if len(points) < _FEWEST_TO_CORRELATE or len(set(points)) < 2 or len(set(rest)) < 2:
        return None
    return correlation(points, rest)


def _relation(miss: Miss) -> str | None:
    """Sheets differ, so one misunderstanding gives each student another wrong number."""
    right = miss.part.values
    if miss.question.form.kind == "function" or len(right) != len(miss.values):
        return None
    related = {name: [factor * value for value in right] for name, factor in _FACTORS.items()}
    related["one minus the right answer"] = [1 - value for value in right]
    related["the right entries in reverse order"] = list(reversed(right))
    for name, values in related.items():
        if all(isclose(one, other, rel_tol=0.01) for one, other in zip(values, miss.values, strict=True)):
            return name
    return None
