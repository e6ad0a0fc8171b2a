"""Where on a line each action risks least.

A risk is Σ table[action, class] × exp(parabola[class](x)). The line is halved until bounds leave one action,
or until the risks are smooth enough that a polynomial finds their turning points. Between two turning points
lies at most one crossing, so no region is stepped over, however narrow or far out it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from numpy.polynomial import Chebyshev

from ..maths import Array
from .comparison import contenders, exponential_sum, least_risk

_NEGLIGIBLE = -45  # A term this far below the largest, in logarithms, cannot move a turning point.
_SMOOTH = 2  # An exponent that varies no more than this is matched to the last digit by `_DEGREE`.
_DEGREE = 36
_DIGITS_RESOLVED = 30


@dataclass(frozen=True)
class Partition:
    cuts: list[Decimal]
    actions: list[int]


def partition(table: Array, parabolas: Array) -> Partition:
    """`parabolas` holds (a, b, c) for each column of `table`. No two may differ by a constant alone."""
    actions = contenders(table)
    if len(actions) == 1:
        return Partition([], actions)
    narrowest = 1 / (max(abs(parabolas[:, 0])) or Decimal(1)).sqrt()
    grain = Decimal(10) ** (narrowest.adjusted() - _DIGITS_RESOLVED)
    line = _Line(table, parabolas, grain)
    # Cuts within a grain of each other are one point, where several actions meet or two only touch.
    pieces = dict(line.pieces(*_span(table[actions], parabolas), actions))
    changes = [(cut, action) for (_, before), (cut, action) in pairwise(pieces.items()) if action != before]
    first = next(iter(pieces.values()))
    return Partition([cut for cut, _ in changes], [first, *(action for _, action in changes)])


def _span(table: Array, parabolas: Array) -> tuple[Decimal, Decimal]:
    """An interval outside which the classes are so far apart that no cost makes up for it."""
    gaps = [high - low for column in table.T for low, high in pairwise(sorted(set(column)))]
    reach = (len(parabolas) * table.max() / min(gaps)).ln() + 1
    ends = [
        root
        for f, g in combinations(parabolas, 2)
        for level in (-reach, reach)
        for root in _roots(*(f - g + np.array([0, 0, level])))
    ]
    return min(ends, default=Decimal(0)) - 1, max(ends, default=Decimal(0)) + 1


def _roots(a: Decimal, b: Decimal, c: Decimal) -> list[Decimal]:
    if not a:
        return [-c / b]
    discriminant = b * b - 4 * a * c
    return [(-b + sign * discriminant.sqrt()) / (2 * a) for sign in (-1, 1)] if discriminant > 0 else []


@dataclass(frozen=True)
class _Gap:
    """One action's risk less another's on an interval, as Σ sign × exp(a t² + b t + c) for t in [-1, 1]."""

    signs: Array
    a: Array
    b: Array
    c: Array

    def extremes(self) -> tuple[Array, Array]:
        vertex = np.clip(-self.b / np.where(self.a, 2 * self.a, 1), -1, 1)
        values = np.array([(self.a * t + self.b) * t + self.c for t in (-1, vertex, 1)])
        slack = 1e-12 * (1 + abs(self.a) + abs(self.b) + abs(self.c))
        return values.min(axis=0) - slack, values.max(axis=0) + slack

    def sign(self) -> int:
        """1 or -1 where the bounds prove it for the whole interval, and otherwise 0."""
        low, high = self.extremes()
        for sign in (1, -1):
            if np.logaddexp.reduce(low[self.signs == sign]) > np.logaddexp.reduce(high[self.signs != sign]):
                return sign
        return 0

    def felt(self) -> Array:
        return self.extremes()[1] > _NEGLIGIBLE

    def is_smooth(self) -> bool:
        return bool((abs(self.a) + abs(self.b) <= _SMOOTH)[self.felt()].all())

    def turning_points(self) -> list[float]:
        signs, a, b, c = (values[self.felt(), None] for values in (self.signs, self.a, self.b, self.c))
        slope = Chebyshev.interpolate(
            lambda t: (signs * (2 * a * t + b) * np.exp((a * t + b) * t + c)).sum(axis=0), _DEGREE
        )
        roots = slope.trim(1e-14 * np.abs(slope.coef).max()).roots()
        return sorted(float(root.real) for root in roots if abs(root.real) < 1 and abs(root.imag) < 1e-3)


class _Line:
    def __init__(self, table: Array, parabolas: Array, grain: Decimal) -> None:
        self.table, self.parabolas, self.grain = table, parabolas, grain
        self.log = cache(Decimal.ln)

    def scores(self, x: Decimal) -> Array:
        return self.parabolas @ np.array([x * x, x, 1])

    def pieces(self, low: Decimal, high: Decimal, actions: list[int]) -> Iterator[tuple[Decimal, int]]:
        """The start of each stretch of the interval, with the best of `actions` there."""
        middle, half = (low + high) / 2, (high - low) / 2
        a, b, _ = self.parabolas.T
        local = np.array([a * half * half, (2 * a * middle + b) * half, self.scores(middle)]).T
        gaps: dict[tuple[int, int], _Gap] = {}
        beaten = set()
        # The action that best suits the leading class goes first, since it tends to rule out the rest.
        leader = local[:, 2].argmax()
        for one, other in combinations(sorted(actions, key=lambda action: self.table[action, leader]), 2):
            if one not in beaten and other not in beaten:
                gaps[one, other] = self.gap(self.table[one] - self.table[other], local)
                if sign := gaps[one, other].sign():
                    beaten.add(one if sign > 0 else other)
        actions = [action for action in actions if action not in beaten]
        gaps = {pair: gap for pair, gap in gaps.items() if beaten.isdisjoint(pair)}
        if not all(gap.is_smooth() for gap in gaps.values()):
            yield from self.pieces(low, middle, actions)
            yield from self.pieces(middle, high, actions)
            return
        cuts = [low, high]
        for (one, other), gap in gaps.items():
            stops = [low, *(middle + half * Decimal(t) for t in gap.turning_points()), high]
            cuts += self.crossings(self.table[one] - self.table[other], stops)
        for start, end in pairwise(sorted({round(cut / self.grain) * self.grain for cut in cuts})):
            # Off centre, because symmetry puts the points where two risks touch at the centre.
            yield (
                start,
                least_risk(self.table, self.scores(start + (end - start) / Decimal(5).sqrt()), actions),
            )

    def gap(self, weights: Array, local: Array) -> _Gap:
        terms = np.flatnonzero(weights)
        exponents = local[terms]
        exponents[:, 2] += [self.log(abs(weight)) for weight in weights[terms]]
        relative = (exponents - exponents[exponents[:, 2].argmax()]).astype(float)
        return _Gap(np.where(weights[terms] > 0, 1, -1), *relative.T)

    def crossings(self, weights: Array, stops: list[Decimal]) -> list[Decimal]:
        """Where Σ weight × exp(parabola) changes sign, given that it does so at most once between stops."""
        terms = np.flatnonzero(weights)
        if len(terms) == 2:
            f, g = (self.parabolas[j] + np.array([0, 0, self.log(abs(weights[j]))]) for j in terms)
            return [root for root in _roots(*(f - g)) if stops[0] < root < stops[-1]]
        signs = [(stop, exponential_sum(self.scores(stop))(weights) > 0) for stop in stops]
        return [
            self.root(weights if rising else -weights, low, high)
            for (low, was), (high, rising) in pairwise(signs)
            if was != rising
        ]

    def root(self, weights: Array, low: Decimal, high: Decimal) -> Decimal:
        """Newton's method on a rising sum, halving the bracket wherever that would be quicker."""
        a, b, _ = self.parabolas.T
        x, step = (low + high) / 2, high - low
        while abs(step) > self.grain / 10**6:
            scores = self.scores(x)
            terms = np.flatnonzero(weights)
            top = terms[scores[terms].argmax()]
            values = weights[terms] * np.exp(scores[terms] - scores[top])
            value, slope = values.sum(), values @ (2 * (a - a[top]) * x + b - b[top])[terms]
            low, high = (low, x) if value > 0 else (x, high)
            quick = abs(2 * value) < abs(step * slope) and low <= x - value / slope <= high
            step = value / slope if quick else x - (low + high) / 2
            x -= step
        return x
