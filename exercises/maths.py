"""The mathematics that families and the solver share.

Arrays keep the textbook's axes first (class, row, column). Any further axes count variants, so
`priors[0] * means[0]` reads the same for one problem as for thousands drawn at once.
"""

import math
from itertools import combinations
from statistics import NormalDist
from typing import Any, TypeAlias

import numpy as np

from .forms import monomials

Array: TypeAlias = Any
"""A numpy array, or the scalar that one reduces to."""

TIE = 1e-11

_erfc = np.frompyfunc(math.erfc, 1, 1)
_quantile = np.frompyfunc(NormalDist().inv_cdf, 1, 1)


def dot(u: Array, v: Array) -> Array:
    return (u * v).sum(axis=0)


def times(matrix: Array, vector: Array) -> Array:
    return (matrix * vector[None]).sum(axis=1)


def quadratic_form(matrix: Array, vector: Array) -> Array:
    return dot(vector, times(matrix, vector))


def transposed(matrix: Array) -> Array:
    return matrix.swapaxes(0, 1)


def identity_like(matrix: Array) -> Array:
    size = len(matrix)
    return np.eye(size).reshape(size, size, *[1] * (matrix.ndim - 2)) + np.zeros_like(matrix)


def diagonal(matrix: Array) -> Array:
    return np.array([matrix[i, i] for i in range(len(matrix))])


def determinant(matrix: Array) -> Array:
    if len(matrix) == 1:
        return matrix[0, 0]
    if len(matrix) == 2:
        return matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]
    if len(matrix) == 3:
        return dot(matrix[0], adjugate(matrix)[:, 0])
    return np.linalg.det(np.moveaxis(matrix, (0, 1), (-2, -1)))


def adjugate(matrix: Array) -> Array:
    """By cofactors, as on paper: whole numbers stay whole, and a singular candidate raises no error."""
    size = len(matrix)
    if size == 1:
        return np.ones_like(matrix)
    if size == 2:
        return np.array([[matrix[1, 1], -matrix[0, 1]], [-matrix[1, 0], matrix[0, 0]]])
    if size > 3:
        # Cofactors would take size² determinants. A singular matrix gets zeros.
        scale = determinant(matrix)
        regular = np.moveaxis(np.where(scale == 0, identity_like(matrix), matrix), (0, 1), (-2, -1))
        return scale * np.moveaxis(np.linalg.inv(regular), (-2, -1), (0, 1))
    without = [[k for k in range(size) if k != i] for i in range(size)]
    return np.array(
        [
            [(-1) ** (i + j) * determinant(matrix[without[j]][:, without[i]]) for j in range(size)]
            for i in range(size)
        ]
    )


def inverse(matrix: Array) -> Array:
    return adjugate(matrix) / determinant(matrix)


def phi(z: Array) -> Array:
    """The standard normal distribution function."""
    return np.asarray(_erfc(-np.asarray(z) / math.sqrt(2)), dtype=float) / 2


def phi_inverse(probability: Array) -> Array:
    """The z at which `phi` has this value. NaN outside (0, 1)."""
    inside = (probability > 0) & (probability < 1)
    return np.where(inside, np.asarray(_quantile(np.where(inside, probability, 0.5)), dtype=float), np.nan)


def logistic(score: Array) -> Array:
    return np.exp(-np.logaddexp(0, -score))


def softmax(scores: Array) -> Array:
    """Posteriors from discriminants. A far query point gives no 0/0."""
    weights = np.exp(scores - scores.max(axis=0))
    return weights / weights.sum(axis=0)


def largest(scores: Array) -> Array:
    """A choice: for each option, whether it is best. Options that tie are all true."""
    best = scores.max(axis=0)
    return scores >= best - TIE * np.abs(best)


def smallest(scores: Array) -> Array:
    return largest(-scores)


def lead(scores: Array) -> Array:
    """How far the largest is ahead of the next."""
    ordered = np.sort(scores, axis=0)
    return ordered[-1] - ordered[-2]


def between(values: Array, low: float, high: float) -> Array:
    return (low <= values) & (values <= high)


def polynomial_at(coefficients: Array, x: Array) -> Array:
    """Coefficients are in the order of `forms.monomials`."""
    degree = 1 if len(coefficients) == len(x) + 1 else 2
    return sum(
        coefficient * math.prod(x[variable] for variable in term)
        for coefficient, term in zip(coefficients, monomials(len(x), degree), strict=True)
    )


def roots(coefficients: Array) -> Array:
    """Both roots of a x² + b x + c, from (a, b, c). A root that does not exist is NaN."""
    a, b, c = coefficients
    with np.errstate(all="ignore"):
        # This form does not cancel, and also serves a = 0.
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        both = np.array([q / a, c / q])
    return np.sort(np.where(np.isfinite(both), both, np.nan), axis=0)


def pairwise_roots(parabolas: Array) -> Array:
    """Where any two of the classes' discriminants (a, b, c) cross, in order, padded with NaN."""
    return np.sort(np.concatenate([roots(f - g) for f, g in combinations(parabolas, 2)]), axis=0)


def leaders(parabolas: Array, cuts: Array) -> Array:
    """The class that leads on each interval between sorted `cuts`, counted from 0, padded with NaN."""
    edge = np.full_like(cuts[:1], np.nan)
    left, right = np.concatenate([edge, cuts]), np.concatenate([cuts, edge])
    inside = np.where(np.isnan(left), right - 1, np.where(np.isnan(right), left + 1, (left + right) / 2))
    inside[0] = np.nan_to_num(inside[0])
    scores = np.array([(a * inside + b) * inside + c for a, b, c in parabolas])
    return np.where(np.isnan(inside), np.nan, scores.argmax(axis=0))


def leading_cuts(parabolas: Array) -> Array:
    """The thresholds of the rule that takes the largest discriminant, in order, padded with NaN."""
    cuts = pairwise_roots(parabolas)
    # Three discriminants may cross at one point, which is one threshold.
    repeated = np.diff(cuts, axis=0, prepend=-np.inf) <= 1e-9 * (1 + np.abs(cuts))
    cuts = np.sort(np.where(repeated, np.nan, cuts), axis=0)
    owners = leaders(parabolas, cuts)
    return np.sort(np.where(owners[1:] != owners[:-1], cuts, np.nan), axis=0)
