"""The words that students put around a value. Only words known to be harmless are dropped."""

import re

from ...exercises.forms import Form
from .brackets import GROUP, outside
from .calls import SPELLINGS
from .names import name_patterns
from .plain import plain
from .refusals import Hedge, quoted
from .words import (
    BECAUSE,
    CHANGES_VALUE,
    CLASS,
    CLASSES,
    DOUBT,
    LITTLE_WORDS,
    NOUNS,
    QUANTITIES,
    THEREFORE,
    any_of,
)

_EQUALS = re.compile(
    any_of(
        r"is(?:\sequal\sto)? ist est es are equals?(?:\sto)? (?:would|should|will|must)\sbe round(?:s|ed)\sto"
        r" approx(?:imately)?\.? about around roughly circa ca\.? c\. exactly nearly almost"
        r" aprox(?:imadamente)?\.? environ ungefähr etwa około примерно 大?约"
    )
)
_PRECISION = re.compile(
    r"(?:[,;] ?)?(\()?(?:\b(?:rounded|correct|accurate|cut|truncated) )?(?:\b(?:to|at|with) )?"
    r"(?<![\w.])(?<!\d,)(?:\d|two|three|four) ?"
    r"(?:s\.? ?f|d\.? ?p|sig(?:nificant|\.)?(?: ?(?:fig(?:ure)?|digit)s?)?|dec(?:imal)?s?(?: places?)?"
    r"|digits)\b\.?(?(1)\))"
)
_HARMLESS = f"(?:{LITTLE_WORDS}|{NOUNS})"
_LEAD_IN = re.compile(rf"\A(?:{_HARMLESS}(?! \d ?[=:])(?:,?\s(?![-+*/^=] )|\Z))+")
_TAIL = re.compile(rf"(?<=[\d%)\]']),?(?: {_HARMLESS})(?: (?:{_HARMLESS}|=|to))*\Z")
_SIGN_OFF = re.compile(
    r"(?:[ ,]"
    + any_of("rounded truncated approx(?:imately)? roughly exactly")
    + r"|[ .,;=]|(?<!\d)!|(?<=[\d%])\?)\Z"
)
# None of these rescales a value, as bits or thousands would.
_UNIT = re.compile(
    r"(?<=[\d)\]]) ?(?:nats?|nepers?|[cm]m|kg|eur(?:os?)?|usd|dollars?"
    r"|(?:cost )?per (?!cent|mil)[a-z]{4,})\b|[€£]"
)
_ASIDE = re.compile(rf"(?<=[\w%)\]'.]) ?({GROUP}|← ?[a-z ]+)(?= ?(?:[,;\n]|\.?\Z|and\b))")
_CHANGES_VALUE = re.compile(f"{CHANGES_VALUE}|{DOUBT}")
_HEDGE = re.compile(rf"[±∓]|\+-|\d ?\.\. ?-?\d|{DOUBT}|{any_of('or between')}|\d%? to -?[\d.]")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_INDEX = re.compile(rf"{CLASSES}|between \d and \d\b(?![.,]\d)|\dx\d|\b\d+[a-f]\b|(?<=[^\W\d])_?\d+")
_OTHER_QUANTITY = re.compile(
    rf"(?:{QUANTITIES}|\bsums|\b(?:[gz](?:\(x_?0?\))?|width|n(?= ?=)|(?:φ|phi)\(-?[\d.]+\)))"
    r"(?: ?[=:]| is| of| to| at)? ?-?[\d.][\d.,/]*%?"
)
_OPENS_REMARK = any_of(
    r"the this that it it's we both same decide choose (?:min|max)(?:imum)?"
    r" (?:low|high|small|larg|bett)e(?:r|st) ω\d(?=\sis\s[a-z])"
)
_AFTERTHOUGHT = re.compile(
    rf"(?<=[\d%)\]i])(?:[ ,;.\n]{{0,3}}(?:{THEREFORE}|{BECAUSE}|\b(?:for|which|they)\b|#|//)"
    rf"|(?<=[\d%)\]])(?:[,;.]| -) (?={_OPENS_REMARK}))"
)
_VALUE_FOLLOWS = r"(?=-?[\dx]|[^\W\d][\w(|)]* ?=|[ωw]_?\d)"
_FOREIGN_JOINTS = [
    (re.compile(rf"(?<=[\d%)])(?:,? (?:{words}) | ?{sign} ?){_VALUE_FOLLOWS}"), english)
    for words, sign, english in (
        # In 2 e -3, the e may be Euler's number or an exponent.
        (
            r"et|und|bzw\.?|y|e(?! -\d+(?![.,]?\d))|i|en|och|og|ja|és|și|ve|dan|và|и|και|و",
            "[和与と및]",
            " and ",
        ),
        ("oder|ou|o|eller|lub|veya|atau|или", "或者?", " or "),
        ("bis|à|hasta|through", "[到至]", " to "),
    )
]


