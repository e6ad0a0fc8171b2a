"""Two Gaussian classes: the Bhattacharyya and Chernoff bounds on the Bayes error.

The first is the second at s = 1/2, so most steps hold both, on an axis before the variants.
"""

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..key import Shape
from ..maths import Array, between, determinant, largest, phi, quadratic_form, smallest
from ..steps import inverse, separate
from ..steps import posteriors as bayes

family = Family("bounds", dimensions=(2, 1, 3))
family.ask(
    Ask("bhattacharyya_distance", answers.number, points=3),
    Ask("bhattacharyya_bound", answers.probability_of("bound"), points=2),
    Ask("chernoff_distance", answers.number, points=2),
    Ask("chernoff_bound", answers.probability_of("bound"), points=2),
    Ask("tighter_bound", answers.one_of("Bhattacharyya", "Chernoff")),
)
family.require("s is one number from 0 to 1", lambda s: s.ndim == 1 and between(s, 0, 1))


@family.given
def means(draw: Draw) -> Array:
    return draw.means()


@family.given
def covariances(draw: Draw) -> Array:
    return draw.by_difficulty(draw.shared_covariances, draw.separate_covariances, draw.separate_covariances)()


@family.given
def priors(draw: Draw) -> Array:
    return draw.priors()


@family.given
def s(draw: Draw) -> Array:
    """The power of class 1."""
    short = [0.2, 0.25, 0.3, 0.4]
    below_half = draw.by_difficulty(short, short, [1 / 6, 1 / 3, 3 / 8])
    return draw.pick([*below_half, *(1 - share for share in below_half)])


@family.step(rounded=False)
def powers(s: Array) -> Array:
    return np.array([np.full_like(s, 0.5), s])


@family.step
def gap(means: Array) -> Array:
    return means[1] - means[0]


@family.step
def covariance(covariances: Array, powers: Array) -> Array:
    return (1 - powers) * covariances[0][:, :, None] + powers * covariances[1][:, :, None]


family.step(bayes.determinants)


@family.step
def weighted_gap(inverse_covariance: Array, gap: Array) -> Array:
    return (inverse_covariance * gap[:, None]).sum(axis=1)


@family.step
def separations(weighted_gap: Array, gap: Array) -> Array:
    """The squared Mahalanobis distance between the means."""
    return (weighted_gap * gap[:, None]).sum(axis=0)


@family.step
def mean_terms(separations: Array, powers: Array) -> Array:
    return powers * (1 - powers) / 2 * separations


@family.step
def mean_determinants(determinants: Array, powers: Array) -> Array:
    """The weighted geometric mean, written so that equal determinants give exactly themselves."""
    return determinants[0] * (determinants[1] / determinants[0]) ** powers


@family.step
def determinant_ratios(det: Array, mean_determinants: Array) -> Array:
    return det / mean_determinants


# The slack is for those who round each power of a determinant, or each logarithm, on its own.
@family.step(slack=0.0007)
def determinant_terms(determinant_ratios: Array) -> Array:
    return np.log(determinant_ratios) / 2


@family.step
def bhattacharyya_distance(mean_terms: Array, determinant_terms: Array) -> Array:
    return mean_terms[0] + determinant_terms[0]


@family.step
def chernoff_distance(mean_terms: Array, determinant_terms: Array) -> Array:
    return mean_terms[1] + determinant_terms[1]


@family.step
def prior_factors(priors: Array, powers: Array) -> Array:
    return priors[0] ** powers * priors[1] ** (1 - powers)


@family.step
def bhattacharyya_bound(prior_factors: Array, bhattacharyya_distance: Array) -> Array:
    return prior_factors[0] * np.exp(-bhattacharyya_distance)


@family.step
def chernoff_bound(prior_factors: Array, chernoff_distance: Array) -> Array:
    return prior_factors[1] * np.exp(-chernoff_distance)


@family.step
def tighter_bound(bhattacharyya_bound: Array, chernoff_bound: Array) -> Array:
    return smallest(np.array([bhattacharyya_bound, chernoff_bound]))


@family.step
def is_shared(covariances: Array) -> Array:
    return (covariances[0] == covariances[1]).all(axis=(0, 1))


