"""Which typed numbers count as a value: the one rule behind the grader and every LMS margin."""

from typing import NamedTuple

from .key import Tolerance

WORKING_DIGITS = 4
ANSWER_DIGITS = 3
SHORT_DIGITS = 2

# Edges are inside, whatever binary floats make of them.
EDGE = 1e-9
# What a computer leaves in place of an exact 0.
NOISE = 1e-12


class Window(NamedTuple):
    low: float
    high: float
    short: tuple[float, ...] = ()
    """Correct roundings to two digits that lie outside the range. What lies between is not accepted."""

    def accepts(self, typed: float) -> bool:
        give = EDGE * max(abs(self.low), abs(self.high)) or NOISE
        return self.low - give <= typed <= self.high + give or any(
            abs(typed - short) <= give for short in self.short
        )


def window(value: float, spread: float, tolerance: Tolerance | None, digits: int | None) -> Window:
    """Honest working lands within `spread`, and may then be rounded or cut. `digits` is the form's."""
    if tolerance:
        margin = max(tolerance.absolute, tolerance.relative * abs(value))
        return Window(value - margin, value + margin)
    ends = (value - spread, value + spread)
    reached = [*ends, *(short(end, digits or ANSWER_DIGITS) for end in ends for short in (rounded, cut))]
    low, high = min(reached), max(reached)
    shorts = () if digits else sorted({rounded(end, SHORT_DIGITS) for end in ends})
    return Window(low, high, tuple(short for short in shorts if not low <= short <= high))


def rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits - 1}e}")


def cut(value: float, digits: int = ANSWER_DIGITS) -> float:
    """Digits dropped, not rounded: 1.32 for 1.3267."""
    mantissa, _, exponent = f"{value:+.12e}".partition("e")
    return float(f"{mantissa[: digits + 2]}e{exponent}") if exponent else value
