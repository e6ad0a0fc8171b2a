"""The words that students put around a value. Only words known to be harmless are dropped."""

import re

from .brackets import GROUP
from .calls import SPELLINGS
from .refusals import Hedge, quoted


def any_of(words: str) -> str:
    """A pattern for any of these whole words."""
    return rf"(?<![^\W\d])(?:{'|'.join(words.split())})(?![^\W\d])"


CLASS_WORD = (
    r"(?:ω|w|omega|class[e]?|klass[ea]?|clase|category|c|α|alpha|action|a|decision|region|r|h|hypothesis)"
)
CLASS = rf"(?<!\w){CLASS_WORD}[ _#]?\d\b"
THEREFORE = "⇒|" + any_of(r"so hence thus therefore then giving gives i\.e\.? ie")
BECAUSE = any_of("because since as using from by given due")
DOUBT = any_of("maybe perhaps possibly either alternatively unless versus vs")

_APPROXIMATELY = any_of(r"approx(?:imately)?\.? about around roughly circa ca\. exactly nearly almost")
_EQUALS = re.compile(
    any_of(r"is(?:\sequal\sto)? are equals?(?:\sto)? (?:would|should|will|must)\sbe rounds\sto i\sg[eo]t")
    + f"|{_APPROXIMATELY}"
)
_PRECISION = re.compile(
    r"[,;]? ?\(?(?:\b(?:rounded|correct|accurate|cut|truncated) )?(?:\b(?:to|at|with) )?"
    r"(?<![\w.])(?<!\d,)(?:\d|two|three|four) ?"
    r"(?:s\.? ?f|d\.? ?p|sig(?:nificant|\.)?(?: ?(?:fig(?:ure)?|digit)s?)?|dec(?:imal)?s?(?: places?)?|digits)"
    r"\b\.?\)?"
)
_LEAD_IN = re.compile(
    r"\A(?:"
    + any_of(
        "the my our a an final answer ans result solution value it its it's i we think get find have so hence"
        " thus therefore of at posteriors? probability probabilities risks? error conditional overall bayes"
        " matrix vector inverse covariance"
    )
    + r"(?![\w(^*]) ?)+"
)
_SIGN_OFF = re.compile(
    r"(?:[ ,]+"
    + any_of(
        r"rounded truncated approx(?:imately)? roughly exactly respectively resp units? chance probability"
    )
    + r"|(?<![.\d])\.\.+|(?<=\d)\.\.+|[ .,;!✓=]|(?<=[\d%])\?)\Z"
)
_ASIDE = re.compile(rf"(?<=[\d%)\]'.]) ?({GROUP})(?= ?(?:[,;\n=]|and\b|\Z))")
_CHANGES_VALUE = re.compile(
    any_of(r"not no minus negative times per\s?cent thousands? millions? half twice inverted")
)
_HEDGE = re.compile(rf"[±∓]|\d ?\.\. ?-?\d|{DOUBT}|{any_of('or between')}|\d%? to -?[\d.]")
_LETTERS = re.compile(r"[^\W\d_]{3,}")


def has_word(text: str) -> bool:
    """Whether there is a word that is no part of mathematics."""
    return any(word not in SPELLINGS for word in _LETTERS.findall(text))


def has_number(text: str) -> bool:
    """Whether there are digits other than the indices of classes and names."""
    text = re.sub(rf"(?:{CLASS}|classes \d)(?:(?: and |[/|-])\d\b(?![.,]\d))?|(?<=[^\W\d])\d+", "", text)
    return bool(re.search(r"\d", text))


def is_remark(text: str) -> bool:
    """Words that offer no other value, and do not change the one given."""
    if has_number(text) or _CHANGES_VALUE.search(text):
        return False
    return has_word(text) or bool(re.search(CLASS, text))


def without_precision(text: str) -> str:
    """Drops `(3 s.f.)` and the like."""

    def unbalanced(match: re.Match[str]) -> str:
        return "(" * (match[0].count("(") - match[0].count(")")) + ")" * (
            match[0].count(")") - match[0].count("(")
        )

    return _PRECISION.sub(unbalanced, text)


def without_sign_off(text: str) -> str:
    while ending := _SIGN_OFF.search(text, max(0, len(text) - 20)):
        text = text[: ending.start()]
    return text


def with_equals_signs(text: str) -> str:
    return _EQUALS.sub("=", text)


def without_asides(text: str) -> str:
    return _ASIDE.sub(lambda aside: "" if is_remark(aside[1]) else aside[0], text)


def bare(text: str) -> str:
    """Names and values, joined by `=`, with the prose around them gone."""
    if re.search(r"[^\W\d_]{2}|[sd]\.|\.\.", text):
        text = without_sign_off(without_precision(text))
        text = _LEAD_IN.sub("", with_equals_signs(re.sub(r"(?<=\d)\.\.\.+(?! ?-?\d)", "", text)))
    return without_sign_off(
        text.replace(":", "=") if not re.search(r"(?<![\w.])[\d.]+ ?: ?\d", text) else text
    )


def without_conclusion(text: str) -> str:
    """Drops a closing `so class 2` or `by Bayes' rule`."""
    for link in re.finditer(rf"(?<=[\d%)\]])[ ,;.\n]*(?:{THEREFORE}|{BECAUSE}|\bfor\b|#|//)", text):
        if is_remark(text[link.end() :]):
            return text[: link.start()]
    return text


def refuse_hedges(text: str) -> None:
    if hedge := _HEDGE.search(text):
        raise Hedge(f"{quoted(text[max(0, hedge.start() - 12) : hedge.end() + 12])} offers more than one")
