"""Classes on a line: the MAP rule's thresholds, how often it is right, and what it costs."""

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..key import Shape
from ..maths import Array, between, diagonal, dot, identity_like, leaders, leading_cuts, phi, transposed
from ..steps import line

family = Family("error", classes=(3, 2))
family.use(line.chain)
family.ask(
    Ask("thresholds", answers.thresholds, points=3),
    Ask("p_correct", answers.probability_of("correct"), points=4),
    Ask("overall_risk", answers.number, points=3),
    Ask("bayes_risk", answers.number, points=3, when=lambda shape: shape.classes == 2),
)


@family.given
def means(draw: Draw) -> Array:
    return draw.means()


@family.given
def covariances(draw: Draw, shape: Shape) -> Array:
    if shape.difficulty == "hard":
        return draw.pick([[[1 / 4]], [[1]], [[9 / 4]], [[4]]], shape.classes)
    variances = [1 / 4, 9 / 4, 4] if shape.difficulty == "easy" else [1 / 4, 1 / 2, 2, 9 / 4, 3, 4]
    return np.array([[[draw.pick(variances)]]] * shape.classes)


@family.given
def priors(draw: Draw) -> Array:
    return draw.priors()


@family.given
def costs(draw: Draw) -> Array:
    return draw.costs()


@family.step
def class_hits(confusion: Array) -> Array:
    return diagonal(confusion)


@family.step
def weights(priors: Array) -> Array:
    """The priors in their second role, as the classes' shares of a total."""
    return priors


@family.step
def p_correct(class_hits: Array, weights: Array) -> Array:
    return dot(class_hits, weights)


@family.step
def class_risks(confusion: Array, costs: Array) -> Array:
    return (costs * confusion).sum(axis=0)


@family.step
def overall_risk(class_risks: Array, weights: Array) -> Array:
    return dot(class_risks, weights)


@family.step(rounded=False)
def stakes(costs: Array) -> Array:
    """With two classes: what deciding wrongly adds to the cost, for each true class."""
    return np.array([costs[1, 0] - costs[0, 0], costs[0, 1] - costs[1, 1]])


@family.step
def log_stakes(stakes: Array) -> Array:
    return np.where(stakes[0] * stakes[1] > 0, np.log(np.abs(stakes)), 0)


@family.step(rounded=False)
def risk_parabolas(parabolas: Array, log_stakes: Array) -> Array:
    return parabolas + np.stack([0 * log_stakes, 0 * log_stakes, log_stakes], axis=1)


@family.step(slack=0.0005)
def risk_thresholds(risk_parabolas: Array, stakes: Array) -> Array:
    return np.where(stakes[0] * stakes[1] > 0, leading_cuts(risk_parabolas), np.nan)


@family.step(rounded=False)
def risk_labels(risk_parabolas: Array, risk_thresholds: Array, stakes: Array) -> Array:
    """Pinned costs may reward errors, or make one decision the better everywhere."""
    usual = leaders(risk_parabolas, risk_thresholds)
    contested = np.where(stakes[0] > 0, usual, 1 - usual)
    return np.where(stakes[0] * stakes[1] > 0, contested, 0 * usual + (stakes[0] < stakes[1]))


@family.step(slack=line.Z_SLACK)
def risk_z_scores(risk_thresholds: Array, centres: Array, deviations: Array) -> Array:
    return line.standardised(risk_thresholds, centres, deviations)


@family.step(slack=line.PHI_SLACK)
def risk_below(risk_z_scores: Array) -> Array:
    return phi(risk_z_scores)


@family.step
def risk_confusion(risk_below: Array, risk_labels: Array) -> Array:
    return line.confusion_of(risk_below, risk_labels)


@family.step
def least_class_risks(risk_confusion: Array, costs: Array) -> Array:
    return class_risks(risk_confusion, costs)


@family.step
def bayes_risk(least_class_risks: Array, weights: Array) -> Array:
    return dot(least_class_risks, weights)


def _usual_count(thresholds: Array, shape: Shape) -> Array:
    """Unequal variances give the widest class a second region."""
    return np.isfinite(thresholds).sum(axis=0) == shape.classes - 1 + (shape.difficulty == "hard")


def _in_table(z_scores: Array) -> Array:
    """Each threshold is within the table for at least two classes."""
    return (abs(z_scores) > 3.4).sum(axis=1) <= z_scores.shape[1] - 2


family.rule("the means differ", lambda centres: np.diff(np.sort(centres, axis=0), axis=0) != 0)
family.rule("every student finds as many thresholds", _usual_count)
family.rule(
    "every class has a region", lambda labels, means: [(labels == i).any(0) for i in range(len(means))]
)
family.rule("no threshold is near 0", lambda thresholds: ~(np.abs(thresholds) < 0.2))
family.rule(
    "thresholds are half a deviation apart or more",
    lambda thresholds, deviations: ~(np.diff(thresholds, axis=0) < deviations.max(axis=0) / 2),
)
family.rule("the thresholds are within the Φ table", _in_table)
family.rule("every class is found a third of the time or more", lambda class_hits: class_hits >= 1 / 3)
family.rule("the error is from 0.02 to 0.35", lambda p_correct: between(1 - p_correct, 0.02, 0.35))


def _tail_counted_as_right(confusion: Array, side: int) -> Array:
    """For the middle class, which can be misclassified on both sides."""
    changed = confusion.copy()
    if len(confusion) == 3:
        changed[1, 1] += changed[side, 1]
        changed[side, 1] = 0
    return changed


@family.mistake("confusion")
def lower_tail_missed(confusion: Array) -> Array:
    return _tail_counted_as_right(confusion, 0)


@family.mistake("confusion")
def upper_tail_missed(confusion: Array) -> Array:
    return _tail_counted_as_right(confusion, 2)


@family.mistake("p_correct")
def error_for_correct(p_correct: Array) -> Array:
    return 1 - p_correct


@family.mistake("weights")
def classes_averaged(priors: Array) -> Array:
    return np.full_like(priors, 1 / len(priors))


@family.mistake("weights")
def weights_swapped(priors: Array) -> Array:
    return priors[::-1]


@family.mistake("log_priors")
def prior_term_sign(log_priors: Array) -> Array:
    return -log_priors


@family.mistake("p_correct")
def class_errors_added(class_hits: Array) -> Array:
    return 1 - (1 - class_hits).sum(axis=0)


@family.mistake("costs")
def costs_transposed(costs: Array) -> Array:
    return transposed(costs)


@family.mistake("class_risks")
def costs_left_out(confusion: Array) -> Array:
    return class_risks(confusion, 1 - identity_like(confusion))


@family.mistake("overall_risk")
def class_risks_added(class_risks: Array) -> Array:
    return class_risks.sum(axis=0)


@family.mistake("log_stakes")
def map_regions_for_risk(log_stakes: Array) -> Array:
    return np.zeros_like(log_stakes)


@family.mistake("log_stakes")
def cost_ratio_inverted(log_stakes: Array) -> Array:
    return log_stakes[::-1]
