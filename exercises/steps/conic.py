"""What kind of curve a quadratic `decision_function` in the plane changes sign on."""

import numpy as np

from ..chain import Chain
from ..key import Shape
from ..maths import TIE, Array

KINDS = ("circle", "ellipse", "parabola", "hyperbola", "line", "pair of lines", "no boundary")
# Wider than the shake that `spread` gives the givens, so that a parabola stays one.
LEVEL = 1e-7
# The most that rounding a parabola's coefficients to two digits can tilt it.
ROUNDED = 0.1

chain = Chain()


def _sum(*terms: Array, noise: Array = TIE) -> Array:
    """Exactly 0 where the terms cancel."""
    total = sum(terms)
    return np.where(abs(total) <= noise * sum(map(abs, terms)), 0, total)


def discriminant(coefficients: Array, noise: Array) -> Array:
    a, b, c = coefficients[:3]
    return _sum(b * b, -4 * a * c, noise=noise)


@chain.step(rounded=False)
def conic_terms(decision_function: Array, shape: Shape) -> Array:
    """A to F of A x1² + B x1 x2 + C x2² + D x1 + E x2 + F. Off the plane there is no conic."""
    return decision_function if shape.dimension == 2 else np.zeros((6, decision_function.shape[-1]))


@chain.step(rounded=False)
def conic_discriminant(conic_terms: Array, difference: Array) -> Array:
    """`difference` is the function before a student writes it down. Their rounding spoils no parabola."""
    is_parabola = discriminant(difference, LEVEL) == 0
    return discriminant(conic_terms, np.where(is_parabola, ROUNDED, LEVEL))


@chain.step(rounded=False)
def conic_determinant(conic_terms: Array) -> Array:
    """Four times the determinant of the conic's 3 × 3 matrix: 0 where it is degenerate."""
    a, b, c, d, e, f = conic_terms
    return _sum(4 * a * c * f, b * d * e, -a * e * e, -c * d * d, -f * b * b)


@chain.step
def conic(conic_terms: Array, conic_discriminant: Array, conic_determinant: Array) -> Array:
    """A circle is an ellipse too. A function that only touches 0 makes no boundary."""
    a, b, c, d, e, f = conic_terms
    curved, proper = conic_terms[:3].any(axis=0), conic_determinant != 0
    ellipse = (conic_discriminant < 0) & ((a + c) * conic_determinant < 0)
    circle = ellipse & (b == 0) & (_sum(a, -c) == 0)
    parabola, hyperbola = proper & (conic_discriminant == 0), proper & (conic_discriminant > 0)
    line = ~curved & ((d != 0) | (e != 0))
    parallel = curved & (conic_discriminant == 0) & (_sum(d * d, e * e, -4 * a * f, -4 * c * f) > 0)
    pair = ~proper & ((conic_discriminant > 0) | parallel)
    kinds = np.array([circle, ellipse, parabola, hyperbola, line, pair])
    return np.array([*kinds, ~kinds.any(axis=0)]) & np.isfinite(conic_terms).all(axis=0)


def _by_sign(discriminant: Array) -> Array:
    signs = {"ellipse": -1, "parabola": 0, "hyperbola": 1}
    return np.array([np.sign(discriminant) == signs.get(kind, np.nan) for kind in KINDS])


@chain.mistake("conic")
def conic_test_reversed(conic_discriminant: Array) -> Array:
    return _by_sign(-conic_discriminant)


@chain.mistake("conic")
def conic_from_squares(conic_terms: Array) -> Array:
    return _by_sign(-conic_terms[0] * conic_terms[2])
