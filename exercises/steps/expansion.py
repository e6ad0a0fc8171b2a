"""Multiplying out discriminants, from the `class_weights` Σ⁻¹μ, into a `decision_function`."""

import numpy as np

from ..chain import Chain
from ..maths import Array

chain = Chain()


@chain.step
def mean_terms(class_weights: Array, means: Array) -> Array:
    return -(class_weights * means).sum(axis=1) / 2


@chain.mistake("mean_terms")
def mean_term_dropped(mean_terms: Array) -> Array:
    return np.zeros_like(mean_terms)


@chain.mistake("mean_terms")
def mean_term_not_halved(mean_terms: Array) -> Array:
    return 2 * mean_terms


@chain.mistake("mean_terms")
def mean_term_sign(mean_terms: Array) -> Array:
    return -mean_terms


@chain.mistake("decision_function")
def sides_reversed(decision_function: Array) -> Array:
    return -decision_function
