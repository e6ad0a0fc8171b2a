"""The MAP rule and the least-risk rule over all x: their regions, errors and overall risks."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from ..maths import Array
from ..progress import Progress
from .comparison import action_named, groups_of, regrets
from .confusion import Confusion, confusion_of, parabolas_of, tails_of_log_ratio, tails_of_x
from .problem import Gaussian, Problem, zero_one_costs
from .query import numbers
from .regions import Partition, partition
from .solution import Regions

SAMPLED_ACCURACY = 1e-4
_STANDARD_ERRORS = 4
_LEAST_WORK = 3e9
"""Work is counted in arithmetic operations and not in seconds, so that every run stops at the same point."""
_MOST_WORK = 2e12
_FINEST = 1e-13

# Two classes, as functions of the logarithm of their ratio.
_LOG_RATIO = np.array([[0, 1, 0], [0, 0, 0]], dtype=object) * Decimal(1)


def log_odds_rule(problem: Problem) -> Regions:
    """The least-risk rule for two classes, as intervals of g1 - g2."""
    return _regions(partition(regrets(problem.costs, 1, [[0], [1]]), _LOG_RATIO), problem.costs)


def performance(problem: Problem, progress: Progress) -> dict[str, Any]:
    # No x tells identical classes apart, so they act as one.
    groups = groups_of([gaussian.parameters for gaussian in problem.gaussians])
    gaussians = [problem.gaussians[group[0]] for group in groups]
    costs = [zero_one_costs(len(problem.priors)), problem.costs]
    tables = [regrets(matrix, problem.priors, groups) for matrix in costs]
    if np.array_equal(*tables):
        del tables[1]
    found: dict[str, Any] = {"method": "closed form"}
    if len(gaussians[0].mean) == 1:
        rules = [partition(table, parabolas_of(gaussians)) for table in tables]
        tails = [tails_of_x(gaussian) for gaussian in gaussians]
        found["map_regions"] = _regions(rules[0], costs[0])
        found["min_risk_regions"] = _regions(rules[-1], costs[1])
    elif len(gaussians) == 1:
        rules = [Partition([], [int(table.argmin())]) for table in tables]
        tails = [tails_of_x(gaussians[0])]
    elif len(gaussians) == 2:
        rules = [partition(table, _LOG_RATIO) for table in tables]
        tails = tails_of_log_ratio(*gaussians)
        if (gaussians[0].covariance != gaussians[1].covariance).any():
            found["method"] = "quadrature"
    else:
        return _sampled(problem, groups, gaussians, tables, progress) | {"method": "sampling"}
    confusions = [confusion_of(rule, len(table), tails) for rule, table in zip(rules, tables, strict=True)]
    return found | _figures(problem, groups, confusions)


def _sampled(
    problem: Problem,
    groups: list[list[int]],
    gaussians: Sequence[Gaussian],
    tables: Sequence[Array],
    progress: Progress,
) -> dict[str, Any]:
    from threadpoolctl import threadpool_limits

    from .sampling import sampled_confusions

    estimates = sampled_confusions(gaussians, tables, progress)
    # The products are small: more threads gain nothing, and on a busy machine they treble the time.
    with threadpool_limits(1):
        while True:
            confusions, work = next(estimates)
            figures = _figures(problem, groups, confusions)
            errors = (figures["accuracy"][name] for name in ("p_error", "bayes_risk"))
            if work > _LEAST_WORK and not any(_worth_doubling(error, work) for error in errors):
                return figures


def _worth_doubling(error: float, work: float) -> bool:
    """Large costs can put the target out of reach. That is plain early on: errors fall no faster than 1/n."""
    within_reach = work < _MOST_WORK / 16 or error * work < SAMPLED_ACCURACY * 2 * _MOST_WORK
    return error > SAMPLED_ACCURACY and work < _MOST_WORK and within_reach


def _regions(rule: Partition, costs: Array) -> Regions:
    actions, classes = costs.shape
    return Regions(
        thresholds=numbers(rule.cuts),
        labels=tuple(action_named(row, classes) for row in rule.actions),
        empty=tuple(action_named(row, classes) for row in range(actions) if row not in rule.actions),
    )


def _figures(problem: Problem, groups: list[list[int]], confusions: list[Confusion]) -> dict[str, Any]:
    """`confusions` has the MAP rule first and the least-risk rule last, with a column for each group."""
    priors, costs = problem.priors.astype(float), problem.costs.astype(float)
    classes = len(priors)
    columns = [next(n for n, group in enumerate(groups) if k in group) for k in range(classes)]
    likeliest, safest = (
        Confusion(c.estimates[..., columns], c.slack[columns], c.doubt[columns])
        for c in (confusions[0], confusions[-1])
    )
    right = np.eye(len(costs), classes)
    rejected = np.arange(len(costs))[:, None] >= np.full(classes, classes)
    wrong = 1 - right - rejected
    found = {
        "confusion": _entries(likeliest),
        "class_errors": _estimate((likeliest.estimates * wrong[:classes]).sum(axis=1), _unsure(likeliest)),
        "p_error": _expected(likeliest, priors * wrong[:classes], minimised=True),
        "p_correct": _expected(likeliest, priors * right[:classes], minimised=True),
        "map_risk": _expected(likeliest, priors * costs[:classes], minimised=len(confusions) == 1),
        "min_risk_confusion": _entries(safest),
        "min_risk_p_error": _expected(safest, priors * wrong),
        "bayes_risk": _expected(safest, priors * costs, minimised=True),
    }
    if rejected.any():
        found["p_reject"] = _expected(safest, priors * rejected)
    values = {name: _frozen(value.tolist()) for name, (value, _) in found.items()}
    return values | {"accuracy": {name: _rounded_up(error) for name, (_, error) in found.items()}}


def _unsure(confusion: Confusion) -> float:
    return (confusion.slack + confusion.doubt).max()


def _entries(confusion: Confusion) -> tuple[Array, float]:
    return _estimate(confusion.estimates, _unsure(confusion))


def _expected(confusion: Confusion, losses: Array, minimised: bool = False) -> tuple[Array, float]:
    """The mean loss. Where it is the one that the rule minimises, a doubtful choice makes no difference."""
    used = losses[confusion.estimates.any(axis=(0, 2))]
    floor = _FINEST * abs(used).max(axis=0).sum()
    # Under the rule that minimises it, an action that was never seen can only be one that loses less.
    stakes = (used if minimised else losses).max(axis=0) - losses.min(axis=0)
    misplaced = stakes * confusion.slack
    # Unseen points are one rare event, whereas errors of quadrature add up.
    slack = misplaced.max() if len(confusion.estimates) > 1 else misplaced.sum()
    doubt = 0 if minimised else stakes @ confusion.doubt
    return _estimate((confusion.estimates * losses).sum(axis=(1, 2)), slack + doubt + floor)


def _estimate(replicates: Array, slack: float) -> tuple[Array, float]:
    scatter = replicates.std(axis=0, ddof=1).max() / math.sqrt(len(replicates)) if len(replicates) > 1 else 0
    return replicates.mean(axis=0), max(_STANDARD_ERRORS * scatter + slack, _FINEST)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _rounded_up(error: float) -> float:
    """To one significant digit."""
    exponent = math.floor(math.log10(error))
    return float(f"{math.ceil(error / 10.0**exponent - 1e-9)}e{exponent}")
