"""Posteriors, conditional risks and decisions at one observation."""

import math
from collections.abc import Hashable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from ..maths import Array
from .comparison import action_named, groups_of, least_risk, regrets
from .problem import Problem, decimals, zero_one_costs
from .solution import Numbers


def from_likelihoods(problem: Problem) -> dict[str, Any]:
    likelihoods = decimals(problem.given["likelihoods"])
    return _decide(problem, likelihoods, likelihoods * 0, [0] * len(likelihoods))


def at_point(problem: Problem, exact_distances: list[str], shared: bool) -> dict[str, Any]:
    x = decimals(problem.given["x"])
    distances = np.array([((c.whitening @ (x - c.mean)) ** 2).sum() for c in problem.gaussians])
    log_volumes = np.array([c.log_volume for c in problem.gaussians])
    log_priors = np.array([prior.ln() for prior in problem.priors])
    peaks = np.exp(-log_volumes) / Decimal(math.tau).sqrt() ** len(x)
    return _decide(problem, peaks, -distances / 2, exact_distances) | {
        "mahalanobis_sq": numbers(distances),
        "exact_mahalanobis_sq": exact_distances,
        "discriminant_values": numbers(log_priors - distances / 2 - (0 if shared else log_volumes)),
    }


def numbers(values: Array) -> Numbers:
    return tuple(float(value) + 0.0 for value in values)


def _decide(problem: Problem, factors: Array, scores: Array, keys: Sequence[Hashable]) -> dict[str, Any]:
    """A likelihood is factor × exp(score), and two scores are equal exactly when their keys are."""
    classes = len(factors)
    groups = groups_of(keys)
    weights = problem.priors * factors

    def best_actions(costs: Array) -> list[Any]:
        table = regrets(costs, weights, groups)
        best = least_risk(table, scores[[group[0] for group in groups]], range(len(table)))
        return [action_named(row, classes) for row in np.flatnonzero((table == table[best]).all(1)).tolist()]

    likelihoods = factors * np.exp(scores)
    posteriors = weights * np.exp(scores - scores.max())
    posteriors /= posteriors.sum()
    likeliest, safest = best_actions(zero_one_costs(classes)), best_actions(problem.costs)
    return {
        "likelihoods": numbers(likelihoods),
        "joint": numbers(problem.priors * likelihoods),
        "evidence": float(problem.priors @ likelihoods),
        "posteriors": numbers(posteriors),
        "map_class": likeliest[0],
        "map_ties": tuple(likeliest) if likeliest[1:] else (),
        "conditional_risks": numbers(problem.costs @ posteriors),
        "min_risk_action": safest[0],
        "min_risk_ties": tuple(safest) if safest[1:] else (),
    }
