"""Numbers, vectors and polynomials as LaTeX: the filters of the text templates."""

import math
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from decimal import Decimal
from functools import lru_cache
from typing import Any

from ..exercises.exact import as_fraction
from ..exercises.forms import Form, monomials
from ..exercises.tolerance import NOISE, WORKING_DIGITS

shown_digits = ContextVar("shown_digits", default=WORKING_DIGITS)
"""A solution's working has as many digits as the sheet asks students to keep."""


def decimal(value: float, digits: int | None = None) -> str:
    """Rounded, keeping trailing zeros unless the value ends there."""
    return _decimal(value, digits or shown_digits.get())


@lru_cache(maxsize=1 << 14)
def _decimal(value: float, digits: int) -> str:
    if not math.isfinite(value):
        return r"\infty" if value > 0 else r"-\infty"
    text = f"{value + 0.0:.{digits}g}"
    if abs(float(text) - value) > NOISE * abs(value):
        text = f"{value:#.{digits}g}"
    mantissa, _, exponent = text.partition("e")
    return mantissa.rstrip(".") + (rf" \times 10^{{{int(exponent)}}}" if exponent else "")


@lru_cache(maxsize=1 << 14)
def _exactly(value: float, places: int = 4) -> str | None:
    """A short decimal, a fraction or a square root, if the value is one."""
    if abs(value) < NOISE:
        return "0"
    sign, size = "-" * (value < 0), abs(value)
    fraction = as_fraction(size)
    if fraction is not None and 10**places % fraction.denominator:
        return rf"{sign}\frac{{{fraction.numerator}}}{{{fraction.denominator}}}"
    short = Decimal(f"{size:.10g}")
    if 1e-9 <= size < 1e15 and (fraction or abs(float(short) - size) <= 1e-14 * size):
        return f"{sign}{short:f}"
    return None


def number(value: float) -> str:
    """Exact where that is short, and otherwise to the working digits."""
    return _exactly(value) or decimal(value)


def given(value: float) -> str:
    """A given is never shortened to the working digits."""
    if 0 < abs(value) < NOISE:
        return decimal(value, 12)
    square = as_fraction(value * value)
    root = "-" * (value < 0) + rf"\sqrt{{{square}}}" if square else None
    return _exactly(value) or root or decimal(value, 12)


def fraction(value: float) -> str:
    """As a fraction even where a decimal would do."""
    return _exactly(value, 0) or decimal(value)


def factor(value: float, spell: Callable[[float], str] = number) -> str:
    """Bracketed if negative, to follow an operator."""
    text = spell(value)
    return _bracketed(text) if text.startswith("-") else text


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)" if "frac" in text else f"({text})"


def signed(value: float, spell: Callable[[float], str] = number) -> str:
    """As a further term of a sum: `+ 2` or `- 2`."""
    text = spell(value)
    return f"- {text[1:]}" if text.startswith("-") else f"+ {text}"


def raised(value: float, power: float) -> str:
    """A power, with brackets round any base that needs them."""
    base = number(value)
    return (base if base.replace(".", "").isdecimal() else _bracketed(base)) + f"^{{{_slashed(power)}}}"


def _slashed(value: float) -> str:
    """A stacked fraction is too small to read in an exponent."""
    exact = as_fraction(value)
    return str(exact) if exact is not None and "frac" in number(value) else number(value)


def equals(value: float) -> str:
    """`= 0.25` or `\\approx 0.1834`."""
    exact = _exactly(value) if abs(value) >= NOISE or not value else None
    if exact and "frac" in exact:
        return rf"= {exact} \approx {decimal(value)}"
    return f"= {exact}" if exact else rf"\approx {decimal(value)}"


def matrix(rows: Sequence[Any], spell: Callable[[float], str] = number) -> str:
    """A matrix, or a vector as a column. One entry stands bare."""
    cells = [[spell(entry) for entry in (row if isinstance(row, Sequence) else [row])] for row in rows]
    if len(cells) == len(cells[0]) == 1:
        return cells[0][0]
    return r"\begin{pmatrix} " + r" \\ ".join(" & ".join(row) for row in cells) + r" \end{pmatrix}"


def given_matrix(rows: Sequence[Any]) -> str:
    return matrix(rows, given)


def row(entries: Sequence[float], spell: Callable[[float], str] = number) -> str:
    """A vector in running text."""
    texts = [spell(entry) for entry in entries]
    return texts[0] if len(texts) == 1 else _bracketed(r",\, ".join(texts))


def given_row(entries: Sequence[float]) -> str:
    return row(entries, given)


def products(left: Sequence[float], right: Sequence[float]) -> str:
    """A dot product written out, without the terms whose left factor is 0."""
    terms = [rf"{factor(a)} \cdot {factor(b)}" for a, b in zip(left, right, strict=True) if a]
    return " + ".join(terms) or "0"


def variable(index: int, variables: int) -> str:
    return "x" if variables == 1 else f"x_{{{index + 1}}}"


def monomial(term: tuple[int, ...], variables: int) -> str:
    powers = {index: term.count(index) for index in term}
    return " ".join(
        variable(i, variables) + (f"^{{{power}}}" if power > 1 else "") for i, power in powers.items()
    )


def polynomial(
    coefficients: Sequence[float], variables: int = 1, spell: Callable[[float], str] = number
) -> str:
    """Coefficients are in the order of `forms.monomials`."""
    degree = 1 if len(coefficients) == variables + 1 else 2
    text = ""
    for term, coefficient in zip(monomials(variables, degree), coefficients, strict=True):
        sign, _, size = signed(coefficient, spell).partition(" ")
        if size != "0":
            size = size if not term else "" if size == "1" else size + r"\,"
            text += f" {sign} {size}{monomial(term, variables)}"
    return text.removeprefix(" + ").strip() or "0"


def present(entries: Sequence[float]) -> list[float]:
    """Thresholds or labels without their NaN padding."""
    return [entry for entry in entries if math.isfinite(entry)]


def column(array: Sequence[Any], index: int) -> Any:
    """One place along the last axis."""
    return [column(row, index) for row in array] if isinstance(array[0], Sequence) else array[index]


def chosen(options: Sequence[bool]) -> list[int]:
    """The options of a choice that are right, counted from 1."""
    return [index for index, right in enumerate(options, 1) if right]


def answer(form: Form, values: Sequence[float]) -> str:
    """A numeric part's key."""
    digits = max(WORKING_DIGITS, (form.digits or 0) + 1)

    def spell(value: float) -> str:
        return (abs(value) >= NOISE and _exactly(value)) or decimal(value, digits)

    if form.kind == "function":
        return polynomial(values, form.size, spell)
    if form.kind == "matrix":
        return matrix([values[start : start + form.size] for start in range(0, len(values), form.size)])
    if form.kind == "vector":
        return row(values, spell)
    return r",\quad ".join(map(spell, values)) or r"\varnothing"


def _explaining(function: Callable[..., Any]) -> Callable[..., Any]:
    def apply(value: Any, *more: Any, **named: Any) -> Any:
        try:
            return function(value, *more, **named)
        except TypeError:
            # Showing a misspelt name raises Jinja's own error, which names it.
            raise TypeError(f"the filter '{function.__name__}' cannot write {value}") from None

    return apply


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: _explaining(function)
    for function in (
        *(decimal, number, given, fraction, factor, signed, equals, matrix, given_matrix),
        *(raised, column),
        *(row, given_row, products, polynomial, present, chosen),
    )
}
