"""Which action risks least, when a risk is a sum of cost × weight × exp(score) over the classes.

The costs, weights and scores are algebraic numbers. By the Lindemann-Weierstrass theorem two such sums are
equal only if they agree score by score, so a tie is a pair of equal rows once equal scores are pooled.
"""

from collections.abc import Callable, Hashable, Sequence
from decimal import Context, Decimal
from functools import cache

import numpy as np

from ..maths import Array
from .solution import Action

# Far more digits than a given has, and far fewer than are computed.
_AGREED = Context(prec=120)


def groups_of(keys: Sequence[Hashable]) -> list[list[int]]:
    """The positions that share each key."""
    groups: dict[Hashable, list[int]] = {}
    for position, key in enumerate(keys):
        groups.setdefault(key, []).append(position)
    return list(groups.values())


def regrets(costs: Array, weights: Array, groups: list[list[int]]) -> Array:
    """For each action and group of classes, the weighted cost beyond that of the group's best action."""
    weighted = (costs - costs.min(axis=0)) * weights
    pooled = np.array([[_AGREED.plus(row[group].sum()) for group in groups] for row in weighted])
    return pooled - pooled.min(axis=0)


def contenders(table: Array) -> list[int]:
    """The actions that no other beats everywhere. The first of identical rows stands for them all."""
    distinct = [group[0] for group in groups_of([tuple(row) for row in table])]
    return [a for a in distinct if not any(b != a and (table[b] <= table[a]).all() for b in distinct)]


def exponential_sum(scores: Array) -> Callable[[Array], Decimal]:
    """A function from weights to a positive multiple of Σ weight × exp(score), which never underflows."""
    exp = cache(Decimal.exp)

    def total(weights: Array) -> Decimal:
        terms = np.flatnonzero(weights)
        top = max(scores[terms], default=0)
        return sum((weights[term] * exp(scores[term] - top) for term in terms), Decimal(0))

    return total


def least_risk(table: Array, scores: Array, among: Sequence[int]) -> int:
    """The first of the best actions."""
    excess = exponential_sum(scores)
    best = among[0]
    for action in among[1:]:
        if excess(table[action] - table[best]) < 0:
            best = action
    return best


def action_named(row: int, classes: int) -> Action:
    return row + 1 if row < classes else "reject"
