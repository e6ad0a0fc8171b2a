"""Compare a reading with a value: the key's, a mistake's, or the one that follows from earlier answers."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..exercises.exact import as_fraction
from ..exercises.forms import Form
from ..exercises.key import Tolerance
from ..exercises.spread import unit
from ..exercises.tolerance import ANSWER_DIGITS, EDGE, NOISE, SHORT_DIGITS, rounded, window
from .notation import Coefficient, Reading

SIDES_CREDIT = Fraction(1, 2)
SIDES_REVERSED, SIDES_NOT_STATED = "sides_reversed", "sides_not_stated"

_ZERO = Coefficient(0.0, 0.0, 0.0)


class Expected(NamedTuple):
    values: Sequence[float]
    spreads: Sequence[float]
    tolerance: Tolerance | None


class Verdict(NamedTuple):
    credit: Fraction
    entries: tuple[int, int] | None = None
    sides: str | None = None
    """The code of what is amiss with a right boundary."""
    scale: float = 1.0
    """For a function: which multiple of the expected one was typed. Negative if its sides are reversed."""


RIGHT, WRONG = Verdict(Fraction(1)), Verdict(Fraction(0))


def compare(form: Form, reading: Reading, expected: Expected) -> Verdict:
    if form.kind == "choice":
        return RIGHT if reading.values and reading.values[0] in expected.values else WRONG
    if form.kind == "labels":
        return RIGHT if reading.values == tuple(expected.values) else WRONG
    if not all(map(math.isfinite, expected.values)):
        return WRONG
    if form.kind == "function":
        return _function(form, reading, expected)
    if form.kind == "thresholds":
        return _in_any_order(form, reading.values, expected)
    return _by_entry(form, reading.values, expected)


def coefficients_of(form: Form, reading: Reading) -> list[Coefficient] | None:
    """In the order of `form.monomials`. None if the function has a term that the form has not."""
    terms = form.monomials
    noise = NOISE * max((abs(c.value) for c in reading.terms.values()), default=0)
    real = {term: c for term, c in reading.terms.items() if not abs(c.value) <= noise}
    return [real.get(term, _ZERO) for term in terms] if real.keys() <= set(terms) else None


def _share(right: int, out_of: int) -> Verdict:
    return Verdict(Fraction(right, out_of), (right, out_of)) if right > 0 else WRONG


def _by_entry(form: Form, typed: Sequence[float], expected: Expected) -> Verdict:
    """A zero that should be zero earns nothing by itself, so a page of zeros scores 0."""
    values, spreads, tolerance = expected
    hits = [
        window(v, s, tolerance, form.digits).accepts(t)
        for t, v, s in zip(typed, values, spreads, strict=True)
    ]
    if all(hits):
        return RIGHT
    counted = [hit for hit, value in zip(hits, values, strict=True) if value or not hit]
    return _share(sum(counted), len(counted))


def _in_any_order(form: Form, typed: Sequence[float], expected: Expected) -> Verdict:
    """Each value too many cancels a right one, so listing guesses does not pay."""
    left = sorted(typed)
    for value, spread in sorted(zip(expected.values, expected.spreads, strict=True)):
        match = next(filter(window(value, spread, expected.tolerance, form.digits).accepts, left), None)
        if match is not None:
            left.remove(match)
    wanted, found = len(expected.values), len(typed) - len(left)
    return RIGHT if found == wanted == len(typed) else _share(found - max(0, len(typed) - wanted), wanted)


def _function(form: Form, reading: Reading, expected: Expected) -> Verdict:
    typed = coefficients_of(form, reading)
    if typed is None or not all(math.isfinite(coefficient.value) for coefficient in typed):
        return WRONG
    for sign in (1, -1):
        signed = typed if sign > 0 else [Coefficient(-v, -b, -a) for v, a, b in typed]
        if scale := _scale(signed, expected, form.digits):
            if not reading.sided:
                return Verdict(SIDES_CREDIT, sides=SIDES_NOT_STATED, scale=sign * scale)
            return (
                Verdict(Fraction(1), scale=scale)
                if sign > 0
                else Verdict(SIDES_CREDIT, None, SIDES_REVERSED, -scale)
            )
    return WRONG


def _scale(typed: Sequence[Coefficient], expected: Expected, digits: int | None) -> float | None:
    """A positive multiple of the expected function that every typed coefficient agrees with."""
    values, spreads, tolerance = expected
    slopes = [(c, value) for c, value in zip(typed[:-1], values[:-1], strict=True) if value]
    ratios = [c.value / value for c, value in slopes or zip(typed[-1:], values[-1:], strict=True) if value]
    if not ratios:
        return None if any(c.value for c in typed) else 1.0
    if tolerance:
        return _scale_within(tolerance, typed, values, ratios)
    if min(ratios) < 0:
        return None
    ranges = _ranges(typed, digits)

    def fits(k: float) -> bool:
        return k > 0 and all(
            (low <= k * (value + spread) and high >= k * (value - spread))
            or window(k * value, k * spread, None, digits).accepts(c.value)
            for c, (low, high), value, spread in zip(typed, ranges, values, spreads, strict=True)
        )

    if fits(1):
        return 1.0
    # However they were rescaled and rounded, equal slopes stay equal.
    sizes = {abs(value): abs(c.value) for c, value in slopes}
    if any(not math.isclose(abs(c.value), sizes[abs(value)], rel_tol=0.011) for c, value in slopes):
        return None
    is_plain = _is_plain_multiple(ratios)
    # A coefficient typed without rounding, like the 1 in x1 + x2 < 1.33, shows the scale.
    shown = [ratio for ratio, (c, _) in zip(ratios, slopes, strict=False) if c.low == c.high or is_plain]
    to_unit_length = 1 / (math.hypot(*values[:-1]) or 1)
    if scale := next(filter(fits, [*shown, to_unit_length]), None):
        return scale
    # Slopes that were rounded to two digits can come out as a simple multiple by chance.
    by_chance = abs(ratios[0] - 1) > EDGE and _is_short(typed) and any(c.value % 1 for c in typed[:-1])
    if is_plain and not by_chance:
        return None
    return _any_scale(_ranges(_with_dropped_zeros(typed), digits), values, spreads)


def _scale_within(
    tolerance: Tolerance, typed: Sequence[Coefficient], values: Sequence[float], ratios: Sequence[float]
) -> float | None:
    """The lecturer's tolerance holds at the key's scale, or at a slope of 1, as in x1 + x2 < 1.33."""
    pairs = list(zip(typed, values, strict=True))
    for k in (k for k in (1.0, *ratios) if k > 0):
        has_slope_one = any(abs(c.value) == 1 and math.isclose(c.value, k * value) for c, value in pairs[:-1])
        for size in (1, k) if has_slope_one else (1,):
            if all(
                window(size * value, 0, tolerance, None).accepts(size * c.value / k) for c, value in pairs
            ):
                return k
    return None


def _ranges(typed: Sequence[Coefficient], digits: int | None) -> list[tuple[float, float]]:
    """What each coefficient may stand for. Large rounded terms that cancel buy no more than this."""
    largest = max(abs(c.value) for c in typed)
    reaches = [unit(c.value, digits) if digits else 0.05 * abs(c.value) + 0.01 * largest for c in typed]
    return [(max(c.low, c.value - r), min(c.high, c.value + r)) for c, r in zip(typed, reaches, strict=True)]


def _is_plain_multiple(ratios: Sequence[float]) -> bool:
    """The slopes are exactly a simple multiple of the right ones. Then 1.5 is 1.5, not a rounded 1.54."""
    simple = as_fraction(ratios[0]) if max(ratios) - min(ratios) <= EDGE * max(ratios) else None
    return simple is not None and max(simple.numerator, simple.denominator) <= 10


def _with_dropped_zeros(typed: Sequence[Coefficient]) -> Sequence[Coefficient]:
    """Beside a rounded 0.98, the coefficient 0.2 is 0.20. A 1 is what the function was scaled to."""
    if all(c.low == c.high for c in typed):
        return typed
    decimals = [c for c in typed if c.low != c.high]
    widened = []
    for c in typed:
        digits = SHORT_DIGITS if _is_short([c, *decimals]) else ANSWER_DIGITS
        is_bare = c.low == c.high and abs(c.value) not in (0, 1) and c.value == rounded(c.value, digits)
        half = unit(c.value, digits) / 2 if is_bare else 0
        outward = half if digits == SHORT_DIGITS else 2 * half  # Three digits may have been cut.
        below, above = (half, outward) if c.value > 0 else (outward, half)
        widened.append(Coefficient(c.value, c.low - below, c.high + above))
    return widened


def _is_short(typed: Sequence[Coefficient]) -> bool:
    return all(c.value == rounded(c.value, SHORT_DIGITS) for c in typed)


def _any_scale(
    ranges: Sequence[tuple[float, float]], values: Sequence[float], spreads: Sequence[float]
) -> float | None:
    """For a function that was rescaled, say to unit length, and then rounded."""
    least, most = 0.0, math.inf
    for (low, high), value, spread in zip(ranges, values, spreads, strict=True):
        # Needs low <= k (value + spread), and k (value - spread) <= high.
        for slope, bound in ((value + spread, low), (spread - value, -high)):
            if slope > 0:
                least = max(least, bound / slope)
            elif slope < 0:
                most = min(most, bound / slope)
            elif bound > 0:
                return None
    return (least + most) / 2 if 0 < least <= most < math.inf else None
