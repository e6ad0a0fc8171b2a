"""Take a decision rule apart into its formulas, and find whose region each inequality describes."""

import re
from itertools import groupby
from typing import NamedTuple

from ...exercises.forms import Form
from . import brackets, prose
from .chains import COMPARISON
from .reading import Unreadable
from .refusals import Hedge
from .words import BECAUSE, CHANGES_VALUE, DOUBT, LITTLE_WORDS, NEUTRAL_NOUNS, any_of

ARGUMENTS = r"(?: ?[(\[](?:x\d*_?|[ ,;])+[)\]])?"

_NEEDS_PARTING = re.compile(r"[,;:\n⇒@#≷≶]|[a-z]\.|\. |[^\W\dx](?<!ln)(?:[ _]?\d|[^\W\dx](?<!ln))")
_OTHERWISE = any_of("otherwise else elsewhere")
# Next to an operator, w1 is a weight and not a class.
_CLASS = (
    r"(?<![\w*^'])(?<![-+*=/] )(?<![-+=/])(?:class )?"
    r"(?:ω|w|omega|class|c|α|alpha|region|r|decide|choose|then|else)"
    r"[ _]?(?P<number>\d)(?!\.\d|\w| ?[-+*/=^]| ?x)"
)
_FILLER = "|".join(
    (
        r"\bin x(?=:| =)",
        LITTLE_WORDS,
        # Before an equals sign, these words are a function's name.
        rf"(?:{NEUTRAL_NOUNS})(?!(?: [a-z]{{2,}})* ?=)",
        any_of(
            r"if iff when whenever where wherever and means implies favou?rs? to region class side wins"
            r" equivalent(?:ly)? i\.e\.? return x(?=\s(?:to|as|in|belongs)\b)"
        ),
    )
)
_BREAK = re.compile(
    rf"{_CLASS}|(?P<otherwise>{_OTHERWISE})|(?:\bx ?)?∈|[,;:\n⇒#]|\.(?= [a-zω])|{_FILLER}"
    rf"|(?<=[\d)\]']) (?=(?:[gw]_?\d{ARGUMENTS}|b) ?=)"
)
_SCAFFOLDING = re.compile(
    r"@\([x\d, ]+\)|lambda [x\d, ]+:|\Adef \w+\([x\d, ]+\):|\A\w+ ?(?:<-|=) ?function ?\([x\d, ]+\)"
    r"|\bx ?= ?[(\[]x1[,; ]+x2(?:[,; ]+x3)?(?:[,; ]+x[4-9])*[)\]]'?|\bx (?:∈|in) r\^\(?\d\)?"
    r"|\bx1(?:(?:,|,? and) x\d)+ are the [a-z ]*(?:features|coordinates|components|variables)"
)
_INNER_PRODUCT = re.compile(r"<((?:\([^()]*\)|\[[^\]]*\]|w), ?x)>")
_G = rf"g_?([12]){ARGUMENTS}"
_WHICH_IS_LARGER = re.compile(rf"(?<![\w-])(?<!- ){_G} ?(?:([<>]) ?{_G}|- ?{_G} ?([<>]) ?0(?![\d.]))")
_CLASS_OF_THE_POINT = re.compile(r"[,;.]? (?:so|hence|thus|therefore) [a-z ]*(?:ω|w|class )_?\d\Z")
_ANY_POSITIVE_MULTIPLE = re.compile(
    r"(?:\bor )?(?:\b(?:up to|times|any|an?) )*\bpositive (?:constant )?(?:multiple|factor|scal\w+)"
    r"(?: of (?:it|this))?(?: will do)?"
)
# Words that may say which side is whose, or that the formula is not all of the function.
_BEARS_ON_FUNCTION = re.compile(
    rf"{CHANGES_VALUE}|{DOUBT}|[ck]las|posit|negat|sign|minim|maxim|[^a-z ,.'-]|"
    + any_of(
        r"sides? above below (?:small|larg|low|high|bigg|great)e(?:r|st) less more constant multiple factor"
        r" first second other otherwise else if when reject\w* zero x"
    )
)
_CLOSING_REMARK = re.compile(r"(?<=[\w)\]])(?:[,;.] | (?=(?:since|because|where)\b))([a-z][a-z ',-]*)\Z")
_FACTOR = r"(?=[(0.]*[1-9])(?:[\d.]++(?:/\d++)?|\(\d++/\d++\))"
_SCALED_NAME = re.compile(
    rf"(?:\A|(?<=[,;:=⇒] )|(?<=so )|(?<=\n))(?P<minus>- ?)?(?:(?P<factor>{_FACTOR}) ?\*? ?)?"
    rf"(?:(?P<name>g{ARGUMENTS}|\(g_?1{ARGUMENTS} ?- ?g_?2{ARGUMENTS}\))(?: ?[*/] ?{_FACTOR})?"
    rf"|g_?1{ARGUMENTS} ?- ?(?P=factor) ?\*? ?g_?2{ARGUMENTS})(?= ?=|\Z)"
)
_HOW_A_NUMBER_AROSE = re.compile(rf"{BECAUSE} (?:ln|log)[^x<>=]*=[-\d., ]+")
_RESCALING = re.compile(
    r"(?:(?:\bor,? |(?<![\d)x] ))\b(?:multipl|divid|scal)\w+ (?:[a-z]+ ){0,2}by |\Atimes |\A\* ?)"
    r"(?!0(?![.,]\d))\d[\d./]*+(?! ?[-+*^x(])"
)
_SIDE_LABEL = r"[({]?(?:ω|w|omega|class |c|h)_?\{?([12])[)}]*"
_TWO_WAY = re.compile(
    rf"(?P<sign>[≷≶])(?:\^{_SIDE_LABEL}|_{_SIDE_LABEL})*(?P<bound>.*?)"
    rf"(?:[ ,:⇒]+{_SIDE_LABEL} ?[/,] ?{_SIDE_LABEL})?\Z",
    flags=re.DOTALL,
)
# A heading in any language, unless it may speak of one side.
_HEADING = re.compile(
    rf"\A(?![^:]*(?:{CHANGES_VALUE}|{DOUBT}|[ck]las))(?:[^\W\d]{{2,}} ){{0,4}}[^\W\d]{{6,}} ?:(?=[^<>]*\Z)"
)
_SET = re.compile(r"= ?\{ ?x ?[:|]([^{}]*)\}")
_WORDED_SIGNS = [
    (re.compile(any_of(words)), sign)
    for words, sign in (
        (r"(?:is\s)?(?:positive|non-?negative)", "> 0"),
        (r"(?:is\s)?negative", "< 0"),
        (r"(?:is\s)?(?:(?:greater|more|larger|bigger)\sthan|above|exceeds)", ">"),
        (r"(?:is\s)?(?:(?:less|smaller)\sthan|below)", "<"),
        (r"(?:x\s)?is(?=\s(?:in|assigned|classified|chosen|decided|class|ω|w\d))", ";"),
        (r"is(?=\s(?:the|an?)\s[a-z]{3})", ";"),
        (r"or\s(?:equivalently|simply)", ";"),
    )
]
_NAME_BEFORE_COLON = re.compile(rf"(?<![a-z])([gdhf](?:_?\d+)?{ARGUMENTS}) ?:")
_WORDED_ASIDE = re.compile(rf" ({brackets.GROUP})(?= ?(?:[,;\n]|\Z))")
_CONTINUED_LINE = re.compile(r"(?<=[-+*/=<>])\n|\n(?=[-+*/=<>])")


