"""The words that students put around a value. Only words known to be harmless are dropped."""

import re

from .brackets import GROUP, outside
from .calls import SPELLINGS
from .refusals import Hedge, quoted


def any_of(words: str) -> str:
    """A pattern for any of these whole words."""
    return rf"(?<![^\W\d])(?:{'|'.join(words.split())})(?![^\W\d])"


CLASS_WORD = r"(?:ω|w|omega|classe?|klass[ea]?|clase|category|c|α|alpha|action|a|decision|region|r|h)"
CLASS = rf"(?<!\w){CLASS_WORD}[ _#]?\d\b(?![.,]\d)"
THEREFORE = "⇒|" + any_of(r"so hence thus therefore then giving gives i\.e\.? ie")
BECAUSE = any_of("because since as using from by given due where")
DOUBT = any_of("maybe perhaps possibly either alternatively unless versus vs actually")

_EQUALS = re.compile(
    any_of(
        r"is(?:\sequal\sto)? are equals?(?:\sto)? (?:would|should|will|must)\sbe round(?:s|ed)\sto"
        r" approx(?:imately)?\.? about around roughly circa ca\.? c\. exactly nearly almost"
    )
)
_PRECISION = re.compile(
    r"(?:[,;] ?)?(\()?(?:\b(?:rounded|correct|accurate|cut|truncated) )?(?:\b(?:to|at|with) )?"
    r"(?<![\w.])(?<!\d,)(?:\d|two|three|four) ?"
    r"(?:s\.? ?f|d\.? ?p|sig(?:nificant|\.)?(?: ?(?:fig(?:ure)?|digit)s?)?|dec(?:imal)?s?(?: places?)?"
    r"|digits)\b\.?(?(1)\))"
)
_LEAD_IN = re.compile(
    r"\A(?:"
    + any_of(
        r"the my our an? final answer ans result solution value it its it's i(?=\s[a-z]) we think get got"
        " find have so hence thus therefore of at posteriors? probability probabilities risks? error"
        " conditional overall bayes matrix vector inverse covariance"
    )
    + r"(?: (?![-+*/^] )|\Z))+"
)
_SIGN_OFF = re.compile(
    r"(?:[ ,]"
    + any_of("rounded truncated approx(?:imately)? roughly exactly respectively resp units? chance")
    + r"|(?<=\d) (?:per [a-z]{4,8}|euros?|dollars?)|[ .,;✓=€£]|(?<!\d)!|(?<=[\d%])\?)\Z"
)
_ASIDE = re.compile(rf"(?<=[\w%)\]'.]) ?({GROUP})(?= ?(?:[,;\n]|\.?\Z|and\b))")
_CHANGES_VALUE = re.compile(
    any_of(r"not no minus negative times per\s?cent thousands? millions? half twice inverted reversed?")
)
_HEDGE = re.compile(rf"[±∓]|\+-|\d ?\.\. ?-?\d|{DOUBT}|{any_of('or between')}|\d%? to -?[\d.]")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
CLASSES = rf"(?:{CLASS}|\b(?:classes|choose|decide|pick) \d\b(?![.,]\d))(?:(?: and |[/|-])\d\b(?![.,]\d))?"
"""One class, or the pair that a threshold lies between."""
_INDEX = re.compile(rf"{CLASSES}|\dx\d|(?<=[^\W\d])_?\d+|(?:(?<=sum)|(?<=sums)) (?:=|to) 1\b(?![.,]\d)")
_AFTERTHOUGHT = re.compile(rf"(?<=[\d%)\]i])[ ,;.\n]{{0,3}}(?:{THEREFORE}|{BECAUSE}|\bfor\b|#|//)")


def has_word(text: str) -> bool:
    """Whether there is a word that is no part of mathematics."""
    return any(word not in SPELLINGS for word in _LETTERS.findall(text))


def is_remark(text: str) -> bool:
    """Words that offer no other value, and do not change the one given."""
    if re.search(r"\d", _INDEX.sub("", text)) or _CHANGES_VALUE.search(text):
        return False
    return has_word(text) or bool(re.search(rf"{CLASS}|sum (?:=|to) 1", text))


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
    if re.search(r"[^\W\d_]{2}|[sd]\.|\.\.|[ωwαc]_?\d", text):
        text = re.sub(r"(?<=\d)\.\.\.+(?! ?-?\d)", "", without_precision(text))
        text = without_sign_off(_without_afterthought(_ASIDE.sub(_unless_remark, text)))
        text = _LEAD_IN.sub("", with_equals_signs(text))
    return without_sign_off(text.replace(":", "="))


def _unless_remark(aside: re.Match[str]) -> str:
    is_argument = not aside[0].startswith(" ") and aside.string[aside.start() - 1].isalpha()
    return "" if is_remark(aside[1]) and not is_argument else aside[0]


def _without_afterthought(text: str) -> str:
    """Drops a closing `so class 2` or `by Bayes' rule`."""
    for link in outside(_AFTERTHOUGHT, text):
        if is_remark(text[link.end() :]):
            return text[: link.start()]
    return text


def refuse_hedges(text: str) -> None:
    if hedge := _HEDGE.search(text):
        raise Hedge(f"{quoted(text[max(0, hedge.start() - 12) : hedge.end() + 12])} offers more than one")
