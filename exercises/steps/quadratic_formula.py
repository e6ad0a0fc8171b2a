"""Where the lead passes among `contenders`, parabolas (a, b, c) on a line, as it is found on paper.

The school formula loses digits where its terms cancel, so its pieces are steps that get rounded.
"""

import numpy as np

from ..chain import Chain
from ..maths import Array, leaders, leading_cuts

chain = Chain()


@chain.step(rounded=False)
def owners(contenders: Array) -> Array:
    """The leader on each interval, counted from 0 and padded with NaN."""
    return leaders(contenders, leading_cuts(contenders))


@chain.step
def boundaries(contenders: Array, owners: Array) -> Array:
    """For each cut, the leader on its left less the leader on its right."""
    leading = np.take_along_axis(contenders, np.nan_to_num(owners).astype(int)[:, None], axis=0)
    return np.where(np.isnan(owners[1:, None]), np.nan, leading[:-1] - leading[1:])


@chain.step
def radicand_terms(boundaries: Array) -> Array:
    a, b, c = boundaries.swapaxes(0, 1)
    return np.array([b * b, 4 * a * c])


@chain.step
def radicals(radicand_terms: Array) -> Array:
    return np.sqrt(radicand_terms[0] - radicand_terms[1])


# The slack is for those who complete the square, or add a shift to the midpoint of the means.
@chain.step(slack=0.001)
def cuts(boundaries: Array, radicals: Array) -> Array:
    """Each boundary falls through 0 at its cut, which settles the sign of the root."""
    a, b, c = boundaries.swapaxes(0, 1)
    return np.where(a == 0, -c / b, (-b - radicals) / (2 * a))
