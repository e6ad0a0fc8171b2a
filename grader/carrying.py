"""A student's own answer as a value to go on from, for follow-through."""

from dataclasses import dataclass

import numpy as np

from ..exercises.forms import Form
from ..exercises.maths import Array, determinant
from ..exercises.spread import fits, unit
from ..exercises.tolerance import ANSWER_DIGITS, rounded
from .comparison import Verdict, coefficients_of
from .notation import Reading

# A probability from which, or to which, a student can go on without working.
NEAR_CERTAIN = 0.995
# Slopes or a matrix so many times too small or too large leave the features nothing to do.
FAR = 100


@dataclass(frozen=True)
class Carried:
    value: Array
    """In the shape of the step that it stands in for."""
    doubt: Array
    """How far the number that the student went on with may be from the one that they wrote."""


def carried(
    form: Form, reading: Reading, verdict: Verdict, right: Array, is_explained: bool
) -> list[Carried]:
    """The ways to go on from this answer: none if it is degenerate. `right` is the step's own value."""
    if form.kind == "choice":
        return [Carried(np.arange(len(right))[:, None] == reading.values[0], None)] if reading.values else []
    terms = coefficients_of(form, reading) or [] if form.kind == "function" else None
    typed = np.array(reading.values if terms is None else [term.value for term in terms], dtype=float)
    wanted = right[np.isfinite(right)] if form.kind in ("thresholds", "labels") else right.ravel()
    fits_step = len(typed) == len(wanted) or (form.kind == "thresholds" and 0 < len(typed) < len(wanted))
    if not fits_step or not np.isfinite(typed).all():
        return []
    if form.is_numeric and not is_explained and _is_degenerate(form, typed, wanted, verdict):
        return []

    def as_step(entries: Array, before: int, after: float) -> Array:
        padding = (before, right.size - before - len(entries))
        return np.pad(entries, padding, constant_values=(-np.inf if after else 0, after)).reshape(right.shape)

    doubt = _doubt(typed)
    if form.kind == "function":
        ways = [(typed / scale, doubt / abs(scale)) for scale in _scales(reading, verdict, typed, wanted)]
    elif form.kind == "matrix" and not np.array_equal(
        typed, mirrored := typed.reshape(form.size, -1).T.ravel()
    ):
        # Expanding a quadratic form averages a matrix with its transpose.
        ways = [(typed, doubt), (mirrored, doubt), ((typed + mirrored) / 2, doubt)]
    else:
        ways = [(typed, doubt)]
    if form.kind in ("function", "matrix") and not is_explained:
        used = slice(-1 if form.kind == "function" else None)
        ways = [
            way for way in ways if 1 / FAR < abs(way[0][used]).max() / (abs(wanted[used]).max() or 1) < FAR
        ]
    # A threshold that was missed lies, in effect, at infinity.
    skipped = min(
        range(len(wanted) - len(typed) + 1), key=lambda at: abs(wanted[at:][: len(typed)] - typed).sum()
    )
    return [Carried(as_step(value, skipped, np.nan), as_step(error, skipped, 0)) for value, error in ways]


def _is_degenerate(form: Form, typed: Array, right: Array, verdict: Verdict) -> bool:
    """An answer that would make the later parts trivial or meaningless."""
    if form.kind == "function":
        return not typed[:-1].any()
    if not typed.any() or (len(typed) > 1 and np.ptp(typed) == 0 < np.ptp(right) and not verdict.credit):
        return True
    if form.kind == "matrix":
        size = form.size
        return abs(determinant(typed.reshape(size, size))) <= 1e-12 * np.abs(typed).max() ** size
    if form.probability and len(typed) == 1:
        return not 0 < typed[0] < 1
    return form.probability and bool(typed.min() < 0 or typed.max() >= min(1, NEAR_CERTAIN * typed.sum()))


def _scales(reading: Reading, verdict: Verdict, typed: Array, right: Array) -> list[float]:
    """Any multiple of a function is allowed, but the later steps need the true one."""
    if verdict.credit:
        return [abs(verdict.scale) if reading.sided else verdict.scale]
    places = np.flatnonzero(typed * right)
    ratios = typed[places] / right[places]
    # The scale shows in two coefficients that agree on it, or in a slope that was made 1.
    agreeing = np.isclose(ratios[:, None], ratios, rtol=0.03).sum(axis=1) > 1
    is_telling = agreeing | ((places < len(typed) - 1) & ((abs(typed[places]) == 1) | (len(typed) == 2)))
    shown = (ratio if not reading.sided else abs(ratio) for ratio in ratios[is_telling].tolist())
    return list(dict.fromkeys([*([1.0] if reading.sided else []), *(rounded(ratio, 6) for ratio in shown)]))


def _doubt(typed: Array) -> Array:
    """Answers are asked for to three digits, but the working goes on with four."""
    last_place = unit(typed, ANSWER_DIGITS)
    is_short, has_three = fits(typed, ANSWER_DIGITS - 1), fits(typed, ANSWER_DIGITS)
    return last_place * np.where(is_short, 0.5 * (typed % 1 != 0), np.where(has_three, 1, 0.1))
