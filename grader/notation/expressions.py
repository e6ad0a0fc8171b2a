"""Evaluate one expression with the grammar. The parser's reductions do the arithmetic; no tree is built."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from lark import Lark, UnexpectedToken
from lark.lexer import Lexer

from . import algebra
from .algebra import Value
from .reading import Unreadable
from .refusals import quoted
from .tokens import ENDS_OPERAND, Spaces, Token, tokenize

NO_SYMBOLS: Mapping[str, Value] = {}


class Expression(NamedTuple):
    value: Value
    tokens: list[Token]


class _Tokens(Lexer):
    def __init__(self, _configuration: Any) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Any]:  # pyright: ignore[reportIncompatibleMethodOverride]
        return iter(tokens)


_ACTIONS: dict[str, Callable[[list[Any]], Value]] = {
    "value": lambda parts: parts[0].value,
    "call": lambda parts: parts[0].value(parts[1]),
    "gather": lambda parts: parts if len(parts) > 1 else parts[0],
    "add": lambda parts: algebra.add(*parts),
    "subtract": lambda parts: algebra.subtract(*parts),
    "multiply": lambda parts: algebra.multiply(*parts),
    "divide": lambda parts: algebra.divide(*parts),
    "power": lambda parts: algebra.power(*parts),
    "negate": lambda parts: algebra.negate(*parts),
    "transpose": lambda parts: algebra.transpose(*parts),
    "percent": lambda parts: algebra.divide(parts[0], algebra.exact(100.0)),
}


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start="rows", lexer=_Tokens, transformer=SimpleNamespace(**_ACTIONS))


def evaluate(
    text: str, symbols: Mapping[str, Value] = NO_SYMBOLS, spaces: Spaces = Spaces.NOWHERE
) -> Expression:
    tokens = tokenize(text, symbols, spaces)
    value = tokens[0].value if len(tokens) == 1 and tokens[0].type == "NUMBER" else _parse(tokens)
    check_finite(value, blanks="?" in text)
    return Expression(value, tokens)


def _parse(tokens: list[Token]) -> Any:
    if not tokens or tokens[-1].type not in ENDS_OPERAND:
        raise Unreadable(f"something is missing after {quoted(tokens[-1].text)}" if tokens else "it is empty")
    try:
        return _parser().parse(tokens)  # pyright: ignore[reportArgumentType]
    except UnexpectedToken as error:
        raise Unreadable(f"something is missing before {quoted(error.token.text)}") from None


def check_finite(value: Value, blanks: bool) -> None:
    for entry in algebra.entries(value):
        for middle, low, high in entry.values():
            if not math.isfinite(middle + low + high) and not (blanks and math.isnan(middle)):
                raise Unreadable("the value is too large to work with")
