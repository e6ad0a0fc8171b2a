"""From Gaussian classes and a query point to the posteriors and the MAP class."""

import numpy as np

from ..chain import Chain
from ..maths import Array, between, determinant, identity_like, inverse, largest, quadratic_form, softmax
from . import priors

chain = Chain()
chain.use(priors.chain)


@chain.step
def inverses(covariances: Array) -> Array:
    return np.array([inverse(covariance) for covariance in covariances])


@chain.step
def determinants(covariances: Array) -> Array:
    return np.array([determinant(covariance) for covariance in covariances])


@chain.step
def offsets(x: Array, means: Array) -> Array:
    return x - means


@chain.step
def distances(inverses: Array, offsets: Array) -> Array:
    """Squared Mahalanobis distances."""
    return np.array([quadratic_form(*pair) for pair in zip(inverses, offsets, strict=True)])


@chain.step
def log_scales(determinants: Array) -> Array:
    return -np.log(determinants) / 2


# The slack is for those who multiply densities and priors, rounding each, or who keep the ln 2π.
@chain.step(slack=0.001)
def discriminants(distances: Array, log_scales: Array, log_priors: Array) -> Array:
    return -distances / 2 + log_scales + log_priors


@chain.step
def likelihoods(distances: Array, log_scales: Array, x: Array) -> Array:
    return np.exp(-distances / 2 + log_scales) / (2 * np.pi) ** (len(x) / 2)


@chain.step
def joints(likelihoods: Array, priors: Array) -> Array:
    return likelihoods * priors


@chain.step
def evidence(joints: Array) -> Array:
    return joints.sum(axis=0)


def complement_slack(posteriors: Array) -> Array:
    """For those who take the last as 1 less the others, which is no way to find a tiny one."""
    return np.minimum(0.0006, abs(posteriors) / 80)


@chain.step(slack=complement_slack)
def posteriors(discriminants: Array) -> Array:
    return softmax(discriminants)


@chain.step
def map_class(posteriors: Array) -> Array:
    return largest(posteriors)


chain.rule("the query point is not a mean", lambda offsets: offsets.any(axis=1))
chain.rule("the query point is within 3 deviations of a mean", lambda distances: distances.min(axis=0) <= 9)
chain.rule("every posterior is from 0.05 to 0.95", lambda posteriors: between(posteriors, 0.05, 0.95))


@chain.mistake("inverses")
def covariance_not_inverted(covariances: Array) -> Array:
    return covariances


@chain.mistake("inverses")
def euclidean_distance(covariances: Array) -> Array:
    return np.array([identity_like(covariance) for covariance in covariances])


@chain.mistake("covariances")
def variance_as_deviation(covariances: Array) -> Array:
    return covariances**2 if covariances.shape[1] == 1 else covariances


@chain.mistake("inverses")
def deviation_for_variance(inverses: Array) -> Array:
    return np.sqrt(inverses) if inverses.shape[1] == 1 else inverses


@chain.mistake("distances")
def half_dropped(distances: Array) -> Array:
    return 2 * distances


@chain.mistake("log_scales")
def determinant_dropped(log_scales: Array) -> Array:
    return np.zeros_like(log_scales)


@chain.mistake("log_scales")
def determinant_not_rooted(log_scales: Array) -> Array:
    return 2 * log_scales


@chain.mistake("posteriors")
def joints_as_posteriors(joints: Array) -> Array:
    return joints


@chain.mistake("posteriors")
def likelihoods_as_posteriors(likelihoods: Array) -> Array:
    return likelihoods


@chain.mistake("posteriors")
def priors_as_posteriors(priors: Array) -> Array:
    return priors


@chain.mistake("map_class")
def likelihood_decides(likelihoods: Array) -> Array:
    return largest(likelihoods)
