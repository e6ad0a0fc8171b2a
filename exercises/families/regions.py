"""Classes on a line with unequal variances: the thresholds, and which class has each interval."""

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..key import Shape
from ..maths import Array, largest, lead, leaders, pairwise_roots, polynomial_at, roots
from ..steps import expansion, line, nearest, quadratic_formula

family = Family("regions", classes=(2, 3))
family.use(line.chain, quadratic_formula.chain, nearest.chain)
del family.mistakes["z_over_variance"]
family.ask(
    Ask(
        "decision_function",
        answers.quadratic_function,
        points=3,
        when=lambda shape: shape.classes == 2,
        logarithm="squared_peak_ratio",
    ),
    Ask("thresholds", answers.thresholds, points=4, afresh=True),
    Ask("labels", answers.class_labels, points=2, also_from="decision_function"),
    Ask("decision", answers.a_class, also_from="decision_function"),
)


def _no_two_alike(centres: Array, variances: Array, priors: Array) -> Array:
    classes = np.array([centres, variances, priors])
    return (classes[:, :, None] == classes[:, None]).all(axis=0).sum(axis=0) == 1


family.require("no two classes have the same mean, variance and prior", _no_two_alike)


@family.given
def means(draw: Draw, shape: Shape) -> Array:
    if shape.difficulty == "easy" and shape.classes == 2:
        return draw.pick([[[0], [1]], [[1], [0]]]) * draw.integers(-5, 5)
    # With one variance the labels follow the means, so their order must not be the same on every sheet.
    if _has_one_variance(shape):
        return draw.rng.permuted(draw.means(), axis=0)
    return draw.means(reach=4 if shape.classes == 2 else 3)


@family.given
def covariances(draw: Draw, shape: Shape) -> Array:
    if _has_one_variance(shape):
        return draw.shared_covariances()
    variances = draw.by_difficulty(
        (1 / 4, 1 / 2, 1, 2, 4), (1 / 4, 1 / 2, 1, 2, 4, 5, 10), (1 / 3, 3 / 4, 3 / 2, 3, 6, 9, 12)
    )
    return draw.pick([[[variance]] for variance in variances], shape.classes)


def _has_one_variance(shape: Shape) -> bool:
    return shape.difficulty == "easy" and shape.classes > 2


@family.given
def priors(draw: Draw) -> Array:
    return draw.priors()


@family.given
def x(draw: Draw, means: Array, covariances: Array) -> Array:
    # Also beyond the narrow class, where the wide one takes over again.
    return draw.near(draw.among(means, covariances), 3)


@family.step
def squared_peak_ratio(priors: Array, variances: Array) -> Array:
    """Half its logarithm is all that is irrational in the decision function."""
    return (priors[0] / priors[1]) ** 2 * variances[1] / variances[0]


# Its rounding is counted in `boundaries`, where it cannot turn a straight boundary into a parabola.
@family.step(rounded=False)
def decision_function(parabolas: Array) -> Array:
    return parabolas[0] - parabolas[1]


@family.step(rounded=False)
def contenders(decision_function: Array, parabolas: Array) -> Array:
    """Each discriminant less the second."""
    return np.concatenate([decision_function[None], parabolas[1:] - parabolas[1]])


@family.step(rounded=False)
def thresholds(cuts: Array, shape: Shape) -> Array:
    """With room for a student who lists every crossing."""
    room = shape.classes * (shape.classes - 1) - len(cuts)
    return np.concatenate([cuts, np.full((room, cuts.shape[-1]), np.nan)])


@family.step(rounded=False)
def labels(contenders: Array, thresholds: Array) -> Array:
    return leaders(contenders, thresholds)


@family.step(rounded=False)
def scores(parabolas: Array, x: Array) -> Array:
    return np.array([polynomial_at(parabola, x) for parabola in parabolas])


@family.step
def decision(thresholds: Array, labels: Array, x: Array, scores: Array) -> Array:
    """The label of the interval that holds x. On a threshold, the classes that tie are all right."""
    label = np.take_along_axis(labels, (thresholds < x).sum(axis=0, keepdims=True), axis=0)
    best = largest(scores)
    return np.where(best.sum(axis=0) > 1, best, np.arange(len(scores))[:, None] == label)


@family.step(rounded=False)
def pair_crossings(parabolas: Array) -> Array:
    """For the worked solution: at [i, j], where g_i and g_j cross."""
    return np.array([[roots(first - second) for second in parabolas] for first in parabolas])


