"""How often a rule takes each action under each class, where one variable decides it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from ..maths import Array, phi
from .problem import Gaussian
from .quadratic_form import log_ratio, tails
from .regions import Partition

Tails: TypeAlias = Callable[[Decimal], tuple[float, float, float]]
"""The probabilities below and above a cut, and their error."""


@dataclass(frozen=True)
class Confusion:
    """P(action | class), with an action a row."""

    estimates: Array
    """One matrix, or the independent replicates of a sampled one."""
    slack: Array
    """For each class, the most probability that may lie in the wrong row, beyond the replicates' scatter."""
    doubt: Array
    """For each class, the probability of landing where floats could not tell which action is best."""


def parabolas_of(gaussians: Sequence[Gaussian]) -> Array:
    """The log densities of classes on a line, less their common constant."""
    rows = [(c.mean[0], c.covariance[0, 0], c.log_volume) for c in gaussians]
    return np.array([[-1 / (2 * v), m / v, -m * m / (2 * v) - log_volume] for m, v, log_volume in rows])


def tails_of_x(gaussian: Gaussian) -> Tails:
    def at(cut: Decimal) -> tuple[float, float, float]:
        z = float((cut - gaussian.mean[0]) * gaussian.whitening[0, 0])
        return float(phi(z)), float(phi(-z)), 0.0

    return at


def tails_of_log_ratio(first: Gaussian, second: Gaussian) -> list[Tails]:
    """Of ln p(x | first) - ln p(x | second), under each of the two classes."""
    negated, direct = log_ratio(second, first), log_ratio(first, second)

    def under_first(cut: Decimal) -> tuple[float, float, float]:
        above, below, error = tails(negated, -cut)
        return below, above, error

    return [cache(under_first), cache(lambda cut: tails(direct, cut))]


def confusion_of(rule: Partition, actions: int, classes: Sequence[Tails]) -> Confusion:
    matrix, slack = np.zeros((actions, len(classes))), np.zeros(len(classes))
    for column, tails_at in enumerate(classes):
        edges = [(0.0, 1.0, 0.0), *map(tails_at, rule.cuts), (1.0, 0.0, 0.0)]
        for action, (left, right) in zip(rule.actions, pairwise(edges), strict=True):
            # Subtract the smaller tails, so that a tiny probability keeps its digits.
            share = right[0] - left[0] if right[0] < left[1] else left[1] - right[1]
            matrix[action, column] += max(share, 0.0)
            slack[column] += right[2]
    return Confusion(matrix[None], slack, np.zeros(len(classes)))
