"""Read one number."""

import math
import re

from . import brackets, commas, echo, prose
from .algebra import constant, shape
from .chains import SIMPLE_NUMBER, agree, links, read_chain, statements
from .expressions import Expression, evaluate
from .precedence import DECIMAL
from .reading import Reading, Unreadable
from .refusals import Hedge, quoted

_LONE_LITERAL = re.compile(rf"-?{DECIMAL}(?:e[-+]?\d+)?")
_RESTATED = re.compile(rf"(?s)(.*[\d%)])(?: \((?:=|or )?| ?\(=|,? or ) ?({SIMPLE_NUMBER})\)?")
_RANGE = re.compile(rf"({DECIMAL})%? ?- ?({DECIMAL})%?")
_THEREFORE = re.compile(rf"[,;]? ?(?:{prose.THEREFORE}|\bwhich\b)")


def read_number(text: str, probability: bool) -> Reading:
    return number_reading(number_expression(text, probability))


def number_reading(expression: Expression) -> Reading:
    value = value_of(expression)
    return Reading(echo.evaluated(expression.tokens, echo.number(value)), (value,))


def number_expression(text: str, probability: bool) -> Expression:
    if _LONE_LITERAL.fullmatch(text):
        return evaluate(text)
    return _concluded(prose.bare(commas.in_one_number(text, probability)), probability)


def _concluded(text: str, probability: bool) -> Expression:
    text = prose.without_sign_off(prose.without_asides(prose.without_conclusion(text)))
    text = re.sub(r"(?<=[\d%]) ?[<>] ?(?:0?\.5|1/2|50%)\Z", "", text)
    text = _THEREFORE.sub("=", text)
    if restated := _restated(text):
        return restated
    prose.refuse_hedges(text)
    _refuse_range(text, probability)
    if len(statements(text)) > 1:
        raise Hedge("this names several values")
    return read_chain(links(text), scalar).result


def _restated(text: str) -> Expression | None:
    """`0.183 (18.3%)` and `11/60 or 0.183` say one thing twice."""
    match = _RESTATED.fullmatch(text)
    if not match or text.count("(") != text.count(")") or " or " in match[1] or len(statements(match[1])) > 1:
        return None
    first = links(match[1])
    if " or " in text and all(_LONE_LITERAL.fullmatch(link) for link in (first[-1], match[2])):
        return None
    result, again = read_chain(first, scalar).result, scalar(match[2])
    if agree(result, again):
        return result
    if re.fullmatch(SIMPLE_NUMBER, first[-1]) or "=" in text[match.end(1) :]:
        raise Hedge(f"{quoted(first[-1])} and {quoted(match[2])} are not equal")
    return None


def _refuse_range(text: str, probability: bool) -> None:
    if any(brackets.outside(re.compile("[<>]"), text)):
        raise Hedge("an inequality allows many")
    if match := _RANGE.fullmatch(text.rpartition("=")[2].strip()):
        low, high = match.groups()
        alike = len(low.partition(".")[2]) == len(high.partition(".")[2])
        if 0 < float(low) < float(high) and (probability or alike):
            raise Hedge(f"{quoted(match[0])} looks like a range")


def with_times_signs(text: str) -> str:
    """Where there are no variables, an x between two numbers multiplies them."""
    return re.sub(r"(?<=[\d)%]) ?x ?(?=[\d.(\[]|(?:e|ln|sqrt|i)\b)", "*", text) if "x" in text else text


def scalar(text: str) -> Expression:
    expression = evaluate(with_times_signs(text))
    if shape(expression.value):
        raise Hedge(f"{quoted(text)} is a list of numbers")
    if math.isnan(value_of(expression)):
        raise Unreadable("“?” is not a number")
    return expression


def value_of(expression: Expression) -> float:
    return constant(expression.value, "the answer")[0] + 0.0
