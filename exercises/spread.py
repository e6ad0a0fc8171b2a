"""How far honest working can move an answer.

Each entry of each step is moved in turn by the most that rounding it to four digits can move it, and the
effects on the answer are added up. That bounds every mixture of roundings along the chain.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .forms import Form
from .maths import Array
from .tolerance import ANSWER_DIGITS
from .work import Work, rows

# However badly a pinned problem is conditioned, an answer further off than this is not right.
MOST_RELATIVE, MOST_ABSOLUTE = 0.03, 0.005
# Working that has gone wrong was not screened for fairness, and is often conditioned worse.
SLIP_LEEWAY = 5


@dataclass(frozen=True)
class Target:
    """A part's value for each variant, as (entry, variant) arrays."""

    values: Array
    spreads: Array
    steady: Array
    """For each variant: honest working neither changes the choice nor strays past the limits above."""


def other_routes(form: Form) -> float:
    """The share to allow for the few roundings of a student who takes another route than the chain's."""
    return 10.0 ** -(form.digits or ANSWER_DIGITS)


def unit(values: Array, digits: int) -> Array:
    """One unit in the last place, when written to so many significant digits."""
    with np.errstate(all="ignore"):
        return 10.0 ** (np.floor(np.log10(np.abs(values)) + 1e-12) + 1 - digits)


def fits(values: Array, digits: int) -> Array:
    """Whether so many significant digits hold each value exactly."""
    with np.errstate(all="ignore"):
        units = values / unit(values, digits)
        return (values == 0) | (np.abs(units - np.round(units)) < 1e-7)


def targets(
    work: Work, forms: Mapping[str, Form], doubts: Mapping[str, Array] | None = None
) -> dict[str, Target]:
    """`doubts` says how far each of `work.own` may be from the number that the student went on with."""
    values = {name: rows(work[name]) for name in forms}
    moved = _moved(work, list(forms), doubts or {})
    found = {}
    for name, form in forms.items():
        value, others = values[name], rows(moved[name]).reshape(len(values[name]), -1, work.count)
        if not form.is_numeric:
            same = (others == value[:, None]) | np.isnan(value[:, None])
            found[name] = Target(value, np.zeros(value.shape), same.all(axis=(0, 1)))
            continue
        with np.errstate(all="ignore"):
            effects = np.abs(others - value[:, None])
            # Where terms cancel, floats leave 1e-16 for an exact 0. The first run shows the terms' size.
            value = np.where(np.abs(value) < 1e-4 * effects[:, 0], 0.0, value)
            spread = np.nansum(effects[:, 1:], axis=1) + other_routes(form) * np.abs(value)
            most = MOST_RELATIVE * np.abs(value) + (0 if form.probability else MOST_ABSOLUTE)
        if doubts or work.mistake:
            most = SLIP_LEEWAY * (MOST_RELATIVE * np.abs(value) + MOST_ABSOLUTE)
        found[name] = Target(value, np.minimum(spread, most), ~(spread > most).any(axis=0))
    return found


def _moved(work: Work, names: Sequence[str], doubts: Mapping[str, Array]) -> Work:
    """Copies of the variants side by side: the first with its givens barely shaken, then one a rounding."""
    used = frozenset().union(*(work.sources[name] for name in names))
    errors = {name: _rounding_error(work, name) for name in work.done if name in used} | dict(doubts)
    slots = [
        (name, row)
        for name, error in errors.items()
        if error is not None and name in used
        for row in np.flatnonzero(rows(error).any(axis=1))
    ]
    count, copies = work.count, len(slots) + 1
    nudges = {name: np.zeros((*errors[name].shape[:-1], copies * count)) for name, _ in slots}
    for copy, (name, row) in enumerate(slots, 1):
        rows(nudges[name])[row, copy * count : (copy + 1) * count] = rows(errors[name])[row]
    given = {name: np.tile(value, copies) for name, value in work.given.items()}
    for value in given.values():
        value[..., :count] *= 1 + 1e-9 * np.sin(1000 * value[..., :count])
    own = {name: np.tile(value, copies) for name, value in work.own.items()}
    return replace(work, given=given, own=own, nudges=nudges)


def _rounding_error(work: Work, name: str) -> Array:
    step, value = work.family.steps.get(name), work[name]
    if step is None or not step.rounded or name in work.own or value is None or value.dtype != float:
        return None
    digits, slack = work.shape.digits, step.slack(value) if callable(step.slack) else step.slack
    error = np.where(fits(value, digits), 0, unit(value, digits) / 2) + slack
    return np.where(np.isfinite(value), error, 0)
