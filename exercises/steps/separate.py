"""Inverting each class's own covariance, with the mistakes of `inverse`."""

import numpy as np

from ..chain import Chain
from ..maths import Array, identity_like
from . import inverse

chain = Chain()
chain.use(inverse.chain)


@chain.step(rounded=False)
def covariance(covariances: Array) -> Array:
    return np.moveaxis(covariances, 0, 2)


@chain.step(rounded=False)
def inverses(inverse_covariance: Array) -> Array:
    return np.moveaxis(inverse_covariance, 2, 0)


@chain.mistake("covariances")
def off_diagonals_ignored(covariances: Array) -> Array:
    """In the determinants too."""
    return covariances * identity_like(covariances[0])
