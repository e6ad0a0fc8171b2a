"""Chow's rule: decide the most probable class, unless its posterior is so low that rejecting is cheaper."""

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..key import Shape
from ..maths import TIE, Array, between, identity_like, largest, lead, phi, softmax, times
from ..steps import line, quadratic_formula
from ..steps import posteriors as bayes

REJECTED = 2


def _two_classes(shape: Shape) -> bool:
    """With more, the ends of the reject region solve no equation that can be worked by hand."""
    return shape.classes == 2


family = Family("reject", classes=(2, 3))
family.use(line.chain, quadratic_formula.chain, bayes.chain)
del family.mistakes["hidden_crossing_kept"], family.mistakes["likelihood_decides"]
family.ask(
    Ask("posteriors", answers.probabilities, points=3),
    Ask("posterior_cut", answers.probability, points=2),
    Ask("decision", answers.a_class_or_reject, also_from="posteriors"),
    Ask("reject_interval", answers.reject_interval, points=2, when=_two_classes),
    Ask("reject_rate", answers.probability_of("reject"), when=_two_classes),
    Ask("error_rate", answers.probability_of("error"), when=_two_classes),
    Ask("risks", answers.per_class_and_reject, points=4, when=lambda shape: not _two_classes(shape)),
)
family.require(
    "every error has one positive cost and right decisions have none (the family risk takes any costs)",
    lambda costs, error_cost: (costs == error_cost * (1 - identity_like(costs))) & (error_cost > 0),
)
family.require("the reject cost is greater than 0", lambda reject_cost: reject_cost > 0)
family.require(
    "the classes' densities are not all the same",
    lambda centres, variances: ((centres != centres[0]) | (variances != variances[0])).any(axis=0),
)


@family.given
def means(draw: Draw) -> Array:
    return draw.integers(-3, 3) + draw.means(reach=2)


@family.given
def covariances(draw: Draw, shape: Shape) -> Array:
    # With one variance, a middle class that is ever sure enough leaves the far class no posterior to ask for.
    if shape.classes > 2:
        return draw.separate_covariances()
    if shape.difficulty == "hard":
        return draw.pick([[[v]] for v in (1 / 4, 1 / 2, 1, 2, 9 / 4, 4, 9)], 2)
    variances = [1 / 4, 9 / 4, 4] if shape.difficulty == "easy" else [1 / 2, 3 / 2, 2, 9 / 4, 3, 4, 5]
    return np.array([[[draw.pick(variances)]]] * 2)


@family.given
def priors(draw: Draw) -> Array:
    return draw.priors()


@family.given
def costs(draw: Draw, shape: Shape) -> Array:
    error_costs = draw.by_difficulty((4, 5, 10, 20), (5, 6, 8, 10, 12, 15, 20), (7, 9, 11, 12, 15, 18))
    return (1 - np.eye(shape.classes))[..., None] * draw.pick(error_costs)


@family.given
def reject_cost(draw: Draw, shape: Shape, costs: Array) -> Array:
    """Low enough for some x to be rejected: a whole number, unless a pinned error cost is too small."""
    share = (draw.integers(2, 9) if _two_classes(shape) else draw.integers(4, 10)) / 20
    return np.where(costs[0, 1] >= 4, np.ceil(share * costs[0, 1] - 0.5).clip(1), share * costs[0, 1])


@family.given
def x(draw: Draw, means: Array, covariances: Array) -> Array:
    return draw.near(draw.among(means, covariances), 1)


@family.step(rounded=False)
def error_cost(costs: Array) -> Array:
    return costs[0, 1]


@family.step
def cost_ratio(reject_cost: Array, error_cost: Array) -> Array:
    return reject_cost / error_cost


@family.step
def posterior_cut(cost_ratio: Array) -> Array:
    return 1 - cost_ratio


@family.step
def decision(posteriors: Array, posterior_cut: Array) -> Array:
    return largest(np.concatenate([posteriors, posterior_cut[None]]))