@family.step(rounded=False)
def remoteness(cuts: Array, centres: Array, shape: Shape) -> Array:
    """Each threshold's distance from the middle of the means."""
    return np.nan_to_num(abs(thresholds(cuts, shape) - (centres.min(axis=0) + centres.max(axis=0)) / 2))


def _usual_count(owners: Array, shape: Shape) -> Array:
    """Three classes with their own variances have three thresholds, or four."""
    extra = {"easy": 0, "standard": 1, "hard": 2}[shape.difficulty] if shape.classes > 2 else 0
    return np.isfinite(owners).sum(axis=0) == 3 + extra


def _all_differ(values: Array) -> Array:
    return np.diff(np.sort(values, axis=0), axis=0).all(axis=0)


def _is_hand_sized(decision_function: Array, shape: Shape) -> Array:
    a = decision_function[0]
    return (abs(decision_function) < 10 * abs(a)) | (a == 0) | (shape.classes > 2)


family.rule(
    "the variances differ", lambda variances, shape: _all_differ(variances) | _has_one_variance(shape)
)
family.rule(
    "neither of two classes is over four times as wide as the other",
    lambda deviations, shape: (deviations <= 4 * deviations.min(axis=0)) | (shape.classes > 2),
)
family.rule("the means differ", lambda centres: _all_differ(centres))
family.rule("the query point is not a mean", lambda centres, x: centres != x)
family.rule(
    "the query point is within 3 deviations of a mean",
    lambda centres, deviations, x: (abs(x - centres) <= 3 * deviations).any(axis=0),
)
family.rule("the two largest discriminants differ by 0.2 or more", lambda scores: lead(scores) >= 0.2)
family.rule("every student finds as many thresholds", _usual_count)
family.rule(
    "every class has a region", lambda owners, means: [(owners == i).any(0) for i in range(len(means))]
)
family.rule("no threshold is near 0", lambda cuts: ~(abs(cuts) < 0.2))
family.rule(
    "thresholds are half a deviation apart or more",
    lambda cuts, deviations: ~(np.diff(cuts, axis=0) < deviations.max(axis=0) / 2),
)
family.rule(
    "every threshold is within 3 deviations of a mean",
    lambda z_scores: ~(abs(z_scores).min(axis=1) > 3),
)
family.rule("the query point is 0.15 or more from any threshold", lambda cuts, x: ~(abs(cuts - x) < 0.15))
family.rule(
    "no two crossings could be confused",
    lambda parabolas: ~(np.diff(pairwise_roots(parabolas), axis=0) < 0.15),
)
family.rule("one threshold is the outermost", lambda remoteness: lead(remoteness) >= 0.05)
family.rule("with a leading 1, the quadratic's coefficients are under 10", _is_hand_sized)
family.balance(lambda decision: decision)
family.balance(lambda decision, nearest_mean: decision.argmax(axis=0) == nearest_mean.argmax(axis=0))

family.mistake("decision_function")(expansion.sides_reversed)
family.mistake("mean_terms")(expansion.mean_term_dropped)


@family.mistake("log_scales")
def determinant_sign(log_scales: Array) -> Array:
    return -log_scales


@family.mistake("log_scales")
def determinant_not_rooted(log_scales: Array) -> Array:
    return 2 * log_scales


@family.mistake("thresholds")
def outer_root_lost(thresholds: Array, remoteness: Array, variances: Array) -> Array:
    lost = largest(remoteness) & (variances != variances[0]).any(axis=0)
    return np.sort(np.where(lost, np.nan, thresholds), axis=0)


@family.mistake("thresholds")
def midpoint_threshold(thresholds: Array, centres: Array) -> Array:
    ordered = np.sort(centres, axis=0)
    return np.concatenate([(ordered[1:] + ordered[:-1]) / 2, np.nan * thresholds[len(centres) - 1 :]])


@family.mistake("cuts")
def root_sign(cuts: Array, boundaries: Array) -> Array:
    return np.sort(np.where(boundaries[:, 0] == 0, cuts, -cuts), axis=0)


@family.mistake("cuts")
def root_not_halved(cuts: Array, boundaries: Array) -> Array:
    return np.sort(np.where(boundaries[:, 0] == 0, cuts, 2 * cuts), axis=0)


@family.mistake("labels")
def labels_exchanged(labels: Array, shape: Shape) -> Array:
    return 1 - labels if shape.classes == 2 else labels


@family.mistake("labels")
def one_interval_each(labels: Array, centres: Array) -> Array:
    return np.concatenate([np.argsort(centres, axis=0), np.nan * labels[len(centres) :]])
