"""From a few labelled samples to Gaussian classes, and then to a posterior and a decision."""

from functools import cache
from itertools import permutations

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..errors import ExgenError
from ..key import Covariance, Shape
from ..maths import Array, between, determinant, diagonal, identity_like, largest, lead
from ..steps import nearest, separate
from ..steps import posteriors as bayes

# How many samples the classes have, in some order.
CLASS_SIZES = {
    2: {"easy": (3, 5), "standard": (4, 6), "hard": (4, 5)},
    3: {"easy": (3, 3, 4), "standard": (3, 4, 5), "hard": (4, 5, 6)},
}
TRIES = 16


def _pools(shape: Shape) -> bool:
    """Whether the classes share one estimated covariance."""
    return shape.difficulty != "hard"


family = Family("estimation", dimensions=(2, 1), classes=(2, 3), covariances=("full", "diagonal"))
family.ask(
    Ask("mean_1", answers.vector),
    Ask("mean_2", answers.vector),
    Ask("mean_3", answers.vector, when=lambda shape: shape.classes > 2),
    Ask("pooled_covariance", answers.matrix, points=4, when=_pools),
    Ask("covariance_1", answers.matrix, points=2, when=lambda shape: not _pools(shape)),
    Ask("covariance_2", answers.matrix, points=2, when=lambda shape: not _pools(shape)),
    Ask("covariance_3", answers.matrix, points=2, when=lambda shape: not _pools(shape) and shape.classes > 2),
    Ask("posterior", answers.probability_of("ω1"), points=3, when=lambda shape: shape.classes == 2),
    Ask("posteriors", answers.probabilities, points=3, when=lambda shape: shape.classes > 2),
    Ask("decision", answers.a_class),
)


@family.given
def samples(draw: Draw, shape: Shape) -> Array:
    """A row a sample: its features, then the number of its class. Each class's mean is whole."""
    sizes = CLASS_SIZES[shape.classes][shape.difficulty]
    reach = draw.by_difficulty(2, 3, 3) + (shape.dimension == 1)
    centres = draw.integers(-1, 2, shape.dimension) + draw.integers(-2, 2, shape.classes, shape.dimension)
    numbers = draw.pick(list(permutations(range(1, shape.classes + 1))))
    rows = []
    for size, centre, number in zip(sizes, centres, numbers, strict=True):
        features = centre + draw.pick(_clouds(size, shape.dimension, reach, shape.covariance))
        rows += [[*point, number] for point in features]
    table = np.array(rows)
    return np.take_along_axis(table, table[:, -1:].argsort(axis=0, kind="stable"), axis=0)


@cache
def _clouds(size: int, dimension: int, reach: int, form: Covariance) -> Array:
    """Sets of whole-numbered points that add up to 0. Off a line, they differ and are not collinear."""
    rng = np.random.default_rng(0)
    columns = rng.integers(-reach, reach + 1, (20_000, size))
    columns = columns[(columns.sum(axis=1) == 0) & columns.any(axis=1)]
    clouds = columns[rng.integers(len(columns), size=(20_000, dimension))].swapaxes(1, 2)
    if dimension == 1:
        return clouds
    products = (clouds[..., 0] * clouds[..., 1]).sum(axis=1)
    correlations = products / np.sqrt((clouds[..., :2] ** 2).sum(axis=1).prod(axis=1))
    coincidences = (clouds[:, None] == clouds[:, :, None]).all(axis=3).sum(axis=(1, 2)) - size
    return clouds[(coincidences == 0) & (abs(correlations) <= 0.9) & ((products == 0) == (form != "full"))]


@family.given
def unbiased(draw: Draw) -> Array:
    """0 for the maximum-likelihood divisor n. Pinned to 1, it is n - 1."""
    return np.zeros(draw.count)


@family.given
def x(draw: Draw, means: Array, inverses: Array, log_scales: Array, log_priors: Array) -> Array:
    """The nearest mean is seldom the wrong class by chance, so most variants look for such a point."""
    middle, searching = means.mean(axis=0), draw.integers(0, 3) > 0
    found = draw.near(middle)
    for _ in range(TRIES):
        point = draw.near(middle, reach=3)
        scores = bayes.discriminants(bayes.distances(inverses, point - means), log_scales, log_priors)
        misleads = ~(largest(scores) & nearest.nearest_mean(means, point)).any(axis=0) & (lead(scores) > 0.2)
        found = np.where(searching & misleads, point, found)
    return found


