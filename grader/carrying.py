"""A student's own answer as a value to go on from, for follow-through."""

from dataclasses import dataclass

import numpy as np

from ..exercises.forms import Form
from ..exercises.maths import Array, determinant
from ..exercises.spread import fits, unit
from ..exercises.tolerance import ANSWER_DIGITS
from .comparison import Verdict, coefficients_of
from .notation import Reading


@dataclass(frozen=True)
class Carried:
    value: Array
    """In the shape of the step that it stands in for."""
    doubt: Array
    """How far the number that the student went on with may be from the one that they wrote."""


def carried(form: Form, reading: Reading, verdict: Verdict, right: Array) -> list[Carried]:
    """The ways to go on from this answer: none if it is degenerate. `right` is the step's own value."""
    if form.kind == "choice":
        return [Carried(np.arange(len(right))[:, None] == reading.values[0], None)] if reading.values else []
    terms = coefficients_of(form, reading) or [] if form.kind == "function" else None
    typed = np.array(reading.values if terms is None else [term.value for term in terms], dtype=float)
    wanted = right[np.isfinite(right)] if form.kind in ("thresholds", "labels") else right.ravel()
    if len(typed) != len(wanted) or (verdict.credit < 1 and _is_degenerate(form, typed, wanted, verdict)):
        return []
    scales = _scales(reading, verdict, typed, wanted) if form.kind == "function" else [1.0]
    padding = np.full(right.size - len(typed), np.nan)
    return [
        Carried(
            np.append(typed / scale, padding).reshape(right.shape),
            np.append(_doubt(typed) / abs(scale), np.zeros_like(padding)).reshape(right.shape)
            if form.is_numeric
            else None,
        )
        for scale in scales
    ]


def _is_degenerate(form: Form, typed: Array, right: Array, verdict: Verdict) -> bool:
    """An answer that would make the later parts trivial or meaningless."""
    if not np.isfinite(typed).all():
        return True
    if not form.is_numeric:
        return False
    all_alike = form.kind != "function" and np.ptp(typed) == 0 < np.ptp(right) if len(typed) else False
    if not typed.any() or (all_alike and not verdict.credit):
        return True
    if form.kind == "function":
        return not typed[:-1].any()
    if form.kind == "matrix":
        return (
            abs(determinant(typed.reshape(form.size, form.size))) <= 1e-12 * np.abs(typed).max() ** form.size
        )
    if form.probability and len(typed) == 1:
        return not 0 < typed[0] < 1
    return form.probability and bool(typed.min() < 0 or np.count_nonzero(typed) < 2)


def _scales(reading: Reading, verdict: Verdict, typed: Array, right: Array) -> list[float]:
    """Any multiple of a function is allowed, but the later steps need the true one."""
    if verdict.credit:
        return [abs(verdict.scale) if reading.sided else verdict.scale]
    slopes, right_slopes = typed[:-1], right[:-1]
    scale = slopes @ right_slopes / (right_slopes @ right_slopes) if right_slopes.any() else 0.0
    in_proportion = scale and np.abs(slopes - scale * right_slopes).max() <= 0.03 * np.abs(slopes).max()
    if not reading.sided:
        return [scale] if in_proportion else []
    return [1.0, abs(scale)] if in_proportion and abs(abs(scale) - 1) > 1e-9 else [1.0]


def _doubt(typed: Array) -> Array:
    """Answers are asked for to three digits, but the working goes on with four."""
    last_place = unit(typed, ANSWER_DIGITS)
    is_short, has_three = fits(typed, ANSWER_DIGITS - 1), fits(typed, ANSWER_DIGITS)
    return last_place * np.where(is_short, 0.5 * (typed % 1 != 0), np.where(has_three, 1, 0.1))
