"""The shortcut to a `decision`: take the class whose mean is nearest."""

import numpy as np

from ..chain import Chain
from ..maths import Array, dot, smallest

chain = Chain()


@chain.step
def nearest_mean(means: Array, x: Array) -> Array:
    return smallest(np.array([dot(x - mean, x - mean) for mean in means]))


chain.rule("one mean is the nearer", lambda nearest_mean: nearest_mean.sum(axis=0) == 1)


@chain.mistake("decision")
def nearest_mean_decides(nearest_mean: Array) -> Array:
    return nearest_mean
