"""The right ends are no answer if what is rejected lies outside them."""

import math
import re

from . import commas
from .reading import Unreadable
from .spans import SPAN, Span, span_of
from .words import CLASSES

_SPAN = re.compile(SPAN)
_KEEPS = re.compile(rf"{CLASSES}|accept|classif(?:y|ied)|(?:not|no|n't) reject\w*")
_REJECTS = re.compile(r"(?<!not )(?<!no )(?<!n't )reject")
_CLAUSE_END = re.compile(r"[,;\n]|\b(?=otherwise|else)")
_TWO_PIECES = re.compile(r"[<>∞§].*(?:\bor\b|\bu\b|∪)|\| ?>")


def check_rejected_region(text: str) -> None:
    """Each stretch that is rejected must lie between the ends, and each that is kept beyond them."""
    text = commas.as_decimals(text).replace("§", "")
    spans = [span_of(found) for found in _SPAN.findall(text)]
    ends = [end for span in spans for end in span if math.isfinite(end)]
    remaining = iter(spans)
    is_kept = False
    for clause in _CLAUSE_END.split(_SPAN.sub("§", text)):
        tails = [_is_tail(next(remaining), ends) for _ in range(clause.count("§"))]
        keeps, rejects = _KEEPS.search(clause), _REJECTS.search(clause)
        if keeps and rejects:
            continue
        is_kept = bool(keeps) or (is_kept and not rejects)
        if not is_kept and (any(tails) or _TWO_PIECES.search(clause)):
            raise Unreadable("it rejects the tails; give the ends of the interval that is rejected")
        if keeps and not all(tails):
            raise Unreadable("it keeps the interval; give the ends of the interval that is rejected")


def _is_tail(span: Span, ends: list[float]) -> bool:
    if len(set(ends)) < 2:
        return False
    return span in (Span(-math.inf, min(ends)), Span(max(ends), math.inf))
