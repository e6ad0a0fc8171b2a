"""The distribution of one class's log-likelihood over another's, a quadratic form in normal variables."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ..maths import Array, phi
from .problem import Gaussian

_ROUNDING = 8 * np.finfo(float).eps
_DIRECTIONS = np.exp(1j * np.radians([90, 75, 105, 60, 120]))
_MOST_STEPS = 400


@dataclass(frozen=True)
class QuadraticForm:
    """zᵀ matrix z + vector · z + constant, for a standard normal z."""

    matrix: Array
    vector: Array
    constant: Decimal


def log_ratio(other: Gaussian, truth: Gaussian) -> QuadraticForm:
    """ln p(x | other) - ln p(x | truth), for x drawn from `truth`."""
    size = len(truth.mean)
    offset = other.whitening @ (truth.mean - other.mean)
    # Subtracting before the step down to floats keeps all the digits of nearly equal covariances.
    if (other.covariance == truth.covariance).all():
        stretch = np.zeros((size, size))
    else:
        stretch = (other.whitening @ (truth.colouring - other.colouring)).astype(float)
    return QuadraticForm(
        matrix=-(stretch + stretch.T + stretch.T @ stretch) / 2,
        vector=-(np.eye(size) + stretch).T @ offset.astype(float),
        constant=truth.log_volume - other.log_volume - offset @ offset / 2,
    )


def tails(form: QuadraticForm, level: Decimal) -> tuple[float, float, float]:
    """P(form < level), P(form > level), and a bound on the error of either."""
    constant = float(form.constant - level)
    if not form.matrix.any():
        z = constant / math.hypot(*form.vector)
        return float(phi(-z)), float(phi(z)), 0.0
    squares, axes = np.linalg.eigh(form.matrix)
    linear = axes.T @ form.vector
    spread = math.hypot(*squares, *squares, *linear)
    # The smaller tail is the one to compute, so that it keeps its digits however small it is.
    side = 1 if constant + squares.sum() < 0 else -1
    squares, linear, constant = side * squares / spread, linear / spread, side * constant / spread
    # Where the density has a spike, rounding the level matters more than the quadrature does.
    nudge = _ROUNDING * (abs(constant) + len(squares))
    (least, error), (most, other_error) = (
        _above_zero(squares, linear, constant + d) for d in (-nudge, nudge)
    )
    tail = min(max((least + most) / 2, 0.0), 1.0)
    below, above = (1 - tail, tail) if side > 0 else (tail, 1 - tail)
    return below, above, abs(most - least) + error + other_error


def _above_zero(squares: Array, linear: Array, constant: float) -> tuple[float, float]:
    """P(Σ (squares z² + linear z) + constant > 0) and its error, by inverting the generating function M.

    The probability is Im ∫ M(s)/s ds / π along any path from the real axis, short of M's first pole, up to
    infinity. Going straight up, as Imhof does, the integrand may oscillate for ever. This path starts at the
    saddle point and leans whichever way is downhill, which damps the oscillation within a few turns.
    """
    drifts = np.divide(linear**2, 4 * squares, out=np.zeros_like(squares), where=abs(squares) > 1e-100)

    def log_generating(points: Array) -> Array:
        s = points[..., None]
        rest = 1 - 2 * squares * s
        # Far out, a term grows like -drift × s. Those parts are summed first, since they may cancel.
        far = abs(squares * s) > 1
        terms = np.where(far, drifts * s, (linear * s) ** 2 / 2) / rest - np.log(rest) / 2
        return terms.sum(axis=-1) + (constant - (far * drifts).sum(axis=-1)) * points

    pole = 1 / max(2 * squares.max(), 1e-24)
    starts = pole / (1 + np.exp(np.arange(-30, 90, 0.02)))
    start = starts[(log_generating(starts) - np.log(starts)).argmin()]
    height = log_generating(np.array(start))  # Chernoff's bound on the whole probability.
    if height < -700:
        return 0.0, 0.0
    rest = 1 - 2 * squares * start
    curvature = (2 * squares**2 / rest**2 + linear**2 / rest**3).sum() + start**-2
    path = [complex(start), complex(start, curvature**-0.5 / 2)]
    left_out = 1.0
    while left_out > 1e-17 and len(path) < _MOST_STEPS:
        ahead = path[-1] + path[-1].imag / 2 * _DIRECTIONS
        heights = log_generating(ahead).real - height
        path.append(complex(ahead[heights.argmin()]))
        left_out = math.exp(heights.min())

    def integral(order: int) -> float:
        nodes, weights = np.polynomial.legendre.leggauss(order)
        halves = np.diff(path)[:, None] / 2
        s = np.array(path)[:-1, None] + halves * (1 + nodes)
        return float((np.exp(log_generating(s)) / s * halves * weights).sum().imag / math.pi)

    coarse, fine = integral(16), integral(32)
    return fine, abs(fine - coarse) + left_out * math.exp(height)