@family.step(rounded=False)
def points(samples: Array, shape: Shape) -> Array:
    if samples.shape[1:-1] != (shape.dimension + 1,):
        raise ExgenError(
            f"given: samples: with dimension = {shape.dimension}, each row has {shape.dimension + 1} "
            "numbers: a sample's features, then the number of its class"
        )
    return samples[:, :-1]


@family.step
def members(samples: Array, points: Array, shape: Shape) -> Array:
    """For each class and each sample, whether it belongs."""
    return np.isclose(samples[:, points.shape[1]], np.arange(1, shape.classes + 1)[:, None, None])


@family.step(rounded=False)
def counts(members: Array) -> Array:
    return members.sum(axis=1).astype(float)


@family.step
def priors(counts: Array) -> Array:
    return counts / counts.sum(axis=0)


@family.step
def sums(members: Array, points: Array) -> Array:
    return np.einsum("csv,sfv->cfv", members, points)


@family.step(rounded=False)
def sample_means(sums: Array, counts: Array) -> Array:
    return sums / counts[:, None]


@family.step
def mean_1(sample_means: Array) -> Array:
    return sample_means[0]


@family.step
def mean_2(sample_means: Array) -> Array:
    return sample_means[1]


@family.step
def mean_3(sample_means: Array) -> Array:
    return sample_means[-1]


@family.step(rounded=False)
def means(mean_1: Array, mean_2: Array, mean_3: Array, shape: Shape) -> Array:
    return np.array([mean_1, mean_2, mean_3][: shape.classes])


@family.step(rounded=False)
def residuals(points: Array, members: Array, means: Array) -> Array:
    """Each sample less the mean of its class."""
    return points - np.einsum("csv,cfv->sfv", members, means)


@family.step
def scatters(residuals: Array, members: Array) -> Array:
    return np.einsum("csv,sfv,sgv->cfgv", members, residuals, residuals)


def _for_each_class(totals: Array, shape: Shape) -> Array:
    """A class's own total, or that of all classes where they are pooled."""
    return np.broadcast_to(totals.sum(axis=0), totals.shape) if _pools(shape) else totals


@family.step(rounded=False)
def own_divisors(counts: Array, unbiased: Array) -> Array:
    if unbiased.ndim != 1 or not np.isin(unbiased.round(6), (0, 1)).all():
        raise ExgenError("given: unbiased: write 0 for the divisor n, or 1 for n - 1")
    return counts - unbiased


@family.step
def own_estimates(scatters: Array, own_divisors: Array) -> Array:
    return scatters / own_divisors[:, None, None]


@family.step(rounded=False)
def divisors(own_divisors: Array, shape: Shape) -> Array:
    return _for_each_class(own_divisors, shape)


@family.step(rounded=False)
def total_scatters(own_estimates: Array, own_divisors: Array, shape: Shape) -> Array:
    """By way of each class's own estimate, since some students pool those after rounding them."""
    weights = own_divisors[:, None, None]
    return _for_each_class(np.where(weights < 0.5, 0, weights * own_estimates), shape)


@family.step(rounded=False)
def estimates(total_scatters: Array, divisors: Array) -> Array:
    return total_scatters / divisors[:, None, None]


@family.step
def pooled_covariance(estimates: Array) -> Array:
    return estimates[0]


@family.step
def covariance_1(estimates: Array) -> Array:
    return estimates[0]


@family.step
def covariance_2(estimates: Array) -> Array:
    return estimates[1]


@family.step
def covariance_3(estimates: Array) -> Array:
    return estimates[-1]


@family.step(rounded=False)
def covariances(
    pooled_covariance: Array, covariance_1: Array, covariance_2: Array, covariance_3: Array, shape: Shape
) -> Array:
    matrices = [pooled_covariance] * 3 if _pools(shape) else [covariance_1, covariance_2, covariance_3]
    return np.array(matrices[: shape.classes])