def has_word(text: str) -> bool:
    """Whether there is a word that is no part of mathematics."""
    return any(word not in SPELLINGS or word in ("min", "max") for word in _LETTERS.findall(text))


def is_remark(text: str) -> bool:
    """Words that offer no other value, and do not change the one given."""
    rest, others = _OTHER_QUANTITY.subn("", text)
    if re.search(r"\d", _INDEX.sub("", rest)) or _CHANGES_VALUE.search(text):
        return False
    return has_word(text) or bool(others or re.search(CLASS, text))


def with_class_symbols(text: str, form: Form) -> str:
    """The lecturer's names for the classes become ω1, ω2..."""
    patterns = name_patterns(form.options)
    for number, name in sorted(enumerate(form.options, 1), key=lambda option: -len(option[1])):
        name = plain(name)
        if number <= form.classes and (
            has_word(name) or re.fullmatch(rf"[a-z]+[ _]?(?:(?!{number})\d|[-+])", name)
        ):
            text = re.sub(rf"(?<![^\W_]){patterns[number - 1]}(?!\w)", f"ω{number}", text)
        elif name.isalpha() and number <= form.classes:
            # A name as short as B is a class only where nothing else can stand.
            text = re.sub(rf"(?<=p\(){name}(?= ?\|(?! ?[ωw]))|\bclass {name}\b", f"ω{number}", text)
    return re.sub(r"(?:ω|w|class )_?(\d) \((?:ω|w|class )_?\1\)", r"ω\1", text)


def without_precision(text: str) -> str:
    """Drops `(3 s.f.)` and the like."""
    return _PRECISION.sub("", text)


def without_sign_off(text: str) -> str:
    while ending := _SIGN_OFF.search(text, max(0, len(text) - 15)):
        text = text[: ending.start()]
    return text


def with_equals_signs(text: str) -> str:
    return _EQUALS.sub("=", text)


def bare(text: str) -> str:
    """Names and values, joined by `=`, with the prose around them gone."""
    text = _UNIT.sub("", in_english(text))
    if re.search(r"[^\W\d_]{2}|[sd]\.|\.\.|[ωwαc]_?\d", text):
        text = re.sub(r"(?<=\d)\.\.\.+(?! ?-?\d)", "", without_precision(text))
        text = _ASIDE.sub(_unless_remark, text)
        text = with_equals_signs(without_sign_off(_without_afterthought(text)))
        text = _TAIL.sub("", _LEAD_IN.sub("", text))
    return without_sign_off(text.replace(":", "="))


def in_english(text: str) -> str:
    """Translates the words that join two values."""
    for pattern, english in _FOREIGN_JOINTS:
        text = pattern.sub(english, text)
    return text


def _unless_remark(aside: re.Match[str]) -> str:
    is_argument = not aside[0].startswith(" ") and aside.string[aside.start() - 1].isalpha()
    return "" if is_remark(aside[1]) and not is_argument else aside[0]


def _without_afterthought(text: str) -> str:
    """Drops a closing `so class 2` or `by Bayes' rule`."""
    for link in outside(_AFTERTHOUGHT, text):
        rest = text[link.end() :]
        # After `so`, a named quantity may be the answer itself.
        is_conclusion = re.search(THEREFORE, link[0]) and _OTHER_QUANTITY.search(rest)
        if is_remark(rest) and not is_conclusion:
            return text[: link.start()]
    return text


def refuse_hedges(text: str) -> None:
    if hedge := _HEDGE.search(text):
        raise Hedge(f"{quoted(text[max(0, hedge.start() - 12) : hedge.end() + 12])} offers more than one")
