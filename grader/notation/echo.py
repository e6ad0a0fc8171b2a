"""Write what was read in plain notation, which reads back as the same answer."""

import math
import re
from collections.abc import Mapping, Sequence

from ...exercises.forms import Form, Monomial, monomial_name
from . import brackets
from .reading import Coefficient
from .tokens import ENDS_OPERAND, STARTS_OPERAND, Token

_SPACED = {"+": " + ", "-": " - ", ",": ", ", ";": "; "}


def number(value: float) -> str:
    """Six significant digits, or up to ten if that shows the number in full."""
    if math.isnan(value):
        return "?"
    value += 0.0
    full = f"{value:.10g}"
    return full if float(full) == value else f"{value:.6g}"


def working(tokens: Sequence[Token]) -> str:
    """An expression with its products and function names spelled out."""
    pieces, after_operand = [], False
    for token in tokens:
        if token.text == "+" and not after_operand:
            continue
        if after_operand and token.type in STARTS_OPERAND:
            pieces.append("*")
        pieces.append(_SPACED.get(token.text, token.text) if after_operand else token.text)
        after_operand = token.type in ENDS_OPERAND
    # The spaces show that the division is no part of the exponent.
    shown = re.sub(r"(\^-?\d+)/(?=\d)", r"\1 / ", "".join(pieces))
    return f"({shown})" if any(brackets.outside(re.compile("[,;]"), shown)) else shown


def evaluated(tokens: Sequence[Token], result: str) -> str:
    shown = working(tokens)
    is_literal = [token.type for token in tokens if token.text not in "+-()[]{}"] == ["NUMBER"]
    return result if is_literal or not 0 < len(shown) <= 200 else f"{shown} = {result}"


def vector(values: Sequence[float]) -> str:
    return f"({', '.join(map(number, values))})"


def matrix(values: Sequence[float]) -> str:
    size = math.isqrt(len(values))
    rows = (", ".join(map(number, values[start : start + size])) for start in range(0, len(values), size))
    return f"[[{'], ['.join(rows)}]]"


def polynomial(terms: Mapping[Monomial, Coefficient]) -> str:
    pieces = []
    for term in sorted(terms, key=lambda term: (-len(term), term)):
        value = terms[term].value
        size = number(abs(value))
        if term:
            size = monomial_name(term) if size == "1" else f"{size} {monomial_name(term)}"
        sign = (" - " if value < 0 else " + ") if pieces else ("-" if value < 0 else "")
        pieces.append(sign + size)
    return "".join(pieces) or "0"


def option(index: int, form: Form) -> str:
    name, symbol = form.options[index], f"ω{index + 1}"
    return name if index >= form.classes or name == symbol else f"{symbol} ({name})"
