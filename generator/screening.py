"""Draw candidates in batches and keep the fair ones."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress

import numpy as np

from ..exercises.chain import Family, Mistake, Rule
from ..exercises.draw import Draw
from ..exercises.errors import ExgenError
from ..exercises.exact import floats_of
from ..exercises.forms import Form
from ..exercises.key import Problem, Tolerance
from ..exercises.maths import Array
from ..exercises.spread import Target, targets, unit
from ..exercises.tolerance import ANSWER_DIGITS, SHORT_DIGITS
from ..exercises.work import Work, rows

BATCH = 4096
TOLERANCES_APART = 3
# A function may be rescaled and then rounded to two digits, so its coefficients' ratios must be this far off.
RATIOS_APART = 1.15
# A rule that leaves fewer of the first batch than this is at odds with the lecturer's own choices.
FEWEST_LEFT = 8

Outcome = tuple[int, ...]


@dataclass(frozen=True)
class Candidates:
    work: Work
    times_drawn: Array
    targets: dict[str, Target] = field(default_factory=dict)

    def select(self, variants: Array) -> "Candidates":
        kept = {
            name: Target(t.values[:, variants], t.spreads[:, variants], t.steady[variants])
            for name, t in self.targets.items()
        }
        return Candidates(self.work.select(variants), self.times_drawn[variants], kept)


class Screen:
    """One problem's tests. The first batch settles which of them its pins and tolerance leave room for."""

    def __init__(self, family: Family, problem: Problem) -> None:
        self.family, self.problem = family, problem
        self.forms = {question.name: question.form for question in problem.questions}
        self.waived: list[str] = []
        self._idle: set[str] = set()
        self._first = True
        everything = [ask.name for ask in family.asks_for(problem.shape)]
        self._lecturer_chose = bool(problem.pinned or problem.tolerance or list(self.forms) != everything)
        self.harshest = ""
        self._share = 1.0
        self._mistakes = [
            (mistake, name)
            for mistake in family.mistakes.values()
            for name in family.first_parts(mistake.step, list(self.forms))
            if mistake.targeted and self.forms[name].is_numeric
        ]
        # A mistake from a part that is not asked may barely show in a later one, so it gives way first.
        self._mistakes.sort(key=lambda pair: pair[1] not in family.first_parts(pair[0].step, everything))

    def fair(self, rng: np.random.Generator) -> Candidates:
        found = _distinct(self._draw(rng))
        for rule in self.family.requirements:
            found = self._required(found, f"it needs that {rule.text}", _holds(found.work, rule))
        for rule in self.family.rules:
            found = self._filter(found, rule.text, partial(_rule_holds, rule))
        if not found.work.count:
            return found
        found = replace(found, targets=targets(found.work, self.forms))
        for name, form in self.forms.items():
            text = f"its givens leave {name} without a value"
            found = self._required(found, text, _has_value(form, found.targets[name].values))
            text = f"rounding in the working hardly moves {name}"
            found = self._filter(found, text, partial(_is_steady, name, form))
        for mistake, name in self._mistakes:
            found = self._keep_apart(found, mistake, name)
        self._first = False
        return found

    def fingerprints(self, work: Work) -> Array:
        """A number that tells each variant from any other, by the givens that its asked parts use."""
        used = [name for name in work.given if any(self.family.rests_on(part, name) for part in self.forms)]
        return _fingerprints(work, used)

    def outcomes(self, work: Work) -> list[Outcome]:
        """For each variant, how it falls on everything that the family balances."""
        balanced = [np.asarray(work.apply(formula)) for formula in self.family.balanced]
        columns = [(each.argmax(axis=0) if each.ndim > 1 else each.astype(int)).tolist() for each in balanced]
        return list(zip(*columns, strict=True)) if columns else [()] * work.count

    def _draw(self, rng: np.random.Generator) -> Work:
        pinned, given = self.problem.pinned, {}
        draw = Draw(rng, BATCH, self.problem.shape)
        for name, formula in self.family.givens.items():
            if name in pinned:
                value = np.array(floats_of(pinned[name]))[..., None]
            else:
                value = Work(self.family, self.problem.shape, given).apply(formula, draw=draw)
            if value is not None:
                value = np.asarray(value, dtype=float)
                given[name] = np.broadcast_to(value, (*value.shape[:-1], BATCH))
        return Work(self.family, self.problem.shape, given)

    def _required(self, found: Candidates, complaint: str, passed: Array) -> Candidates:
        if self._first and found.work.count and not passed.any():
            raise ExgenError(complaint)
        return found if passed.all() else found.select(np.flatnonzero(passed))

    def _filter(self, found: Candidates, text: str, test: Callable[[Candidates], Array]) -> Candidates:
        if text in self.waived or not found.work.count:
            return found
        passed = test(found)
        if passed.all():
            return found
        if self._first and self._lecturer_chose and found.times_drawn[passed].sum() < FEWEST_LEFT:
            self.waived.append(text)
            return found
        if passed.mean() < self._share:
            self._share, self.harshest = passed.mean(), text
        return found.select(np.flatnonzero(passed))

    def _keep_apart(self, found: Candidates, mistake: Mistake, name: str) -> Candidates:
        text = f"the mistake {mistake.code} shows in {name}"
        if text in self._idle or not found.work.count:
            return found
        wrong, target = rows(found.work.with_mistake(mistake)[name]), found.targets[name]
        telling = self._first and found.times_drawn.sum() >= FEWEST_LEFT
        if telling and np.allclose(wrong, rows(found.work[name]), rtol=1e-9, atol=0, equal_nan=True):
            # It cannot act in this shape: a diagonal matrix has no off-diagonals to ignore.
            self._idle.add(text)
            return found
        far = _apart(self.forms[name], target, wrong, None)
        if self.problem.tolerance:
            own = far & _apart(self.forms[name], target, wrong, self.problem.tolerance)
            at_tolerance = f"{text} at your tolerance"
            if self._first and self._unbalances(found, own):
                self.waived.append(at_tolerance)
            narrowed = self._filter(found, at_tolerance, lambda _: own)
            if at_tolerance not in self.waived:
                return narrowed
        return self._filter(found, text, lambda _: far)

    def _unbalances(self, found: Candidates, passed: Array) -> bool:
        """A wide tolerance must not leave one class as the answer on every sheet."""
        outcomes = self.outcomes(found.work)
        before, after = Counter(outcomes), Counter(compress(outcomes, passed))
        return any(after[outcome] < FEWEST_LEFT <= count for outcome, count in before.items())


