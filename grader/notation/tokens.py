"""Cut plain text into the grammar's tokens. What a space or a letter means is settled here."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from .algebra import Value, exact, typed
from .calls import CALLS, SPELLINGS
from .precedence import DECIMAL, bracketed, with_mixed_numbers
from .reading import Unreadable
from .refusals import quoted

LITERAL = rf"{DECIMAL}(?: ?e[-+]?\d+)?"


class Spaces(Enum):
    """Where a space separates entries, as it does in MATLAB's [1 -2]."""

    NOWHERE = auto()
    IN_BRACKETS = auto()
    EVERYWHERE = auto()


@dataclass(slots=True)
class Token:
    """Stands in for lark's own token, which is slow to make."""

    type: str
    text: str
    value: Any = None
    start_pos = end_pos = line = end_line = column = end_column = 0


_SIGNS = {
    sign: Token(name, signs[0])
    for name, signs in {
        "_PLUS": "+",
        "_MINUS": "-",
        "_TIMES": "*@.",
        "_OVER": "/",
        "_POWER": "^",
        "_PRIME": "'",
        "_PERCENT": "%",
        "_COMMA": ",",
        "_SEMICOLON": ";\n",
    }.items()
    for sign in signs
}
_FIXED = {
    **_SIGNS,
    **{bracket: Token("_OPEN", bracket) for bracket in "([{"},
    **{bracket: Token("_CLOSE", bracket) for bracket in ")]}"},
    **{spelling: Token("FUNCTION", name, CALLS[name]) for spelling, name in SPELLINGS.items()},
    **dict.fromkeys(("π", "pi"), Token("SYMBOL", "π", exact(math.pi))),
    "e": Token("SYMBOL", "e", exact(math.e)),
    "?": Token("SYMBOL", "?", exact(math.nan)),
}
ENDS_OPERAND = frozenset(("NUMBER", "SYMBOL", "_CLOSE", "_PRIME", "_PERCENT"))
STARTS_OPERAND = frozenset(("NUMBER", "SYMBOL", "FUNCTION", "_OPEN"))
_SEPARATORS = ("_COMMA", "_SEMICOLON")
_LOOSE_LINE_BREAK = re.compile(r"(?<=[-+*/,;(\[{])\n|\n(?=[*/,;)\]}]|[-+] )")
_WORD = re.compile(r"[^\W\d]\w*")


@lru_cache(maxsize=64)
def _scanner(symbols: tuple[str, ...]) -> re.Pattern[str]:
    """Known words are matched longest first, so that `2x1x2` needs no spaces."""
    words = sorted({*symbols, *(word for word in _FIXED if word[0].isalpha())}, key=len, reverse=True)
    patterns = [
        re.escape(word) + (r"(?= ?[(\[{])" if word in SPELLINGS and word not in symbols else r"(?![\d_])")
        for word in words
    ]
    return re.compile(rf"( *)(?:({LITERAL})|([-+*/^(),;\[\]]|{'|'.join(patterns)}|[^\W\d]\w*|[^ ]))")


def tokenize(text: str, symbols: Mapping[str, Value], spaces: Spaces) -> list[Token]:
    text = bracketed(_LOOSE_LINE_BREAK.sub(" ", text) if "\n" in text else text)
    if spaces is Spaces.NOWHERE:
        text = with_mixed_numbers(text)
    found = _scanner(tuple(symbols)).findall(text)
    tokens: list[Token] = []
    last = _SIGNS[";"]
    separating = [spaces is Spaces.EVERYWHERE]
    for place, (gap, literal, word) in enumerate(found):
        if literal:
            literal = literal.replace(" ", "")
            token = Token("NUMBER", literal, typed(literal))
        elif word in symbols:
            token = Token("SYMBOL", word, symbols[word])
        elif (token := _FIXED.get(word)) is None or (word == "c" and "c(" not in text.replace(" ", "")):
            raise _unknown(word, text, symbols)

        if last.type in ENDS_OPERAND:
            if separating[-1] and _starts_entry(last, token, gap, found[place + 1 : place + 2]):
                tokens.append(_SIGNS[","])
            elif literal and (gap or last.type != "_CLOSE"):
                raise Unreadable(f"an operator or comma is missing before {quoted(literal)}")
        if token.type == "_OPEN":
            only_groups = last.type in ("_OVER", "_POWER") and word != "["
            separating.append(spaces is not Spaces.NOWHERE and not only_groups)
        elif token.type == "_CLOSE":
            if len(separating) == 1:
                raise Unreadable("a bracket is closed that was never opened")
            separating.pop()
            if last.type in _SEPARATORS:
                tokens.pop()
        tokens.append(token)
        last = token
    if len(separating) > 1:
        raise Unreadable("a bracket is not closed")
    return tokens


def _starts_entry(last: Token, token: Token, gap: str, following: list[tuple[str, str, str]]) -> bool:
    if last.text + token.text in ("][", ")(", "}{"):
        return bool(gap) or last.text != ")"
    if token.type in ("_PLUS", "_MINUS"):
        return bool(gap and following and not following[0][0])
    return bool(gap) and token.type in STARTS_OPERAND


def _unknown(piece: str, text: str, symbols: Mapping[str, Value]) -> Unreadable:
    word = next((word for word in _WORD.findall(text) if word.endswith(piece)), piece)
    if word in SPELLINGS and len(word) > 1:
        return Unreadable(f"{quoted(word)} needs its argument in brackets")
    variables = [name for name in symbols if re.fullmatch(r"x\d+", name)]
    if variables and re.fullmatch(r"x\d+|[yz]", piece):
        return Unreadable(f"there is no variable {piece}; this problem has {', '.join(variables)}")
    return Unreadable(f"{quoted(word)} is not understood")
