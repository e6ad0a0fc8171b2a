"""Put in the brackets that students leave out, or refuse where they could go in two places."""

import math
import re
from collections.abc import Callable

from .brackets import GROUP
from .reading import Unreadable
from .refusals import quoted

DECIMAL = r"(?:\d++(?:\.\d*+)?|\.\d++)"
_PI = r"(?:π|pi)"
_LOG = r"(?:ln|lg|log(?:_?(?:10|2|e)(?= [\d.])|_(?:10|2|e))?)"


def _two_ways(match: re.Match[str]) -> str:
    raise Unreadable(f"{quoted(match[0])} can be read in two ways; add brackets")


def _lost_power(match: re.Match[str]) -> str:
    raise Unreadable(f"{quoted(match[0])} may be a power of ten; write 10^-3 for one, or add brackets")


def _log_of_fraction(match: re.Match[str]) -> str:
    """Nobody writes ln(1)/3 or ln(2/4), but ln 2/3 could be either."""
    name, top, bottom = match.groups()
    if top == "1":
        return f"{name}(1/{bottom})"
    if bottom == "1" or math.gcd(int(top), int(bottom)) == 1:
        return _two_ways(match)
    return match[0]


def _mixed_number(match: re.Match[str]) -> str:
    whole, top, bottom = match.groups()
    return f"({whole}+{top}/{bottom})" if int(top) < int(bottom) else match[0]


_Rule = tuple[str, str, str | Callable[[re.Match[str]], str]]
# Each rule starts with a piece of text that it cannot match without, which is far quicker to look for.
_RULES: tuple[_Rule, ...] = (
    ("^ ", r"\^ ", "^"),
    ("10", r"(?<=[\d.]) ?x ?(?=10 ?\^)", "*"),
    ("10", r"(?<=\d) ?[*x] ?10-\d+(?![\d.])", _lost_power),
    ("||", r"\|\|([^|]+)\|\|(?:_?2)?\^(?:2|\(2\)|\{2\})", r"sumsq(\1)"),
    ("norm", rf"norm({GROUP}) ?\^ ?2", r"sumsq\1"),
    ("|", r"(?<=ln|og) ?\|([^|]+)\|", r"(abs(\1))"),
    ("^", r"(?:φ|phi)\^[({]?-1[)}]?", "norminv"),
    ("byrow", r"matrix(\(.*), ?byrow ?= ?t(?:rue)?", r"rbind\1"),
    ("=", r"\b(?:nrow|ncol|loc|scale|mean|sd) ?=|, ?dtype ?= ?\w+", ""),
    ("true", r"[,;] ?true(?=\))", ""),
    ("/", rf"({_LOG}) ?(\d+)/(\d+)(?![\d.])", _log_of_fraction),
    ("/", r"\^1/(\d+)(?![\d.])", r"^(1/\1)"),
    ("/", r"(?:e\^-?\d+|\^-1|exp ?-?\d+)/\d+(?![\d.])", _two_ways),
    ("/", rf"/{DECIMAL}(?:{_PI}|√|sqrt)", _two_ways),
    ("", rf"(?:√|sqrt) ?{DECIMAL} ?{_PI}", _two_ways),
    (
        "",
        rf"({_LOG}(?! ?\()(?!(?<=log)(?:10|2) ?\()|exp|sqrt|√|φ|phi) ?"
        rf"(-?(?:{DECIMAL}{_PI}?|{_PI}|e\b)(?:\^-?{DECIMAL})?|(?:√|sqrt) ?(?:{DECIMAL}|{GROUP}))",
        r"\1(\2)",
    ),
    ("", rf"(√|sqrt) ?({DECIMAL})", r"\1(\2)"),
)
_COMPILED = [(sign, re.compile(pattern), replacement) for sign, pattern, replacement in _RULES]
_BARE_CALL = re.compile(r"(?:ln|lg|log|exp|sqrt|√|φ|phi)(?!\()")
MIXED_NUMBER = re.compile(r"(?<![\w./^])([1-9]\d*) (\d+)/(\d+)(?![\d.^])")


def bracketed(text: str) -> str:
    has_bare_call = _BARE_CALL.search(text)
    for sign, pattern, replacement in _COMPILED:
        if sign in text if sign else has_bare_call:
            text = pattern.sub(replacement, text)
    return text


def with_mixed_numbers(text: str) -> str:
    return MIXED_NUMBER.sub(_mixed_number, text) if "/" in text else text
