"""Classes with covariances of their own: the quadratic decision function, its conic and the decision."""

from dataclasses import replace

import msgspec
import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..forms import monomials
from ..key import Shape
from ..maths import Array, between, determinant, largest, lead, times
from ..spread import fits
from ..steps import conic, expansion, inverse, nearest, separate
from ..steps import posteriors as bayes
from ..steps import priors as prior_steps
from ..tolerance import ANSWER_DIGITS

# So many pairs of covariances are drawn for each variant, to find one with the kind of conic wanted.
TRIES = 12


def _has_conic(shape: Shape) -> bool:
    """Isotropic classes always meet in a circle, which would be one answer for everybody."""
    return shape.dimension == 2 and shape.covariance != "isotropic"


family = Family("quadratic", dimensions=(2, 1, 3), classes=(2, 3))
family.use(prior_steps.chain, separate.chain, expansion.chain, conic.chain, nearest.chain)
family.ask(
    Ask("determinants", answers.per_class, points=2, when=lambda shape: shape.dimension > 1),
    Ask("decision_function", answers.quadratic_function, points=6, afresh=True, logarithm="squared_odds"),
    Ask("conic", answers.one_of(*conic.KINDS), when=_has_conic),
    Ask("discriminants", answers.per_class, points=3, when=lambda shape: shape.classes > 2),
    Ask("decision", answers.a_class, also_from="determinants"),
)
family.require(
    "the first two classes differ in mean or covariance",
    lambda means, covariances: (means[0] != means[1]).any(0) | (covariances[0] != covariances[1]).any((0, 1)),
)


@family.given
def means(draw: Draw, shape: Shape) -> Array:
    return draw.means(reach=draw.by_difficulty(2, 3, 3) if shape.dimension > 1 else None)


@family.given
def covariances(draw: Draw, shape: Shape) -> Array:
    """The sign of det(Σ1 - Σ2) settles the conic, so each kind can be drawn as often as the others."""
    wanted = draw.pick([-1, 1] if shape.difficulty == "hard" else [-1, 0, 1])
    found = _one_a_class(draw, shape)
    for _ in range(TRIES if _has_conic(shape) else 0):
        gap = found[0] - found[1]
        suits = gap.any(axis=(0, 1)) & (np.sign(determinant(gap).round(9)) == wanted)
        found = np.where(suits, found, _one_a_class(draw, shape))
    return found


def _one_a_class(draw: Draw, shape: Shape) -> Array:
    """In an easy problem only the first class has correlated features."""
    if shape.difficulty != "easy" or shape.covariance != "full":
        return draw.separate_covariances()
    plain = replace(draw, shape=msgspec.structs.replace(shape, covariance="diagonal"))
    return np.array([draw.covariance(), *plain.separate_covariances()[1:]])


@family.given
def priors(draw: Draw) -> Array:
    return draw.priors()


@family.given
def x(draw: Draw, means: Array, covariances: Array) -> Array:
    return draw.among(means, covariances)


for _shared in (bayes.determinants, bayes.log_scales, bayes.offsets, bayes.distances, bayes.posteriors):
    family.step(_shared)
# The slack is for those who put the query point into the multiplied-out discriminants.
family.step(slack=0.002)(bayes.discriminants)


@family.step
def inverse_covariance(covariance: Array, cofactors: Array, determinants: Array, is_diagonal: Array) -> Array:
    """A diagonal matrix is inverted without its determinant, so a slip in that does not reach it."""
    return np.where(is_diagonal, inverse.inverse_covariance(covariance), cofactors / determinants)


@family.step
def square_terms(inverses: Array, shape: Shape) -> Array:
    """Each class's coefficients of the terms of second degree."""
    pairs = [term for term in monomials(shape.dimension, 2) if len(term) == 2]
    return np.stack([-inverses[:, i, j] / (2 if i == j else 1) for i, j in pairs], axis=1)


@family.step
def class_weights(inverses: Array, means: Array) -> Array:
    return np.array([times(*pair) for pair in zip(inverses, means, strict=True)])


# The slack is for those who add up the logarithms first.
@family.step(slack=0.0005)
def class_biases(mean_terms: Array, log_scales: Array, log_priors: Array) -> Array:
    return mean_terms + log_scales + log_priors


@family.step
def squared_odds(priors: Array, determinants: Array) -> Array:
    """Half its logarithm is the irrational part of the constant."""
    return (priors[0] / priors[1]) ** 2 * determinants[1] / determinants[0]


@family.step(rounded=False)
def difference(square_terms: Array, class_weights: Array, class_biases: Array) -> Array:
    pair = np.concatenate([square_terms, class_weights, class_biases[:, None]], axis=1)[:2]
    gap = pair[0] - pair[1]
    # Which terms are absent settles the conic, so what floats leave of a term that cancels must go.
    return np.where(abs(gap) <= 1e-13 * abs(pair).max(axis=(0, 1)), 0, gap)


