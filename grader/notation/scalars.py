"""Read one number."""

import math
import re

from . import brackets, commas, echo, prose
from .algebra import constant, shape
from .chains import COMPARISON, SIMPLE_NUMBER, agree, links, read_chain, statements
from .expressions import Expression, evaluate
from .precedence import DECIMAL
from .reading import Reading, Unreadable
from .refusals import Hedge, quoted
from .words import THEREFORE

_LONE_LITERAL = re.compile(rf"-?{DECIMAL}(?:e[-+]?\d+)?")
_RESTATED = re.compile(rf"(?s)(.*[\d%)])( \((?:=|or )?| ?\(=|,? or ) ?({SIMPLE_NUMBER})\)?")
_RANGE = re.compile(rf"({DECIMAL})%? ?- ?({DECIMAL})%?")
_COMPARED_WITH_HALF = re.compile(
    r"(?<=[\d%])(?:,? which =)? ?(?:[<>]|(?:greater|more|less|smaller) than|above|below) ?(?:0?\.5|1/2|50%)\Z"
)
_THEREFORE = re.compile(rf"[,;]? ?(?:{THEREFORE}|\bwhich\b)")
NO_PROBABILITY = re.compile(r"(?:[gz]_?\d*(?: ?\([^()]*\))?|(?:det\b|p ?\(x_?0? ?[|)])[^=]*) ?=")
_RECURRING = re.compile(r"-?\d+\.\d*\(\d+\)")


def read_number(text: str, probability: bool) -> Reading:
    return number_reading(number_expression(text, probability))


def number_reading(expression: Expression) -> Reading:
    value = value_of(expression)
    return Reading(echo.evaluated(expression.tokens, echo.number(value)), (value,))


def number_expression(text: str, probability: bool) -> Expression:
    if _LONE_LITERAL.fullmatch(text):
        return evaluate(text)
    # A phone puts a space after the point.
    text = re.sub(r"(?<![\w.])0\. (?=\d+\Z)", "0.", text)
    return _concluded(prose.bare(commas.in_one_number(text, probability)), probability)


def _concluded(text: str, probability: bool) -> Expression:
    if "=" in text:
        # The question's own condition, as in `0.55 at s = 0.6`, is no second value.
        text = re.sub(
            rf"(?<=[\d%]),? (\()?(?:(?:at|for|with|when) |(?<=\())(?:s|x_?0|α) ?= ?{SIMPLE_NUMBER}(?(1)\))\Z",
            "",
            text,
        )
    if probability:
        text = _without_steps(text)
    if _RECURRING.fullmatch(text.rpartition("=")[2].strip()):
        raise Unreadable(f"{quoted(text)} may be a recurring decimal or a product; write a fraction")
    text = _THEREFORE.sub("=", _COMPARED_WITH_HALF.sub("", text))
    if restated := _restated(text):
        return restated
    prose.refuse_hedges(text)
    refuse_range(text, probability)
    if len(statements(text)) > 1:
        raise Hedge("this names several values")
    return read_chain(links(text), scalar)


def _without_steps(text: str) -> str:
    """In `g = -1.49, so P = 0.184`, a value that is no probability is a step on the way."""
    *steps, last = statements(_THEREFORE.sub(";", text)) or [text]
    return last if steps and all(map(NO_PROBABILITY.match, steps)) else text


def _restated(text: str) -> Expression | None:
    """`0.183 (18.3%)` and `11/60 or 0.183` say one thing twice."""
    match = _RESTATED.fullmatch(text)
    if not match or text.count("(") != text.count(")") or " or " in match[1] or len(statements(match[1])) > 1:
        return None
    chain, joint, again = links(match[1]), match[2], match[3]
    if "or" in joint and _LONE_LITERAL.fullmatch(chain[-1]) and _LONE_LITERAL.fullmatch(again):
        return None
    may_be_product = joint == " (" and not re.fullmatch(SIMPLE_NUMBER, chain[-1])
    if may_be_product and any(brackets.outside(re.compile(r"(?<=[\d) ])[-+]"), chain[-1])):
        return None
    result = read_chain(chain, scalar)
    if agree(result, scalar(again)):
        return result
    if may_be_product:
        return None
    raise Hedge(f"{quoted(chain[-1])} and {quoted(again)} are not equal")


def refuse_range(text: str, probability: bool = False) -> None:
    if any(brackets.outside(COMPARISON, text)):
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
