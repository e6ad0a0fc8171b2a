"""A whole problem, in decimals long enough that no allowed input cancels away."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from typing import Any

import numpy as np

from ..errors import ExgenError
from ..exact import Exact, evaluate
from ..maths import Array
from ..model import Given, check_given, one_covariance_a_class

WORKING = Context(prec=200, Emin=MIN_EMIN, Emax=MAX_EMAX)
"""The context that the solver computes in. Arrays of decimals have dtype object."""

# Dropping the last digits makes sqrt(2) and 2/sqrt(2) one number.
_GIVEN = Context(prec=190)


@dataclass(frozen=True)
class Gaussian:
    mean: Array
    covariance: Array
    colouring: Array
    """Lower triangular: x = mean + colouring @ z for a standard normal z."""
    whitening: Array
    """The inverse of `colouring`."""
    log_volume: Decimal
    """Half the logarithm of the covariance's determinant."""

    @property
    def parameters(self) -> tuple[Decimal, ...]:
        return (*self.mean, *self.covariance.flat)


@dataclass(frozen=True)
class Problem:
    given: Given
    priors: Array
    costs: Array
    """A row for each class, and then one for rejecting if that is allowed."""
    gaussians: tuple[Gaussian, ...]
    """Empty where the likelihoods are given."""


def complete_given(raw: Mapping[str, Any]) -> Given:
    given = check_given({name: value for name, value in raw.items() if value is not None})
    _check_complete(given)
    return one_covariance_a_class(given, len(given["priors"]))


def problem_of(given: Given) -> Problem:
    classes = len(given["priors"])
    priors = decimals(given["priors"])
    costs = decimals(given["costs"]) if "costs" in given else zero_one_costs(classes)
    if "reject_cost" in given:
        costs = np.vstack([costs, decimals([given["reject_cost"]] * classes)])
    gaussians = map(_gaussian, given.get("means", ()), given.get("covariances", ()))
    return Problem(given, priors / priors.sum(), costs, tuple(gaussians))


def decimals(exact: Exact) -> Array:
    if isinstance(exact, str):
        value = evaluate(exact, lambda ratio: Decimal(ratio.numerator) / ratio.denominator, Decimal.sqrt)
        return _GIVEN.plus(value)
    return np.array([decimals(entry) for entry in exact], dtype=object)


def zero_one_costs(classes: int) -> Array:
    return Decimal(1) - np.eye(classes, dtype=int).astype(object)


def _check_complete(given: Given) -> None:
    if "likelihoods" in given:
        for name in ("means", "covariance", "covariances", "x"):
            if name in given:
                raise ExgenError(f"{name}: give either likelihoods or Gaussian classes with x, not both")
    elif "means" not in given:
        raise ExgenError("means: missing; give one mean a class, or give likelihoods instead")
    elif "covariance" not in given and "covariances" not in given:
        raise ExgenError("covariance: missing; give covariance (shared) or covariances (one a class)")
    if "priors" not in given:
        raise ExgenError('priors: missing; give one a class, such as ["1/2", "1/2"]')


def _gaussian(mean: Exact, covariance: Exact) -> Gaussian:
    matrix = decimals(covariance)
    matrix = (matrix + matrix.T) / 2  # Computed floats may be a last digit out.
    colouring, whitening = matrix * 0, matrix * 0
    for i in range(len(matrix)):
        column = matrix[i:, i] - colouring[i:, :i] @ colouring[i, :i]
        colouring[i:, i] = column / column[0].sqrt()
        whitening[i, :i] = -(colouring[i, :i] @ whitening[:i, :i]) / colouring[i, i]
        whitening[i, i] = 1 / colouring[i, i]
    return Gaussian(decimals(mean), matrix, colouring, whitening, colouring.diagonal().prod().ln())
