"""Confusion matrices by randomised quasi-Monte Carlo, for three or more classes off a line.

Every class gets the same number of points, and a point counts for each class in proportion to its density
there. A least risk is then the mean of a bounded, continuous function, which scrambled Sobol points integrate
far better than random ones. Independent scramblings give the error.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import ndtri
from scipy.stats import qmc

from ..maths import Array
from ..progress import Progress
from .comparison import contenders
from .confusion import Confusion
from .problem import Gaussian
from .quadratic_form import log_ratio

_REPLICATES = 32
_FIRST_POINTS = 2**12
_BITS = 30
_CACHED_NUMBERS = 2**17
_UNSEEN = 8  # An event this many times likelier than one point goes unseen once in e⁸ runs.


def sampled_confusions(
    gaussians: Sequence[Gaussian], tables: Sequence[Array], progress: Progress
) -> Iterator[tuple[list[Confusion], float]]:
    """Ever better estimates for each table's rule, each with the arithmetic operations spent so far."""
    ratios = _LogRatios(gaussians)
    rules = [_Rule(table) for table in tables]
    classes = len(gaussians)
    engines = [qmc.Sobol(ratios.size, bits=_BITS, rng=seed) for seed in range(_REPLICATES)]
    block = min(_FIRST_POINTS, 2 ** (_CACHED_NUMBERS // max(classes**2, ratios.terms // 8)).bit_length())
    work = classes**2 * (ratios.terms + 200) + 20 * ratios.terms + 800 * ratios.size
    done = 0
    while True:
        more = done or block
        for index in progress(range(_REPLICATES * more // block), "Integrating"):
            replicate = index % _REPLICATES
            scores = ratios.at(ndtri(engines[replicate].random(block).T + 2.0 ** -(_BITS + 1)))
            scores -= scores.max(axis=0)
            shares = np.exp(np.maximum(scores, -600, out=scores), out=scores)
            shares /= shares.sum(axis=0)
            for rule in rules:
                rule.count(replicate, shares)
        done += more
        yield [rule.confusion(done * _REPLICATES) for rule in rules], done * _REPLICATES * work


class _LogRatios:
    """Each class's log density at a point drawn from each class, as polynomials in one standard normal z."""

    def __init__(self, gaussians: Sequence[Gaussian]) -> None:
        matrices, vectors, constants = [], [], []
        for truth in gaussians:
            forms = [log_ratio(other, truth) for other in gaussians]
            matrix, vector = np.array([f.matrix for f in forms]), np.array([f.vector for f in forms])
            constant = np.array([float(form.constant) for form in forms])
            axes = _principal_axes(matrix, vector, constant)
            matrices.append(axes.T @ matrix @ axes)
            vectors.append(vector @ axes)
            constants.append(constant)
        matrix, vector, constant = (np.stack(parts, axis=1) for parts in (matrices, vectors, constants))
        self.classes, self.size = len(gaussians), vector.shape[-1]
        self.curved = bool(matrix.any())
        if not self.curved:  # With one covariance, only the span of the means matters.
            self.size = min(self.size, self.classes - 1)
        rows, columns = np.triu_indices(self.size if self.curved else 0)
        squares = matrix[..., rows, columns] * np.where(rows == columns, 1, 2)
        coefficients = np.concatenate([constant[..., None], vector[..., : self.size], squares], axis=-1)
        self.terms = coefficients.shape[-1]
        self.coefficients = coefficients.reshape(-1, self.terms)

    def at(self, z: Array) -> Array:
        """A row for each class, and a column for each point of each class."""
        terms = np.empty((self.terms, z.shape[1]))
        terms[0], terms[1 : self.size + 1] = 1, z
        start = self.size + 1
        for row in range(self.size if self.curved else 0):
            np.multiply(terms[1 + row], terms[1 + row : self.size + 1], out=terms[start:][: self.size - row])
            start += self.size - row
        return (self.coefficients @ terms).reshape(self.classes, -1)


def _principal_axes(matrices: Array, vectors: Array, constants: Array) -> Array:
    """Directions by how much they matter to the nearest rivals, as Sobol's first axes are his most even."""
    slopes = np.concatenate([vectors[:, None], 2 * matrices], axis=1)
    spreads = np.maximum(np.sqrt((slopes**2).sum(axis=(1, 2))), 1e-150)
    distances = (constants + np.trace(matrices, axis1=1, axis2=2)) / spreads
    weights = np.maximum(np.exp(-(np.minimum(abs(distances), 10) ** 2) / 4), 1e-3) / spreads
    stacked = (slopes * weights[:, None, None]).reshape(-1, vectors.shape[1])
    return np.linalg.svd(stacked, full_matrices=False)[2].T


class _Rule:
    def __init__(self, table: Array) -> None:
        self.actions = contenders(table)
        self.table = (table[self.actions] / (table[self.actions].max() or 1)).astype(float)
        self.counts = np.zeros((_REPLICATES, *table.shape))
        self.doubt = np.zeros(table.shape[1])

    def count(self, replicate: int, shares: Array) -> None:
        risks = self.table @ shares
        taken = (risks <= risks.min(axis=0) * (1 + 1e-13)).astype(float)
        if taken.sum() > taken.shape[1]:
            ties = taken.sum(axis=0)
            self.doubt += shares @ (ties > 1)
            taken /= ties
        self.counts[replicate, self.actions] += taken @ shares.T

    def confusion(self, points: int) -> Confusion:
        # Dividing by the pooled totals leaves no bias, and the replicates scatter as that quotient does.
        totals = self.counts.sum(axis=1, keepdims=True)
        pooled = self.counts.sum(axis=0) / totals.sum(axis=0)
        estimates = pooled + (self.counts - pooled * totals) / totals.mean(axis=0)
        return Confusion(estimates, np.full_like(self.doubt, _UNSEEN / points), self.doubt / points)