@family.step
def class_risks(costs: Array, posteriors: Array, error_cost: Array) -> Array:
    # Adding the others keeps the digits of a tiny risk, but a student's posteriors may not add up to 1.
    adds_up = abs(posteriors.sum(axis=0) - 1) < 1e-12
    return np.where(adds_up, times(costs, posteriors), error_cost * (1 - posteriors))


@family.step(rounded=False)
def risks(class_risks: Array, reject_cost: Array) -> Array:
    return np.concatenate([class_risks, reject_cost[None]])


@family.step(rounded=False)
def precisions(inverses: Array) -> Array:
    """From the step that the posteriors use, so that one slip in a density runs through both."""
    return inverses[:, 0, 0]


@family.step(rounded=False)
def log_odds(parabolas: Array) -> Array:
    """g1 - g2."""
    return parabolas[0] - parabolas[1]


@family.step(rounded=False)
def can_reject(reject_cost: Array, error_cost: Array, shape: Shape) -> Array:
    return reject_cost / error_cost < 1 - 1 / shape.classes - TIE


@family.step
def cut_odds(posterior_cut: Array) -> Array:
    return posterior_cut / (1 - posterior_cut)


@family.step
def margin(cut_odds: Array, cost_ratio: Array, can_reject: Array) -> Array:
    """How far from 0 the log odds must be for a decision.

    A student's wrong cut never makes the interval empty: below 1/2 it is put into the formula as it is, and
    where that gives no margin at all, the right one stands in.
    """
    own = abs(np.log(cut_odds))
    return np.where(can_reject, np.where(np.isfinite(own) & (own > 0), own, np.log(1 / cost_ratio - 1)), -1)


@family.step(rounded=False)
def contenders(log_odds: Array, margin: Array) -> Array:
    """The largest of g, -g and the margin says whether to decide the first class, the second, or reject."""
    return np.array([log_odds, -log_odds, [0 * margin, 0 * margin, margin]])


@family.step(rounded=False)
def reject_interval(cuts: Array, can_reject: Array) -> Array:
    return np.where(can_reject, cuts, np.nan)


@family.step(rounded=False)
def thresholds(reject_interval: Array, cuts: Array, can_reject: Array) -> Array:
    """A rule that never rejects still has the MAP thresholds."""
    return np.where(can_reject, reject_interval, cuts)


@family.step(rounded=False)
def labels(owners: Array) -> Array:
    return owners


@family.step
def class_rates(below: Array, labels: Array) -> Array:
    """For each true class (column), the chance of a rejection and the chance of an error."""
    rejected = line.confusion_of(below, np.where(labels == REJECTED, 0, np.nan))[0]
    decided = line.confusion_of(below, labels)
    return np.array([rejected, (decided * (1 - identity_like(decided))).sum(axis=0)])


@family.step(rounded=False)
def rates(class_rates: Array, priors: Array) -> Array:
    return times(class_rates, priors)


@family.step
def reject_rate(rates: Array) -> Array:
    return rates[0]


@family.step
def error_rate(rates: Array) -> Array:
    return rates[1]


def _every_class_is_decided_somewhere(parabolas: Array, centres: Array, posterior_cut: Array) -> Array:
    """Tried at the means and beyond each."""
    points = np.concatenate([centres, 3 * centres - 2 * centres.mean(axis=0)])
    scores = np.array([(a * points + b) * points + c for a, b, c in parabolas])
    return (softmax(scores) > posterior_cut).any(axis=1)


def _usual_count(cuts: Array, shape: Shape) -> Array:
    """With unequal variances there is a reject interval on each side of the narrow class."""
    count = np.isfinite(cuts).sum(axis=0)
    return (count == (4 if shape.difficulty == "hard" else 2)) | (shape.classes > 2)


def _scale_of_z_shows(
    z_scores: Array, deviations: Array, labels: Array, priors: Array, reject_rate: Array, shape: Shape
) -> Array:
    """By more than the usual margin, since ends that are given to two digits move the rate a long way."""
    wrong = rates(class_rates(phi(line.z_over_variance(z_scores, deviations)), labels), priors)[0]
    return (abs(wrong - reject_rate) >= 0.05) | (shape.classes > 2)