class Clause(NamedTuple):
    text: str
    owner: int | None = None
    """The class, 1 or 2, that the words give this inequality to."""


def clauses(text: str, form: Form) -> list[Clause]:
    if "±" in text:
        raise Hedge("± offers two")
    if "g" in text:
        text = _SCALED_NAME.sub(_unscaled, text)
    if not _NEEDS_PARTING.search(text):
        return [Clause(prose.without_sign_off(text))]
    text = _CONTINUED_LINE.sub(" ", prose.without_sign_off(prose.without_precision(text)))
    text = _INNER_PRODUCT.sub(r"dot(\1)", _SET.sub(r": \1", _SCAFFOLDING.sub("", text)))
    text = re.sub(r"\A(?=[12] if )", "ω", prose.with_class_symbols(text, form))
    text = _ANY_POSITIVE_MULTIPLE.sub("", _TWO_WAY.sub(_one_way, text))
    text = _CLOSING_REMARK.sub(_unless_remark, _WORDED_ASIDE.sub(_opened, text))
    text = _RESCALING.sub(";", _HEADING.sub("", text))
    if prose.has_word(text) or " is " in text:
        for pattern, sign in _WORDED_SIGNS:
            text = pattern.sub(sign, text)
        text = prose.with_equals_signs(text)
    text = _NAME_BEFORE_COLON.sub(r"\1 =", text)
    text = _with_winners(text) if COMPARISON.search(text) else _CLASS_OF_THE_POINT.sub("", text)
    return _attributed(_parts(text))


