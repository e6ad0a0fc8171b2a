"""Arithmetic on polynomials whose coefficients carry a range, and on vectors and matrices of them."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from typing import TypeAlias

from ...exercises.forms import Monomial
from .limits import MAX_DEGREE, MAX_EXPONENT, MAX_TERMS
from .reading import Unreadable
from .refusals import PastLimit

Ranged: TypeAlias = tuple[float, float, float]
"""A value, then the least and the most that it may stand for."""
Polynomial: TypeAlias = dict[Monomial, Ranged]
Value: TypeAlias = "Polynomial | list[Value]"
"""A number is a constant polynomial, a vector is a list, and a matrix is a list of rows."""

ZERO: Ranged = (0.0, 0.0, 0.0)
_CANCELLED = 1e-13


def exact(number: float) -> Polynomial:
    return {(): (number, number, number)}


def variable(index: int) -> Polynomial:
    return {(index,): (1.0, 1.0, 1.0)}


def last_place(literal: str) -> float:
    """One unit in the last digit typed."""
    mantissa, _, exponent = literal.partition("e")
    return float(f"1e{int(exponent or 0) - len(mantissa.partition('.')[2])}")


def typed(literal: str) -> Polynomial:
    """An unsigned literal: two significant digits may be rounded, and more may also be cut."""
    value = float(literal)
    whole, _, decimals = literal.partition("e")[0].partition(".")
    digits = len((whole + decimals).lstrip("0"))
    if not decimals or digits < 2:
        return {(): (value, value, value)}
    unit = last_place(literal)
    return {(): (value, value - unit / 2, value + (unit / 2 if digits == 2 else unit))}


def is_constant(value: Value) -> bool:
    return isinstance(value, dict) and not any(term and ranged[0] for term, ranged in value.items())


def constant(value: Value, role: str) -> Ranged:
    if isinstance(value, list):
        raise Unreadable(f"{role} must be a single number")
    if not is_constant(value):
        raise Unreadable(f"{role} holds x, so this is not a polynomial")
    return value.get((), ZERO)


def shape(value: Value) -> tuple[int, ...]:
    if isinstance(value, dict):
        return ()
    inner = {shape(item) for item in value}
    if len(inner) != 1:
        raise Unreadable("the rows are not all of the same length")
    return (len(value), *inner.pop())


def entries(value: Value) -> Iterator[Polynomial]:
    if isinstance(value, dict):
        yield value
    else:
        for item in value:
            yield from entries(item)


def diagonal(items: list[Value]) -> Value:
    size = len(items)
    return [[item if row == column else {} for column in range(size)] for row, item in enumerate(items)]


def transpose(value: Value) -> Value:
    """A vector is neither a row nor a column, since students rarely say which they mean."""
    if isinstance(value, dict) or len(shape(value)) != 2:
        return value
    rows = [row for row in value if isinstance(row, list)]
    return [list(column) for column in zip(*rows, strict=True)]


def negate(value: Value) -> Value:
    if isinstance(value, list):
        return [negate(item) for item in value]
    return {term: (-middle, -high, -low) for term, (middle, low, high) in value.items()}


def _plus(a: Ranged, b: Ranged) -> Ranged:
    total = a[0] + b[0]
    low, high = a[1] + b[1], a[2] + b[2]
    if abs(total) < _CANCELLED * abs(a[0]):
        return 0.0, low - total, high - total
    return total, low, high


def times(a: Ranged, b: Ranged) -> Ranged:
    value = a[0] * b[0]
    if a[1] == a[2] and b[1] == b[2]:
        return value, value, value
    corners = a[1] * b[1], a[1] * b[2], a[2] * b[1], a[2] * b[2]
    return value, min(corners), max(corners)


def add(left: Value, right: Value) -> Value:
    if isinstance(left, dict) and isinstance(right, dict):
        total = dict(left)
        for term, ranged in right.items():
            total[term] = _plus(total[term], ranged) if term in total else ranged
        return total
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        return [add(a, b) for a, b in zip(left, right, strict=True)]
    raise Unreadable("it adds things of different sizes, such as a vector and a number")


def subtract(left: Value, right: Value) -> Value:
    return add(left, negate(right))


def multiply(left: Value, right: Value) -> Value:
    if isinstance(left, dict):
        if isinstance(right, dict):
            return _expand(left, right)
        return [multiply(left, item) for item in right]
    if isinstance(right, dict):
        return multiply(right, left)
    if len(shape(left)) > 1:
        if len(shape(right)) > 1:
            raise Unreadable("a product of matrices is left to be worked out")
        return [multiply(row, right) for row in left]
    if len(left) != len(right):
        raise Unreadable(f"it multiplies {len(left)} entries by {len(right)}")
    return reduce(add, map(multiply, left, right))


def _expand(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > MAX_TERMS:
        raise PastLimit(f"a product expands to more than {MAX_TERMS} terms")
    product: Polynomial = {}
    for first, a in left.items():
        for second, b in right.items():
            term = tuple(sorted(first + second)) if first and second else first or second
            if len(term) > MAX_DEGREE:
                raise PastLimit(f"the degree is above {MAX_DEGREE}")
            product[term] = _plus(product[term], times(a, b)) if term in product else times(a, b)
    return product


def divide(left: Value, right: Value) -> Value:
    divisor, low, high = constant(right, "a divisor")
    if divisor == 0:
        raise Unreadable("it divides by zero")
    if isinstance(left, list):
        return [divide(item, right) for item in left]
    if low * high <= 0:
        low = high = divisor
    quotient: Polynomial = {}
    for term, (middle, least, most) in left.items():
        corners = least / low, least / high, most / low, most / high
        quotient[term] = (middle / divisor, min(corners), max(corners))
    return quotient


def power(base: Value, raised: Value) -> Value:
    exponent = constant(raised, "an exponent")[0]
    if not abs(exponent) <= MAX_EXPONENT:
        raise PastLimit(f"an exponent is beyond ±{MAX_EXPONENT}")
    if isinstance(base, list):
        if exponent == -1:
            raise Unreadable("the inverse is left to be worked out; give its entries")
        raise Unreadable("a vector or matrix is raised to a power; write out its entries, as in x1^2 + x2^2")
    if is_constant(base):
        return apply(lambda number: math.pow(number, exponent), base.get((), ZERO), "a power")
    if exponent < 0 or exponent != int(exponent):
        raise Unreadable("a power of x is negative or fractional, so this is not a polynomial")
    return reduce(_expand, [base] * int(exponent), exact(1.0))


def apply(function: Callable[[float], float], argument: Ranged, name: str) -> Polynomial:
    """A function that is monotonic on each side of zero."""
    middle, low, high = argument
    try:
        value = function(middle)
    except (ValueError, ArithmeticError):
        raise Unreadable(f"{name} of {middle:g} has no finite real value") from None
    try:
        reached = [value, *map(function, (low, 0.0, high) if low < 0 < high else (low, high))]
    except (ValueError, ArithmeticError):
        reached = [value]
    return {(): (value, min(reached), max(reached))}