family.rule("some x is rejected", lambda can_reject: can_reject)
family.rule("the two largest posteriors differ by 0.1 or more", lambda posteriors: lead(posteriors) >= 0.1)
family.rule("the two least risks differ by 10% or more", lambda risks: lead(-risks) >= risks.min(axis=0) / 9)
family.rule(
    "the largest posterior is 0.02 or more from the cut",
    lambda posteriors, posterior_cut: abs(posteriors.max(axis=0) - posterior_cut) >= 0.02,
)
family.rule("every class is decided somewhere", _every_class_is_decided_somewhere)
family.rule("every student finds as many ends", _usual_count)
family.rule("no end is near 0", lambda cuts, shape: ~(abs(cuts) < 0.2) | (shape.classes > 2))
family.rule(
    "the reject rate is from 0.05 to 0.7, and the error rate 0.02 or more",
    lambda reject_rate, error_rate, shape: (
        (between(reject_rate, 0.05, 0.7) & (error_rate >= 0.02)) | (shape.classes > 2)
    ),
)
family.rule("dividing by the variance changes the reject rate by 0.05 or more", _scale_of_z_shows)
family.balance(lambda map_class: map_class)
family.balance(lambda decision: decision[-1])


@family.mistake("inverses")
def half_dropped(inverses: Array) -> Array:
    return 2 * inverses


@family.mistake("posterior_cut")
def cost_ratio_as_cut(cost_ratio: Array) -> Array:
    return cost_ratio


@family.mistake("posterior_cut")
def error_cost_ignored(reject_cost: Array) -> Array:
    return 1 - reject_cost


@family.mistake("posterior_cut")
def reject_cost_weighted(cost_ratio: Array) -> Array:
    return 1 / (1 + cost_ratio)


@family.mistake("posterior_cut")
def reject_cost_for_each_class(cost_ratio: Array, shape: Shape) -> Array:
    return 1 - shape.classes * cost_ratio


@family.mistake("decision")
def never_rejects(posteriors: Array) -> Array:
    return decision(posteriors, 0 * posteriors[0])


@family.mistake("decision")
def rejects_when_sure(decision: Array, posteriors: Array) -> Array:
    return np.concatenate([largest(posteriors) & decision[-1], ~decision[-1:]])


@family.mistake("cut_odds")
def cut_for_odds(posterior_cut: Array) -> Array:
    return posterior_cut


@family.mistake("margin")
def odds_not_logged(cut_odds: Array, margin: Array, can_reject: Array) -> Array:
    return np.where(can_reject, cut_odds, margin)


@family.mistake("contenders")
def log_base_ten(log_odds: Array, mean_terms: Array, margin: Array) -> Array:
    plain = mean_terms[0] - mean_terms[1]
    a, b, c = log_odds
    return contenders(np.array([a, b, plain + (c - plain) / np.log(10)]), margin / np.log(10))


@family.mistake("rates")
def classes_averaged(class_rates: Array) -> Array:
    return class_rates.mean(axis=1)


@family.mistake("rates")
def class_errors_added(class_rates: Array) -> Array:
    return class_rates.sum(axis=1)


@family.mistake("error_rate")
def rejects_counted_as_errors(rates: Array) -> Array:
    return rates.sum(axis=0)


@family.mistake("error_rate")
def error_among_decided(rates: Array) -> Array:
    return rates[1] / (1 - rates[0])


@family.mistake("class_risks")
def own_posterior_in_risk(posteriors: Array, error_cost: Array) -> Array:
    return error_cost * posteriors


@family.mistake("class_risks")
def risks_from_joints(costs: Array, joints: Array) -> Array:
    return times(costs, joints)


@family.mistake("class_risks")
def risks_from_likelihoods(costs: Array, likelihoods: Array) -> Array:
    return times(costs, likelihoods)