@family.step
def decision_function(difference: Array) -> Array:
    return difference


@family.step
def terms_at_x(decision_function: Array, x: Array) -> Array:
    return decision_function * np.array([x[list(term)].prod(axis=0) for term in monomials(len(x), 2)])


@family.step
def score(terms_at_x: Array) -> Array:
    return terms_at_x.sum(axis=0)


@family.step
def decision(score: Array, discriminants: Array, shape: Shape) -> Array:
    # The 1 gives a score of nearly 0 something to tie with.
    return largest(np.array([1 + score, 1 - score]) if shape.classes == 2 else discriminants)


def _conic_is_plain(conic_terms: Array, conic_discriminant: Array, shape: Shape) -> Array:
    """Three digits of each coefficient must tell its kind, and a parabola allows no rounding at all.

    Hard problems have inverses in thirds and sevenths, and so no parabolas.
    """
    is_clear = conic.discriminant(conic_terms, conic.ROUNDED) != 0
    exact = fits(conic_terms[:3], ANSWER_DIGITS).all(axis=0) & (shape.difficulty != "hard")
    return np.where(conic_discriminant == 0, exact, is_clear) | (not _has_conic(shape))


def _is_proper(conic: Array, shape: Shape) -> Array:
    return conic[1:4].any(axis=0) | (shape.dimension != 2)


def _means_lead(means: Array, inverses: Array, log_scales: Array, log_priors: Array) -> Array:
    return [
        bayes.discriminants(bayes.distances(inverses, mean - means), log_scales, log_priors).argmax(0)
        == index
        for index, mean in enumerate(means)
    ]


def _differ(values: Array) -> Array:
    return abs(values - np.roll(values, 1, axis=0)) > 1e-9


family.rule("the determinants differ", lambda determinants: _differ(determinants))
family.rule("the means differ", lambda means: _differ(means).any(axis=1))
family.rule("no mean is the origin", lambda means: means.any(axis=1))
family.rule("the query point is not a mean", lambda offsets: offsets.any(axis=1))
family.rule("the query point is within 3 deviations of a mean", lambda distances: distances.min(axis=0) <= 9)
family.rule("the two largest posteriors differ by 0.1 or more", lambda posteriors: lead(posteriors) >= 0.1)
family.rule("the largest posterior is at most 0.95", lambda posteriors: posteriors.max(axis=0) <= 0.95)
family.rule("each class's constant is under 10", lambda class_biases: abs(class_biases) < 10)
family.rule("no coefficient is tiny", lambda decision_function: ~between(abs(decision_function), 1e-9, 0.02))
family.rule(
    "every term below the second degree counts",
    lambda decision_function, x: abs(decision_function[-len(x) - 1 :]) >= 0.1,
)
family.rule("each mean lies in its own region", _means_lead)
family.rule("the boundary is an ellipse, a parabola or a hyperbola", _is_proper)
family.rule("rounding cannot change the kind of conic", _conic_is_plain)
family.balance(lambda conic: conic)
family.balance(lambda decision: decision)
family.balance(lambda decision, nearest_mean: (decision & nearest_mean).any(axis=0))

family.mistake("log_scales")(bayes.determinant_dropped)
family.mistake("log_scales")(bayes.determinant_not_rooted)
family.mistake("covariances")(bayes.variance_as_deviation)


@family.mistake("log_priors")
def log_base_ten(log_priors: Array, log_scales: Array) -> Array:
    """In the determinants' logarithms as well as the priors'."""
    return (log_priors + log_scales) / np.log(10) - log_scales


@family.mistake("log_scales")
def determinant_sign(log_scales: Array) -> Array:
    return -log_scales


@family.mistake("log_scales")
def determinant_not_logged(determinants: Array) -> Array:
    return -determinants / 2


@family.mistake("inverses")
def half_dropped(inverses: Array) -> Array:
    return 2 * inverses


@family.mistake("square_terms")
def squares_cancelled(square_terms: Array) -> Array:
    return np.zeros_like(square_terms)


@family.mistake("square_terms")
def cross_term_not_doubled(square_terms: Array, shape: Shape) -> Array:
    shares = [1 / len(set(term)) for term in monomials(shape.dimension, 2) if len(term) == 2]
    return square_terms * np.array(shares)[:, None]


@family.mistake("determinants")
def determinant_added(determinants: Array, covariances: Array, shape: Shape) -> Array:
    return determinants + 2 * covariances[:, 0, 1] ** 2 if shape.dimension == 2 else determinants


@family.mistake("covariances")
def covariances_swapped(covariances: Array) -> Array:
    return np.concatenate([covariances[1::-1], covariances[2:]])