def _independence(matrices: Array) -> Array:
    """1 for a diagonal covariance and 0 for a singular one. In the plane it is 1 - ρ²."""
    return np.array([determinant(matrix) / diagonal(matrix).prod(axis=0) for matrix in matrices])


def _can_be_inverted(estimates: Array, points: Array) -> Array:
    noise = (1e-12 * abs(points).max(axis=0)) ** 2
    return (_independence(estimates) > 1e-10) & [(diagonal(matrix) > noise).all(0) for matrix in estimates]


family.require(
    "each row of samples ends in a class number, from 1 to `classes`", lambda members: members.any(axis=0)
)
family.require("every class has a sample", lambda counts: counts > 0)
family.require("the samples vary in every direction, so that Σ has an inverse", _can_be_inverted)


@family.mistake("divisors")
def other_divisor(counts: Array, unbiased: Array, shape: Shape) -> Array:
    return divisors(counts - (1 - unbiased), shape)


@family.mistake("divisors")
def scatter_not_divided(divisors: Array) -> Array:
    return np.ones_like(divisors)


@family.mistake("residuals")
def samples_not_centred(points: Array) -> Array:
    return points


@family.mistake("residuals")
def centred_on_grand_mean(points: Array) -> Array:
    return points - points.mean(axis=0)


@family.mistake("estimates")
def pooled_without_weights(estimates: Array, own_estimates: Array, shape: Shape) -> Array:
    return _for_each_class(own_estimates, shape) / shape.classes if _pools(shape) else estimates


@family.mistake("divisors")
def pooled_as_one_sample(divisors: Array, counts: Array, shape: Shape) -> Array:
    return _for_each_class(counts, shape) - 1 if _pools(shape) else divisors


@family.mistake("estimates")
def deviation_as_variance(estimates: Array) -> Array:
    return np.where(identity_like(estimates[0]), np.sqrt(estimates), estimates)


@family.mistake("estimates")
def covariances_pooled(estimates: Array, scatters: Array, divisors: Array, shape: Shape) -> Array:
    return estimates if _pools(shape) else 0 * estimates + scatters.sum(axis=0) / divisors.sum(axis=0)


@family.mistake("covariances")
def covariances_not_pooled(covariances: Array, own_estimates: Array, shape: Shape) -> Array:
    return own_estimates if _pools(shape) else covariances


family.use(bayes.chain, separate.chain, nearest.chain)
# The slack is for those who go by the linear or quadratic decision function.
family.step(slack=0.004)(bayes.discriminants)
family.mistake("decision")(bayes.likelihood_decides)


@family.step
def posterior(posteriors: Array) -> Array:
    return posteriors[0]


@family.step
def decision(posterior: Array, posteriors: Array, shape: Shape) -> Array:
    return largest(np.array([posterior, 1 - posterior]) if shape.classes == 2 else posteriors)


@family.mistake("posterior")
def other_class_posterior(posterior: Array) -> Array:
    return 1 - posterior


def _all_distinct(points: Array, shape: Shape) -> Array:
    return ((points[:, None] == points).all(axis=2).sum(axis=0) == 1) | (shape.dimension == 1)


family.rule("no two samples coincide, unless on a line", _all_distinct)
family.rule("the means differ", lambda means: (means != np.roll(means, 1, axis=0)).any(axis=1))
family.rule("no mean is the origin", lambda means: means.any(axis=1))
family.rule(
    "the features are correlated, if a full covariance is wanted",
    lambda is_diagonal, shape: ~is_diagonal | (shape.covariance != "full" or shape.dimension == 1),
)
family.rule("no correlation is above 0.8", lambda covariances: _independence(covariances) >= 0.36)
family.rule("each determinant is from 1/4 to 16", lambda determinants: between(determinants, 0.25, 16))
family.rule("no determinant is 1", lambda determinants: ~np.isclose(determinants, 1))
family.rule("the two largest posteriors differ by 0.1 or more", lambda posteriors: lead(posteriors) >= 0.1)
family.rule(
    "each class's constant is under 10", lambda inverses, means: bayes.distances(inverses, means) < 20
)
family.balance(lambda decision: decision)
family.balance(lambda decision, nearest_mean: (decision & nearest_mean).any(axis=0))
