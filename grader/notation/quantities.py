"""Tell the quantity that was asked from its neighbours, such as P(ω1|x) from P(ω2|x)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...exercises.forms import Form, Quantity
from . import brackets, commas, prose
from .brackets import GROUP
from .chains import NAME, agree
from .expressions import Expression
from .precedence import DECIMAL
from .reading import Unreadable
from .refusals import quoted
from .scalars import NO_PROBABILITY, number_expression
from .words import BECAUSE, CLASS, THEREFORE


class _Names(NamedTuple):
    title: str
    own: str
    others: str


_CLASS = (
    r"(?:p?(?:ω|w|omega)|classe?|klasse|clase|c|p|post(?:erior)?|prior|π|pi)[ _]?{0}"
    r"|(?<=p\()(?:\w+ ?= ?)?{0}|(?:{1}) class|class {2}"
)
_FIRST, _SECOND = _CLASS.format(1, "first|1st", "one"), _CLASS.format(2, "second|2nd", "two")
_ERROR = r"err(?:ors?)?(?![ -]rule)|p_?e(?:rr(?:or)?)?|(?<=p\()e|misclassif\w+|mistakes?|wrong|incorrect"
_CORRECT = r"(?:p_?)?corr(?:ect(?:ly)?)?(?! answer)|acc(?:uracy)?|p_?c|(?<=p\()c|success"
_REJECT = r"(?:p_?)?rej(?:ect(?:ed|ion)?)?(?! option| rule)"
_GIVEN = " ?[|/] ?"
_NAMES: dict[Quantity, _Names] = {
    "ω1": _Names("the probability of ω1", _FIRST, f"{_SECOND}|other class"),
    "error": _Names("the probability of error", _ERROR, f"{_CORRECT}|{_REJECT}"),
    "correct": _Names("the probability of a correct decision", _CORRECT, _ERROR),
    "reject": _Names("the reject rate", _REJECT, rf"accept\w*|coverage|{_ERROR}|{_CORRECT}"),
    "power": _Names(
        "the power",
        rf"power|detection|p_?d|hit|tpr|sensitivity|true positives?|(?:{_SECOND}){_GIVEN}(?:{_SECOND})",
        r"miss(?:e[sd])?(?: detection)?|p_?(?:m|miss|fa?)|f[np]r|false[ -](?:alarm|negative|positive)s?"
        rf"|type (?:ii?|[12])|β|beta|α|alpha|{_ERROR}|(?:{_FIRST}){_GIVEN}(?:{_SECOND})"
        rf"|(?:{_FIRST}|{_SECOND}){_GIVEN}(?:{_FIRST})",
    ),
    "bound": _Names("the upper bound", f"bound|{_ERROR}", "k|d_?[bc]|distance|lower bound"),
    "threshold": _Names("the threshold on x", "t|x|threshold", "z(?:_?(?:α|alpha|[\\d.]+))?|z-score"),
}
_VALUE = rf"(?<![\w.])(?:{CLASS}|type \d|p\w? ?{GROUP}|(?P<value>\.?\d))"
_JOINT = rf"(?:[ ,;\n]|\.(?= )|{THEREFORE}|\b(?:and|but|while|whereas)\b)"
# What follows a value and speaks of the decision, or of the working, does not name the value.
_COMMENT = (
    rf"(?s)(?:{THEREFORE}|(?!as the){BECAUSE}|[<>]|\bwhich\b(?! is (?:the )?p)"
    r"|(?: \(|[,;])[^(,;]*\b(?:deci[ds]|choos|chosen|pick|predict|assign|more|less|most|wins)).*"
)
# A named value that is neither a probability nor in words, such as `t = 5.84` on the way to the power.
_STEP = r"(?!p|.*[a-z]{3})[^=]+=.+"
_UNDER = r"(?<![\d%])(?<![\d%] )(?:<|\bat most\b|\bno more than\b)"


def asked_number(text: str, form: Form) -> Expression:
    """The value given for the form's quantity. One given for another quantity is working, or no answer."""
    if not form.quantity or not re.search(r"[^\W\d]|<", text):
        return number_expression(text, form.probability)
    names = _NAMES[form.quantity]
    text = commas.in_one_number(prose.with_class_symbols(text, form), form.probability)
    if form.quantity == "bound":
        text = re.sub(_UNDER, "=", text.replace("upper bound", "bound"))
    if form.quantity == "threshold":
        text = _with_threshold_stated(text)
    statements = {each: _is_asked(each, names) for each in _statements(text, names)}
    others = [each for each, asked in statements.items() if asked is False]
    own = [each for each in statements if each not in others]
    if len(statements) > 1:
        own = [each for each in own if not NO_PROBABILITY.match(_alone(each))]
    is_named = bool(own and statements[own[-1]])
    if is_named:
        own = [each for each in own if statements[each] or not re.fullmatch(_STEP, _alone(each))]
    for dropped in (each for each in statements if each not in own):
        prose.refuse_hedges(dropped)
    if not others:
        return _number(own or [text], names, form)
    if own:
        result = _number(own, names, form)
        is_restated = [agree(result, _number([each], names, form)) for each in others]
        # A value with no name, and equal to the other quantity's, is that quantity said again.
        if is_named or not any(is_restated):
            return result
    named = f" ({form.options[0]})" if form.options else ""
    raise Unreadable(f"{names.title}{named} was asked, but {quoted(_alone(others[0]))} is another quantity")


