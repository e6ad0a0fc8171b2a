"""Chains such as `P(ω1|x) = 1/(1 + e^1.49) ≈ 0.184`: names, working and a result that must agree."""

import re
from collections.abc import Callable, Sequence

from . import brackets
from .algebra import ZERO, Ranged, Value, entries, last_place, shape
from .expressions import Expression
from .reading import Unreadable
from .refusals import Hedge, PastLimit, quoted
from .tokens import LITERAL

COMPARISON = re.compile("[<>]")
SIMPLE_NUMBER = rf"[-+]?{LITERAL}(?:/{LITERAL}| ?%)?"
PLAIN_LIST = rf"{SIMPLE_NUMBER}(?: {SIMPLE_NUMBER})+"
NAME = rf"[^\W\d][\w']*+(?: ?{brackets.GROUP}|\[[^\]]*\]|\^[({{]?(?:-?\d|\*)[)}}]?|\*| \d\b|,\d\b|/\w+)*+"

_EQUALS = re.compile("=")
# Working may use tables, or more digits than it shows, and a rounded exponent moves a result further.
# Only the last link is ever marked, so the slack gives no second chance.
_SLACK, _SLACK_WITH_POWERS = 0.02, 0.06
_NAMED = rf"(?=(?:[^\W\d_]+ ){{0,5}}{NAME} ?=)"
_NEXT_NAME = re.compile(rf"(?:[,;\n]|\band\b|(?<=\d)\.(?= )) ?{_NAMED}|= ?[-+]?[\d.,/%]++(?P<gap> ){_NAMED}")
# What shows that a link in symbols is no name or working, but holds a statement of its own.
_SPOILS_NAME = re.compile(
    r"[<>≠]|\b(?:not|never|wrong|where|with)\b|n't|(?<![\w.])[\d.]++%?(?:[,;\n]| and\b)"
    r"|\A[-\d.]+%? (?:[^\W\d]+ [^\W\d]|[^\W\d]{4,}\Z|[^-+*/^(\[\w])"
    r"|\A[-\d.(\[].*(?:[,;\n] ?| for )[^\W\d][^)\]]*\Z"
)
# `2R = 1.6` and `ln θ = 0.5` do not give R and θ.
_ALTERED_NAME = re.compile(
    r"(?:-|\d+ ?\*? ?|(?:ln|log) ?\(?)(?:[θτσrkt]|theta|tau|sigma)(?:\^[({]?-1[)}]?)?\)?"
)
_CONSTANT_AS_NAME = re.compile(r"(?:e|π|pi|i)(?:\(\d\))?")


def statements(text: str) -> list[str]:
    """Splits `a = 1, b = 2` before each name."""
    if text.count("=") < 2:
        return [text]
    pieces, start = [], 0
    for match in brackets.outside(_NEXT_NAME, text):
        pieces.append(text[start : match.start("gap" if match["gap"] else 0)])
        start = match.end()
    return [item for piece in (*pieces, text[start:]) if (item := piece.strip(" ,;\n"))]


def links(text: str) -> list[str]:
    return brackets.split(_EQUALS, text)


def read_chain(texts: Sequence[str], read_link: Callable[[str], Expression]) -> Expression:
    """The last value of a chain. Links in symbols, such as names, cannot be checked and are passed over."""
    if len(texts) > 1 and re.fullmatch(rf"[pr] ?{brackets.GROUP}", texts[-1]):
        texts = [texts[-1], *texts[:-1]]
    if not texts:
        raise Unreadable("no value is given")
    if len(texts) > 1 and _ALTERED_NAME.fullmatch(texts[0]):
        raise Unreadable(f"it gives {quoted(texts[0])}; give the quantity itself")
    result = read_link(texts[-1])
    for text in texts[:-1]:
        try:
            link = None if _CONSTANT_AS_NAME.fullmatch(text) else read_link(text)
        except PastLimit:
            raise
        except Unreadable:
            if not re.search(r"[^\W\d]|√|\^[({]?-1", text):
                raise
            if any(brackets.outside(_SPOILS_NAME, text)):
                raise Hedge(f"{quoted(text)} is neither a name nor equal to the rest") from None
            link = None
        if link and not agree(link, result):
            raise Hedge(f"{quoted(text)} and {quoted(texts[-1])} are not equal")
    return result


def agree(first: Expression, second: Expression) -> bool:
    """Whether the two could be one value, given how they were rounded."""
    a, b = _as_rounded(first), _as_rounded(second)
    if a and b:
        return a[1] <= b[0] <= a[2] or b[1] <= a[0] <= b[2]
    has_power = any(token.text == "^" for token in (*first.tokens, *second.tokens))
    slack = _SLACK_WITH_POWERS if has_power else _SLACK
    return values_agree({(): a} if a else first.value, {(): b} if b else second.value, slack)


def values_agree(first: Value, second: Value, slack: float = _SLACK) -> bool:
    return shape(first) == shape(second) and all(
        _overlap(a.get(term, ZERO), b.get(term, ZERO), slack)
        for a, b in zip(entries(first), entries(second), strict=True)
        for term in a.keys() | b.keys()
    )


def _overlap(a: Ranged, b: Ranged, slack: float) -> bool:
    gap = max(a[1] - b[2], b[1] - a[2])
    return gap <= slack * max(abs(a[0]), abs(b[0])) or _rounds_to(a[0], b[0])


def _rounds_to(long: float, short: float) -> bool:
    """A literal with one significant digit counts as exact elsewhere, but 1/3 = 0.3 is honest."""
    return short != 0 and any(round(long, places) == short for places in range(1, 5))


def _as_rounded(expression: Expression) -> Ranged | None:
    """The values that a lone literal could have been rounded or cut from."""
    tokens = [token for token in expression.tokens if token.text not in "+-%"]
    if len(tokens) != 1 or tokens[0].type != "NUMBER" or isinstance(expression.value, list):
        return None
    value = expression.value[()][0]
    unit = last_place(tokens[0].text) / (100 if expression.tokens[-1].text == "%" else 1)
    inward, outward = unit * 0.500001, unit * (0.999999 if unit < 1 else 0.500001)
    return (value, value - outward, value + inward) if value < 0 else (value, value - inward, value + outward)
