"""Inverting the step `covariance`, which may hold several matrices on an axis before the variants."""

import numpy as np

from ..chain import Chain
from ..maths import Array, adjugate, determinant, identity_like, inverse

chain = Chain()


@chain.step
def det(covariance: Array) -> Array:
    return determinant(covariance)


@chain.step
def cofactors(covariance: Array) -> Array:
    return adjugate(covariance)


@chain.step
def is_diagonal(covariance: Array) -> Array:
    return (covariance * identity_like(covariance) == covariance).all(axis=(0, 1))


@chain.step
def inverse_covariance(covariance: Array) -> Array:
    return inverse(covariance)


@chain.mistake("inverse_covariance")
def covariance_not_inverted(covariance: Array) -> Array:
    return covariance


@chain.mistake("inverse_covariance")
def euclidean_distance(covariance: Array) -> Array:
    return identity_like(covariance)


@chain.mistake("inverse_covariance")
def off_diagonals_ignored(covariance: Array) -> Array:
    return inverse(covariance * identity_like(covariance))


@chain.mistake("inverse_covariance")
def off_diagonal_sign(inverse_covariance: Array) -> Array:
    return inverse_covariance * (2 * identity_like(inverse_covariance) - 1)


@chain.mistake("inverse_covariance")
def adjugate_not_divided(cofactors: Array, inverse_covariance: Array) -> Array:
    return cofactors if len(cofactors) > 1 else inverse_covariance


@chain.mistake("inverse_covariance")
def deviation_for_variance(inverse_covariance: Array, is_diagonal: Array) -> Array:
    return np.where(is_diagonal, np.sqrt(inverse_covariance), inverse_covariance)