def _with_threshold_stated(text: str) -> str:
    """A rule may repeat the threshold. Alone it is not marked: a form does not say which side is ω2's."""
    rule = re.search(rf"\bx ?[<>] ?(-?{DECIMAL})", text)
    if not rule:
        return text
    if rule[1] in re.findall(rf"-?{DECIMAL}", text[: rule.start()]):
        return f"{text[: rule.start(1)]}t{text[rule.end() :]}"
    if "=" not in text:
        raise Unreadable("this is a rule, whose direction is not checked here; give the threshold alone")
    return text


def _mention(names: _Names) -> str:
    return rf"(?<![^\W_])(?:(?P<own>{names.own})|{names.others})(?![^\W_]|\.\d)"


def _first_value(text: str) -> re.Match[str] | None:
    return next((match for match in re.finditer(_VALUE, text) if match["value"]), None)


def _alone(statement: str) -> str:
    """Without what joins it to the statement before, which may be that one's conclusion."""
    return re.sub(rf"\A(?: [<>] |[ ,]*(?:{THEREFORE})[a-z ]*{CLASS}[,;])?{_JOINT}*", "", statement)


def _statements(text: str, names: _Names) -> Iterator[str]:
    """Pieces with a value each. They keep the words that join them, and join up again."""
    for aside in re.findall(rf"(?<=[\d%]) {GROUP}", text):
        if _first_value(inner := aside[2:-1]) and _is_asked(inner, names) is False:
            text = text.replace(aside, f"; {inner}")
    ends = rf"(?! ){_JOINT}{_JOINT}*|(?<=[\d%]) (?:[<>] )?(?={NAME} ?[=:]|{_mention(names)} \d)"
    start = 0
    for end in brackets.outside(re.compile(ends), text):
        if _first_value(text[start : end.start()]) and _first_value(text[end.end() :]):
            yield text[start : end.start()]
            start = end.start()
    yield text[start:]


def _is_asked(statement: str, names: _Names) -> bool | None:
    """What the first link that names one quantity says, or None if there is no such link."""
    text = prose.without_precision(_alone(statement))
    if value := _first_value(text):
        text = text[: value.end()] + re.sub(_COMMENT, "", text[value.end() :])
    for link in brackets.split(re.compile("[=:]"), text):
        link, complements = re.subn(r"\A(?:1|100%) ?- ?(?!φ|phi)(?=[^\W\d])", "", brackets.unwrapped(link))
        if any(brackets.outside(re.compile(r"(?<=.)[+*/^]|(?<=[\d) ])-"), link)):
            # Working passes through other quantities, but the top of Bayes' rule says whose posterior it is.
            top = re.match(rf"\(?p{GROUP} ?\*? ?p{GROUP}\)? ?/", link)
            link = top[0] if top else re.sub(rf"\bp\w? ?{GROUP}|\b(?:(?:p|π)_?\w|[a-z])\b", "", link)
        said = {
            bool(found["own"]) ^ bool(complements) ^ link[: found.start()].endswith(("no ", "not ", "non-"))
            for found in re.finditer(_mention(names), link)
        }
        if len(said) == 1:
            return said.pop()
    return None


def _number(statements: list[str], names: _Names, form: Form) -> Expression:
    text = _alone("".join(statements))
    if "=" not in text and ":" not in text:
        # As in `power 0.44`, a name may stand beside its value with no sign between them.
        for found in reversed(list(brackets.outside(re.compile(_mention(names)), text))):
            if len(found[0]) > 1:
                text = f"{text[: found.start()]}probability{text[found.end() :]}"
    return number_expression(text, form.probability)
