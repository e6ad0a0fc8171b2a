"""How many digits a problem needs, where pinned givens are large beside their differences."""

import dataclasses

import numpy as np
from msgspec.structs import replace

from ..exercises import answers
from ..exercises.chain import Family
from ..exercises.key import Problem, Question
from ..exercises.maths import diagonal
from ..exercises.spread import targets, unit
from ..exercises.tolerance import ANSWER_DIGITS, SHORT_DIGITS, WORKING_DIGITS
from .screening import Candidates, Screen

MOST_DIGITS = 12


def with_enough_digits(family: Family, problem: Problem) -> Problem:
    if digits := _answer_digits(family, problem):
        questions = (
            replace(one, form=replace(one.form, digits=digits)) if _is_a_place(family, one) else one
            for one in problem.questions
        )
        problem = replace(problem, questions=tuple(questions))
    return _keeping(problem, _working_digits(family, problem))


def _answer_digits(family: Family, problem: Problem) -> int | None:
    """None if two will do. With means of 165 and 178, every threshold between them is 170."""
    if not {"means", "covariances"} <= {*family.givens, *family.steps}:
        return None
    work = _sample(family, _keeping(problem, MOST_DIGITS)).work
    if not work.count:
        return None
    means, variances = work["means"], np.array([diagonal(one) for one in work["covariances"]])
    spans = np.maximum(np.ptp(means, axis=0), 2 * np.sqrt(variances.max(axis=0)))

    def coarseness(digits: int) -> float:
        return np.median((unit(np.abs(means).max(axis=0), digits) / spans).max(axis=0)).item()

    if coarseness(SHORT_DIGITS) <= 1 / 2:
        return None
    return next((n for n in range(ANSWER_DIGITS, MOST_DIGITS) if coarseness(n) <= 1 / 10), MOST_DIGITS)


def _is_a_place(family: Family, question: Question) -> bool:
    """Whether the answer says where something lies among the features."""
    form = family.asks[question.name].form
    return question.form.kind in ("thresholds", "function") or form in (answers.threshold, answers.vector)


def _working_digits(family: Family, problem: Problem) -> int:
    """The fewest that give a tight tolerance."""
    forms = {question.name: question.form for question in problem.questions}
    for digits in range(WORKING_DIGITS, MOST_DIGITS, 2):
        if any(form.digits and form.digits >= digits for form in forms.values()):
            continue
        found = _sample(family, _keeping(problem, digits))
        if not found.work.count:
            return digits
        finest = targets(dataclasses.replace(found.work, shape=_keeping(problem, MOST_DIGITS).shape), forms)
        is_loose = [
            (found.targets[name].spreads > 5 * best.spreads + 0.005).any(axis=0)
            | (best.steady & ~found.targets[name].steady)
            for name, best in finest.items()
        ]
        if np.any(is_loose, axis=0).mean() < 0.5:
            return digits
    return MOST_DIGITS


def _keeping(problem: Problem, digits: int) -> Problem:
    return replace(problem, shape=replace(problem.shape, digits=digits))


def _sample(family: Family, problem: Problem) -> Candidates:
    return Screen(family, problem).fair(np.random.default_rng(0))