def _fingerprints(work: Work, names: Iterable[str]) -> Array:
    total = np.zeros(work.count, dtype=np.uint64)
    for name in sorted(names):
        # Single precision, so that a value read back from a key counts as the one that was drawn.
        for row in (rows(work.given[name]) + 0.0).astype(np.float32).view(np.uint32):
            total = (total ^ row) * np.uint64(0x9E3779B97F4A7C15)
            total ^= total >> np.uint64(29)
    return total


def _distinct(work: Work) -> Candidates:
    _, first, copies = np.unique(_fingerprints(work, work.given), return_index=True, return_counts=True)
    order = np.argsort(first)
    return Candidates(work.select(first[order]), copies[order])


def _holds(work: Work, rule: Rule) -> Array:
    passed = np.asarray(work.apply(rule.formula))
    return rows(np.broadcast_to(passed, (*passed.shape[:-1], work.count))).all(axis=0)


def _rule_holds(rule: Rule, found: Candidates) -> Array:
    return _holds(found.work, rule)


def _has_value(form: Form, values: Array) -> Array:
    if form.kind == "choice":
        return values.any(axis=0)
    return np.isfinite(values).all(axis=0) | (form.kind in ("thresholds", "labels"))


def _is_steady(name: str, form: Form, found: Candidates) -> Array:
    target = found.targets[name]
    return target.steady & (target.values.sum(axis=0) == 1 if form.kind == "choice" else True)


def _apart(form: Form, target: Target, wrong: Array, tolerance: Tolerance | None) -> Array:
    """Whether a mistake's value stays clear of the key, even when both are rounded to two digits."""
    right, spread = target.values, target.spreads
    with np.errstate(all="ignore"):
        if tolerance:
            needed = TOLERANCES_APART * np.maximum(tolerance.absolute, tolerance.relative * np.abs(right))
        else:
            short = form.digits or SHORT_DIGITS
            coarse = unit(right, short)
            shortened = np.nan_to_num(np.abs(np.round(right / coarse) * coarse - right))
            reach = np.maximum(spread + unit(right, form.digits or ANSWER_DIGITS), shortened)
            rounding = unit(np.maximum(np.abs(right), np.abs(wrong)), short) + 2 * spread
            needed = np.maximum(TOLERANCES_APART * reach, rounding)
        far = ((np.abs(wrong - right) > needed) | (np.isfinite(wrong) != np.isfinite(right))).any(axis=0)
        return far & _out_of_proportion(right, wrong, needed) if form.kind == "function" else far


def _out_of_proportion(right: Array, wrong: Array, needed: Array) -> Array:
    ratios = wrong / np.where(right == 0, np.nan, right)
    least, most = np.fmin.reduce(ratios), np.fmax.reduce(ratios)
    stray = (right == 0) & (np.abs(wrong) > np.maximum(needed, 0.05) * most)
    return (least <= 0) | (most >= RATIOS_APART * least) | stray.any(axis=0)
