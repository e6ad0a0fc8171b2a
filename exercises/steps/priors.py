"""The priors' part in a discriminant."""

import numpy as np

from ..chain import Chain
from ..maths import Array

chain = Chain()


@chain.step
def log_priors(priors: Array) -> Array:
    return np.log(priors)


@chain.mistake("log_priors")
def priors_ignored(priors: Array) -> Array:
    return np.zeros_like(priors)


@chain.mistake("log_priors")
def priors_swapped(log_priors: Array) -> Array:
    return log_priors[::-1]


@chain.mistake("log_priors")
def log_base_ten(priors: Array) -> Array:
    return np.log10(priors)


@chain.mistake("log_priors")
def priors_not_logged(priors: Array) -> Array:
    return priors
