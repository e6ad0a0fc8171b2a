"""Gaussian classes on a line: the MAP rule's thresholds, and the chance of landing in each region."""

import numpy as np

from ..chain import Chain
from ..maths import Array, leaders, leading_cuts, pairwise_roots, phi
from . import priors

# The printed table has z to two decimals and Φ to four.
Z_SLACK, PHI_SLACK = 0.005, 0.00005

chain = Chain()
chain.use(priors.chain)


@chain.step(rounded=False)
def centres(means: Array) -> Array:
    return means[:, 0]


@chain.step(rounded=False)
def variances(covariances: Array) -> Array:
    return covariances[:, 0, 0]


@chain.step
def deviations(variances: Array) -> Array:
    return np.sqrt(variances)


@chain.step(rounded=False)
def precisions(variances: Array) -> Array:
    return 1 / variances


@chain.step
def slopes(centres: Array, precisions: Array) -> Array:
    return centres * precisions


@chain.step
def mean_terms(centres: Array, precisions: Array) -> Array:
    return -(centres**2) * precisions / 2


@chain.step
def log_scales(variances: Array) -> Array:
    """With one variance the term is common to all classes, and is dropped."""
    return np.where((variances == variances[0]).all(axis=0), 0, -np.log(variances) / 2)


@chain.step
def constants(mean_terms: Array, log_scales: Array, log_priors: Array) -> Array:
    return mean_terms + log_scales + log_priors


@chain.step(rounded=False)
def parabolas(precisions: Array, slopes: Array, constants: Array) -> Array:
    """Each class's discriminant a x² + b x + c, as (a, b, c)."""
    return np.stack([-precisions / 2, slopes, constants], axis=1)


@chain.step(rounded=False)
def crossings(parabolas: Array) -> Array:
    return leading_cuts(parabolas)


# The slack is for those who add a shift to the midpoint of the means, rounding both.
@chain.step(slack=0.0005)
def thresholds(crossings: Array) -> Array:
    return crossings


@chain.step(rounded=False)
def labels(parabolas: Array, crossings: Array) -> Array:
    return leaders(parabolas, crossings)


def standardised(cuts: Array, centres: Array, deviations: Array) -> Array:
    """z for each threshold (row) under each class (column)."""
    return (cuts[:, None] - centres[None]) / deviations[None]


def confusion_of(below: Array, labels: Array) -> Array:
    """P(decide i | class j), from Φ at each threshold and the decision on each interval."""
    edge = np.ones_like(below[:1])
    masses = np.diff(np.concatenate([0 * edge, np.where(np.isnan(below), 1, below), edge]), axis=0)
    return np.array([(masses * (labels == i)[:, None]).sum(axis=0) for i in range(below.shape[1])])


@chain.step(slack=Z_SLACK)
def z_scores(thresholds: Array, centres: Array, deviations: Array) -> Array:
    return standardised(thresholds, centres, deviations)


@chain.step(slack=PHI_SLACK)
def below(z_scores: Array) -> Array:
    return phi(z_scores)


@chain.step
def confusion(below: Array, labels: Array) -> Array:
    return confusion_of(below, labels)


# Thresholds far from every class leave nothing to look up.
chain.carry_only_if(lambda z_scores: (np.abs(z_scores) <= 4).any(axis=(0, 1)))


@chain.mistake("precisions")
def deviation_for_variance(deviations: Array) -> Array:
    return 1 / deviations


@chain.mistake("precisions")
def euclidean_distance(variances: Array) -> Array:
    return np.ones_like(variances)


@chain.mistake("precisions")
def half_dropped(precisions: Array) -> Array:
    return 2 * precisions


@chain.mistake("covariances")
def variance_as_deviation(covariances: Array) -> Array:
    return covariances**2


@chain.mistake("log_scales")
def determinant_dropped(log_scales: Array) -> Array:
    return np.zeros_like(log_scales)


@chain.mistake("thresholds")
def hidden_crossing_kept(parabolas: Array) -> Array:
    return pairwise_roots(parabolas)


@chain.mistake("z_scores")
def z_over_variance(z_scores: Array, deviations: Array) -> Array:
    return z_scores / deviations[None]
