"""Stretches of the line with plain numbers for ends, as inequalities, in brackets or in words."""

import math
import re
from typing import NamedTuple

from .precedence import DECIMAL


class Span(NamedTuple):
    low: float
    high: float


_END = rf"(?:[-+]? ?(?:∞|inf(?:inity|ty)?\b|oo\b)|(?<![\w.])[-+]?{DECIMAL}(?![\w(√]| ?[*/^±]| [-+] ))"
_LEFT_OF = r"\b(?:below|under|until|up to|before|less than|left of)"
_RIGHT_OF = r"\b(?:above|after|beyond|(?:greater|more) than|right of)"
SPAN = (
    rf"(?:{_END} ?[<>] ?)?\bx ?[<>] ?{_END}|{_END} ?[<>] ?x\b(?! ?[<>])"
    rf"|[(\[\]] ?{_END} ?[,;] ?{_END} ?[)\[\]]"
    rf"|(?:\bbetween {_END} and|\bfrom {_END} to|{_LEFT_OF}|{_RIGHT_OF}) {_END}"
)


def span_of(text: str) -> Span:
    """What a match of `SPAN` covers. Where no x meets it, as in 1 > x > 3, `low` is not below `high`."""
    ends = [float(re.sub("[∞a-z]+", "inf", end.replace(" ", ""))) for end in re.findall(_END, text)]
    signs = re.findall("[<>]", text)
    if len(set(signs)) > 1:
        return Span(math.inf, -math.inf)
    if len(ends) == 2:
        return Span(*(ends[::-1] if ">" in signs else ends))
    is_left = (signs == ["<"]) == text.startswith("x") if signs else re.match(_LEFT_OF, text)
    return Span(-math.inf, ends[0]) if is_left else Span(ends[0], math.inf)
