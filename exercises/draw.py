"""Hand-sized random givens, many variants at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import TypeVar

import numpy as np

from .key import Covariance, Difficulty, Shape
from .maths import Array

T = TypeVar("T")


@dataclass(frozen=True)
class Draw:
    """Each method gives an array whose last axis counts the `count` variants."""

    rng: np.random.Generator
    count: int
    shape: Shape

    def by_difficulty(self, easy: T, standard: T, hard: T) -> T:
        return {"easy": easy, "standard": standard, "hard": hard}[self.shape.difficulty]

    def pick(self, options: Sequence[Array], *axes: int) -> Array:
        """One of the options (numbers, vectors or matrices) for each place along `axes`."""
        table = np.asarray(options, dtype=float)
        picked = table[self.rng.integers(len(table), size=(*axes, self.count))]
        return np.ascontiguousarray(np.moveaxis(picked, len(axes), -1))

    def integers(self, low: int, high: int, *axes: int) -> Array:
        """From `low` to `high`, both included."""
        return self.rng.integers(low, high + 1, size=(*axes, self.count)).astype(float)

    def means(self, reach: int | None = None) -> Array:
        """Whole numbers up to `reach` in size. On a line they differ, and rise with the class number."""
        classes, dimension = self.shape.classes, self.shape.dimension
        if dimension > 1:
            reach = reach or self.by_difficulty(3, 4, 5)
            return self.integers(-reach, reach, classes, dimension)
        reach = max(reach or 5, classes // 2)
        shuffled = self.rng.random((2 * reach + 1, 1, self.count)).argsort(axis=0)
        return np.sort(shuffled[:classes], axis=0) - float(reach)

    def priors(self) -> Array:
        """All different, with a small common denominator."""
        return self.pick(_priors(self.shape.classes, self.shape.difficulty))

    def covariance(self) -> Array:
        shape = self.shape
        return self.pick(_covariances(shape.dimension, shape.covariance, shape.difficulty))

    def shared_covariances(self) -> Array:
        return np.array([self.covariance()] * self.shape.classes)

    def separate_covariances(self) -> Array:
        return np.array([self.covariance() for _ in range(self.shape.classes)])

    def costs(self, paid_diagonal: bool = False) -> Array:
        """Whole numbers; a row is a decision. In a story, missing a later class costs more."""
        classes = self.shape.classes
        costs = self.integers(1, self.by_difficulty(6, 9, 12), classes, classes)
        if self.shape.story:
            upper = np.triu(np.ones((classes, classes), dtype=bool))[..., None]
            mirrored = costs.swapaxes(0, 1)
            costs = np.where(upper, np.maximum(costs, mirrored) + 1, np.minimum(costs, mirrored))
        index = np.arange(classes)
        costs[index, index] = 0
        if paid_diagonal:
            # Adding to a whole column keeps the right decision the cheapest for that class.
            column = classes - 1 if self.shape.story else self.integers(0, classes - 1)
            costs += (index[:, None] == column)[None] * self.integers(1, 2)
        return costs

    def near(self, centre: Array, reach: float = 2) -> Array:
        """A point within `reach` of the centre: whole numbers if easy in the plane, otherwise halves."""
        grid = 1 if self.shape.difficulty == "easy" and len(centre) > 1 else 2
        steps = int(reach * grid)
        return (np.round(centre * grid) + self.integers(-steps, steps, len(centre))) / grid + 0.0

    def among(self, means: Array, covariances: Array) -> Array:
        """A query point near the middle of two classes, where the decision is in doubt."""
        first = self.rng.integers(len(means) - 1, size=(1, 1, self.count))
        middle = (np.take_along_axis(means, first, 0) + np.take_along_axis(means, first + 1, 0))[0] / 2
        return self.near(middle, min(1000, max(1.0, 1.5 * math.sqrt(np.median(covariances[:, 0, 0])))))


@cache
def _priors(classes: int, difficulty: Difficulty) -> Array:
    if classes == 2:
        totals = {"easy": (3, 4, 5, 10), "standard": (3, 4, 5, 6, 8, 10), "hard": (7, 8, 9, 12, 20)}[
            difficulty
        ]
    elif classes == 3:
        totals = {"easy": (6, 10), "standard": (6, 8, 10, 20), "hard": (7, 9, 12, 15)}[difficulty]
    else:
        rng = np.random.default_rng(0)
        shares = np.array([rng.permutation(classes) + 1 for _ in range(200)])
        return shares / shares.sum(axis=1, keepdims=True)
    found = {
        tuple(share / total for share in shares)
        for total in totals
        for shares in product(range(math.ceil(total / 10), total), repeat=classes)
        if sum(shares) == total and len(set(shares)) == classes
    }
    return np.array(sorted(found))


@cache
def _covariances(dimension: int, form: Covariance, difficulty: Difficulty) -> Array:
    """Easy and standard ones have an inverse in short decimals; hard ones need fractions."""
    variances = {
        "easy": (1 / 4, 1 / 2, 2, 4),
        "standard": (1 / 4, 1 / 2, 2, 4, 5),
        "hard": (1 / 3, 3 / 4, 3 / 2, 3, 6),
    }[difficulty]
    if dimension == 1 or form == "isotropic" or dimension > 3:
        return np.array([variance * np.eye(dimension) for variance in variances])
    if form == "diagonal":
        diagonals = product((1, *variances), repeat=dimension)
        found = [
            d for d in diagonals if len(set(d)) > 1 and 1 / 4 <= math.prod(d) <= 16 and math.prod(d) != 1
        ]
        return np.array([np.diag(d) for d in found], dtype=float)
    determinants = {"easy": (2, 4, 5), "standard": (2, 4, 5, 8, 10), "hard": (3, 6, 7, 9, 11, 12)}[difficulty]
    above = np.triu_indices(dimension, 1)
    most, reach = (7, 4) if dimension == 2 else (4, 1)
    ranges = [range(1, most + 1)] * dimension + [range(-reach, reach + 1)] * len(above[0])
    entries = np.array(list(product(*ranges)), dtype=float)
    matrices = entries[:, :dimension, None] * np.eye(dimension)
    matrices[:, above[0], above[1]] = matrices[:, above[1], above[0]] = entries[:, dimension:]
    correlations = entries[:, dimension:] / np.sqrt(entries[:, above[0]] * entries[:, above[1]])
    return matrices[
        np.isin(np.round(np.linalg.det(matrices)), determinants)
        & (np.abs(correlations) <= 0.8).all(axis=1)
        & (np.count_nonzero(correlations, axis=1) == dimension - 1)
    ]
