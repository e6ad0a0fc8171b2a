"""Exact numbers as text ("1/4", "sqrt(3)"), and the way back to them from a float."""

import ast
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from .errors import ExgenError

Exact: TypeAlias = "str | list[Exact]"
"""An exact number as text, or a nested list of them."""

MAX_TEXT = 100
MAX_MAGNITUDE = 1e30
MAX_DENOMINATOR = 5000

_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def evaluate(text: str, rational: Callable[[Fraction], Any], sqrt: Callable[[Any], Any]) -> Any:
    """Work out a given in the caller's own number type. It may hold + - * /, brackets and sqrt."""

    def walk(node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=int() | float()):
                digits = text[node.col_offset : node.end_col_offset]
                if abs(int(digits.lower().partition("e")[2] or 0)) > MAX_TEXT:
                    raise OverflowError
                return rational(Fraction(digits))
            case ast.UnaryOp(op=ast.USub()):
                return -walk(node.operand)
            case ast.UnaryOp(op=ast.UAdd()):
                return walk(node.operand)
            case ast.BinOp() if type(node.op) in _OPERATORS:
                return _OPERATORS[type(node.op)](walk(node.left), walk(node.right))
            case ast.Call(func=ast.Name(id="sqrt"), args=[argument], keywords=[]):
                return sqrt(walk(argument))
        raise SyntaxError

    return walk(ast.parse(text, mode="eval").body)


@lru_cache(maxsize=4096)
def value_of(text: str) -> Fraction | float:
    """A given's value: a Fraction, or a float where it holds a square root."""
    try:
        if len(text) > MAX_TEXT:
            raise OverflowError
        value = evaluate(text, Fraction, _square_root)
        if value and not 1 / MAX_MAGNITUDE <= abs(value) <= MAX_MAGNITUDE:
            raise OverflowError
    except OverflowError:
        raise ExgenError(
            f"{text[:20]!r} is past the limits: {MAX_TEXT} characters, and a size from 1e-30 to 1e30"
        ) from None
    except (SyntaxError, ValueError, ZeroDivisionError):
        raise ExgenError(f'{text!r} is not a number; write it like 2, 0.25, "1/4" or "sqrt(3)"') from None
    return float(value) if "sqrt" in text else value


def _square_root(value: Fraction) -> Fraction:
    """To 150 digits, so that roots which cancel leave nothing that could pass for a given."""
    scale = value.denominator * 10**150
    return Fraction(math.isqrt(int(value * scale * scale)), scale)


def floats_of(exact: Exact) -> Any:
    """The same nesting, as floats."""
    return _float_of(exact) if isinstance(exact, str) else [floats_of(entry) for entry in exact]


@lru_cache(maxsize=4096)
def _float_of(text: str) -> float:
    return float(value_of(text))


@lru_cache(maxsize=1 << 16)
def as_fraction(value: float) -> Fraction | None:
    """The small fraction that a float stands for, if there is one.

    Such fractions lie at least 4e-8 apart and a chain of steps loses far less than 1e-12,
    so a hand-sized rational result is recovered exactly. A longer fraction must fit more closely,
    or one would turn up by chance for an irrational number.
    """
    if not abs(value) < 1e6:
        return None
    numerator, denominator, earlier_numerator, earlier_denominator = 1, 0, 0, 1
    rest = value
    while True:  # The convergents of the continued fraction.
        whole = math.floor(rest)
        numerator, earlier_numerator = whole * numerator + earlier_numerator, numerator
        denominator, earlier_denominator = whole * denominator + earlier_denominator, denominator
        closeness = min(1e-12, 1e-7 / (abs(numerator * denominator) or 1))
        if denominator > MAX_DENOMINATOR or closeness < 1e-16:
            return None
        if abs(numerator / denominator - value) <= closeness * abs(value):
            return Fraction(numerator, denominator)
        if rest - whole < 1e-9:
            return None
        rest = 1 / (rest - whole)


@lru_cache(maxsize=1 << 14)
def text_of(value: float) -> str:
    """A float as a fraction where it is one, and otherwise to ten digits."""
    fraction = as_fraction(value)
    return f"{value:.10g}" if fraction is None else str(fraction)


def exact_of(floats: Any) -> Exact:
    """The same nesting, as text."""
    return [exact_of(entry) for entry in floats] if isinstance(floats, list) else text_of(floats)