@family.step
def shared_error(separations: Array, priors: Array) -> Array:
    """The Bayes error itself, where the classes share a covariance."""
    distance = np.sqrt(separations[0])
    shift = np.log(priors[0] / priors[1]) / distance
    return priors[0] * phi(-distance / 2 - shift) + priors[1] * phi(-distance / 2 + shift)


@family.step
def bound_curve(gap: Array, covariances: Array, determinants: Array, priors: Array) -> Array:
    """The bound at even steps of s from 0 to 1, for the figure."""
    grid = np.linspace(0, 1, 81)[:, None]
    mixed = covariance(covariances, grid)
    distances = mean_terms(quadratic_form(inverse.inverse_covariance(mixed), gap[:, None]), grid)
    distances += determinant_terms(determinant(mixed) / mean_determinants(determinants, grid))
    return prior_factors(priors, grid) * np.exp(-distances)


def _covariances_count(determinant_terms: Array, shape: Shape) -> Array:
    return (determinant_terms[0] >= 0.1) | (shape.difficulty == "easy")


def _bounds_differ(bhattacharyya_bound: Array, chernoff_bound: Array) -> Array:
    return abs(np.log(bhattacharyya_bound / chernoff_bound)) >= 0.05


family.rule("the covariances add 0.1 or more to the distance", _covariances_count)
family.rule("the means add 0.1 or more to each distance", lambda mean_terms: mean_terms >= 0.1)
family.rule("no determinant is 1", lambda det: abs(det - 1) > 1e-9)
family.rule(
    "each bound is at least 0.02, and says more than the smaller prior does",
    lambda bhattacharyya_bound, chernoff_bound, priors: [
        between(bound, 0.02, priors.min(axis=0)) for bound in (bhattacharyya_bound, chernoff_bound)
    ],
)
family.rule("the bounds differ by 5% or more", _bounds_differ)
family.balance(lambda tighter_bound: tighter_bound)


@family.mistake("mean_terms")
def mean_factor_dropped(separations: Array) -> Array:
    return separations / 2


@family.mistake("mean_terms")
def half_dropped(mean_terms: Array) -> Array:
    return 2 * mean_terms


@family.mistake("determinant_terms")
def determinant_term_dropped(determinant_terms: Array) -> Array:
    return np.zeros_like(determinant_terms)


@family.mistake("covariance")
def covariances_not_averaged(covariance: Array) -> Array:
    return covariance * np.array([[2], [1]])


@family.mistake("mean_determinants")
def determinant_not_rooted(determinants: Array) -> Array:
    return np.array([determinants.prod(axis=0)] * 2)


@family.mistake("prior_factors")
def priors_ignored(prior_factors: Array) -> Array:
    return np.ones_like(prior_factors)


@family.mistake("prior_factors")
def priors_not_rooted(priors: Array) -> Array:
    return np.array([priors.prod(axis=0)] * 2)


@family.mistake("bhattacharyya_bound")
def distance_as_bound(bhattacharyya_distance: Array) -> Array:
    return bhattacharyya_distance


@family.mistake("inverse_covariance")
def inverses_averaged(covariances: Array, powers: Array) -> Array:
    return covariance(bayes.inverses(covariances), powers)


@family.mistake("covariances")
def covariances_swapped(covariances: Array) -> Array:
    """Which is to put s on Σ1 and 1 - s on Σ2."""
    return covariances[::-1]


@family.mistake("prior_factors")
def priors_swapped(priors: Array, powers: Array) -> Array:
    return prior_factors(priors[::-1], powers)


family.use(inverse.chain)
family.mistake("covariances")(separate.off_diagonals_ignored)


@family.mistake("determinant_terms")
def log_base_ten(determinant_terms: Array) -> Array:
    return determinant_terms / np.log(10)


@family.mistake("determinant_terms")
def determinant_term_not_halved(determinant_terms: Array) -> Array:
    return 2 * determinant_terms


@family.mistake("separations")
def distance_not_squared(separations: Array) -> Array:
    return np.sqrt(separations)


@family.mistake("tighter_bound")
def larger_bound_chosen(bhattacharyya_bound: Array, chernoff_bound: Array) -> Array:
    return largest(np.array([bhattacharyya_bound, chernoff_bound]))
