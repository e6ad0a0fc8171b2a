"""Look at text with its brackets in mind."""

import re
from collections.abc import Iterator

from .limits import MAX_NESTING
from .refusals import PastLimit

OPENERS = ("(", "[", "{")
CLOSERS = (")", "]", "}")
_BRACKET = re.compile(r"[()\[\]{}]")

GROUP = r"\((?:[^()]|\([^()]*\))*\)"
"""A pattern for round brackets and their content, which may hold one more level."""


def _steps(text: str) -> Iterator[tuple[int, int]]:
    """Each bracket's place, and the depth just after it."""
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += 1 if bracket[0] in OPENERS else -1
        yield bracket.start(), depth


def check_nesting(text: str) -> None:
    if len(_BRACKET.findall(text)) > MAX_NESTING and max(depth for _, depth in _steps(text)) > MAX_NESTING:
        raise PastLimit(f"brackets are nested more than {MAX_NESTING} deep")


def outside(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The matches that start outside all brackets."""
    depth = seen = 0
    for match in pattern.finditer(text):
        for bracket in _BRACKET.findall(text, seen, match.start()):
            depth += 1 if bracket in OPENERS else -1
        seen = match.start()
        if depth <= 0:
            yield match


def split(pattern: re.Pattern[str], text: str) -> list[str]:
    """The non-empty pieces between the separators that stand outside all brackets."""
    pieces, start = [], 0
    for match in outside(pattern, text):
        pieces.append(text[start : match.start()].strip())
        start = match.end()
    pieces.append(text[start:].strip())
    return [piece for piece in pieces if piece]


def unwrapped(text: str) -> str:
    """The text without one pair of brackets that encloses all of it."""
    if text.startswith(OPENERS) and text.endswith(CLOSERS):
        first_closed = next((place for place, depth in _steps(text) if depth == 0), None)
        if first_closed == len(text) - 1:
            return text[1:-1].strip()
    return text
