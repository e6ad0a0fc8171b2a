"""Conditional risks at a query point, and the action of least risk."""

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..key import Shape
from ..maths import Array, identity_like, largest, lead, smallest, softmax, times, transposed
from ..steps import posteriors as bayes

family = Family("risk", dimensions=(1, 2, 3), classes=(3, 2), covariances=("diagonal", "isotropic", "full"))
family.use(bayes.chain)
family.ask(
    Ask("posteriors", answers.probabilities, points=4),
    Ask("map_class", answers.a_class),
    Ask("risks", answers.per_action, points=4),
    Ask("decision", answers.an_action),
)


@family.given
def means(draw: Draw) -> Array:
    # Close together, or the far class's posterior would be too small to ask for.
    return draw.integers(-3, 3, draw.shape.dimension) + draw.means(reach=2)


@family.given
def covariances(draw: Draw) -> Array:
    return draw.by_difficulty(draw.shared_covariances, draw.separate_covariances, draw.separate_covariances)()


@family.given
def priors(draw: Draw) -> Array:
    return draw.priors()


@family.given
def costs(draw: Draw, shape: Shape) -> Array:
    return draw.costs(paid_diagonal=shape.difficulty != "easy")


@family.given
def reject_cost() -> None:
    """There is a reject action only where the lecturer pins its cost."""


@family.given
def x(draw: Draw, means: Array, covariances: Array) -> Array:
    return draw.among(means, covariances)


@family.step(rounded=False)
def action_costs(costs: Array, reject_cost: Array) -> Array:
    return costs if reject_cost is None else _with_reject(costs, reject_cost + 0 * costs[0])


def _with_reject(by_class: Array, reject: Array) -> Array:
    return np.concatenate([by_class, reject[None]])


@family.step
def risks(action_costs: Array, posteriors: Array) -> Array:
    return times(action_costs, posteriors)


@family.step
def decision(risks: Array) -> Array:
    return smallest(risks)


def _every_class_is_chosen_somewhere(
    means: Array, x: Array, inverses: Array, log_scales: Array, log_priors: Array, costs: Array
) -> Array:
    """Tried at the query point, at the means, and beyond each."""
    chosen = np.zeros(log_priors.shape, dtype=bool)
    for point in [x, *means, *(3 * means - 2 * means.mean(axis=0))]:
        scores = bayes.discriminants(bayes.distances(inverses, point - means), log_scales, log_priors)
        chosen |= smallest(times(costs, softmax(scores)))
    return chosen


family.rule("the means differ", lambda means: (means != np.roll(means, 1, axis=0)).any(axis=1))
family.rule("the two largest posteriors differ by 0.1 or more", lambda posteriors: lead(posteriors) >= 0.1)
family.rule("the two least risks differ by 10% or more", lambda risks: lead(-risks) >= abs(risks.min(0)) / 9)
family.rule("every class is the best decision somewhere", _every_class_is_chosen_somewhere)
family.balance(lambda decision: decision)
family.balance(lambda decision, map_class: decision.argmax(axis=0) == map_class.argmax(axis=0))


@family.mistake("costs")
def costs_transposed(costs: Array) -> Array:
    return transposed(costs)


@family.mistake("costs")
def diagonal_costs_ignored(costs: Array) -> Array:
    return costs * (1 - identity_like(costs))


@family.mistake("risks")
def risks_from_likelihoods(action_costs: Array, likelihoods: Array) -> Array:
    return times(action_costs, likelihoods)


@family.mistake("risks")
def risks_from_joints(action_costs: Array, joints: Array) -> Array:
    return times(action_costs, joints)


@family.mistake("risks")
def risks_from_priors(action_costs: Array, priors: Array) -> Array:
    return times(action_costs, priors)


@family.mistake("risks")
def row_times_own_posterior(costs: Array, posteriors: Array, risks: Array) -> Array:
    return np.concatenate([costs.sum(axis=1) * posteriors, risks[len(costs) :]])


@family.mistake("decision")
def costs_ignored(posteriors: Array, reject_cost: Array) -> Array:
    return largest(posteriors if reject_cost is None else _with_reject(posteriors, 0 * reject_cost))


@family.mistake("decision")
def largest_risk_chosen(risks: Array) -> Array:
    return largest(risks)