def _unscaled(match: re.Match[str]) -> str:
    """Any positive multiple will do, so `8g(x) =` is `g =`, and `-2g(x) =` is `g2 - g1 =`."""
    if not match["minus"]:
        return "g" if (match["name"] or "").startswith("g") else "g12"
    # Beside a rule, it is not clear whether the rule speaks of g or of its negative.
    return "g21" if match["name"] and not re.search("[<>≷≶]|posit|negat", match.string) else match[0]


def _is_remark(text: str) -> bool:
    return prose.has_word(text) and not _BEARS_ON_FUNCTION.search(text)


def _unless_remark(remark: re.Match[str]) -> str:
    return "" if _is_remark(remark[1]) else remark[0]


def _with_winners(text: str) -> str:
    """Where g1 and g2 are not given, `g2 > g1` beside a rule in x is a way to say class 2."""
    if re.search(rf"(?<!-)(?<!- ){_G} ?=", text):
        return text

    def winner(match: re.Match[str]) -> int:
        return int(match[1] if ">" in match[0] else match[3] or match[4])

    if COMPARISON.search(_WHICH_IS_LARGER.sub("", text)):
        return _WHICH_IS_LARGER.sub(lambda match: f"; ω{winner(match)};", text)
    return _WHICH_IS_LARGER.sub(lambda match: f"g{winner(match)}{3 - winner(match)} > 0", text)


def _one_way(match: re.Match[str]) -> str:
    """The upper sign of ≷ goes with the class above it, or with the first of a pair after it."""
    sign, above, below, bound, first, second = match.groups()
    owners = {int(upper) for upper in (above, first) if upper}
    owners |= {3 - int(lower) for lower in (below, second) if lower}
    if len(owners) > 1:
        raise Unreadable("both sides of the boundary are given to one class")
    if owners:
        return f"{'>' if (sign == '≷') == (owners == {1}) else '<'} {bound}"
    # A bare ≷ is a function in the usual sense. A bare ≶ may be meant either way round.
    return ("≷" if sign == "≷" else "=") + re.sub(r"([<>])(?= ?(?:[,;:)⇒]|for|\Z))", r"\1 0", bound)


def _opened(aside: re.Match[str]) -> str:
    """A remark in brackets may say whose side is whose, so it is read like any other clause."""
    inner = aside[1][1:-1]
    rest = _RESCALING.sub("", inner)
    if not rest.strip() or _is_remark(rest) or _HOW_A_NUMBER_AROSE.fullmatch(inner):
        return ""
    is_rule = re.search(rf"[<>]|{_CLASS}|positive|negative|{_OTHERWISE}", inner) and "|" not in inner
    return f"; {inner}" if is_rule else aside[0]


def _parts(text: str) -> list[str | int | None]:
    """Formulas as text, classes as numbers, and None for `otherwise`."""
    parts: list[str | int | None] = []
    start = 0
    for match in brackets.outside(_BREAK, text):
        parts.append(text[start : match.start()].strip())
        if match["otherwise"] or match[0].startswith("else"):
            parts.append(None)
        if match["number"]:
            parts.append(int(match["number"]))
        start = match.end()
    parts.append(text[start:].strip())
    return [part for part, _ in groupby(part for part in parts if part not in ("", "="))]


def _attributed(parts: list[str | int | None]) -> list[Clause]:
    """Classes go with the inequalities in turn. One left over must be the `otherwise` of the rule."""
    formulas = [part for part in parts if isinstance(part, str)]
    if any(re.search(rf"{DOUBT}|\bor\b", formula) for formula in formulas):
        raise Hedge()
    owners = [part for part in parts if isinstance(part, int)]
    if not set(owners) <= {1, 2}:
        raise Unreadable("a decision function separates class 1 from class 2, but another class is named")
    count = sum(bool(COMPARISON.search(formula)) for formula in formulas)
    if None in parts and owners:
        place = parts.index(None)
        # The class of `otherwise` follows that word if any does, and else stands just before it.
        other = owners.pop(min(sum(isinstance(part, int) for part in parts[:place]), len(owners) - 1))
        if other in owners and len(owners) == 1:
            raise Unreadable(f"both sides of the boundary are given to class {other}")
        owners = owners or [3 - other]
    if len(owners) == 1:
        owners *= count or 1
    if owners and len(owners) != count:
        raise Unreadable("it is not clear which side of the boundary belongs to which class")
    remaining = iter(owners)
    return [Clause(each, next(remaining, None) if COMPARISON.search(each) else None) for each in formulas]
