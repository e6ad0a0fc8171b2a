"""Read the class of each interval: a list from left to right, or classes that say where they hold."""

import math
import re

from ...exercises.forms import Form
from . import commas, prose
from .mentions import MARK, indices, not_an_option, respelled, with_marks
from .reading import Unreadable
from .refusals import Hedge
from .spans import SPAN, Span, span_of
from .words import CHANGES_VALUE, CLASS_WORD, COUNTS, DOUBT, LITTLE_WORDS, NUMBER_OF, any_of

_Place = Span | int | str
"""Where a class holds: between two ends, on the interval with this index, or as a group of `_PLACE` says."""

_SPOT = "§"
_LABEL_FOLLOWS = rf"(?=(?:{CLASS_WORD}[ _]?)?\d(?!\.?\d| ?[<>]))"
_ENUMERATOR = re.compile(
    rf"(?<![\w.])(?<![:.] )(?:r_?|i_?|region )?(\d)(?:[:).] |(?<=[^\W\d]\d)(?::| ?= ?)){_LABEL_FOLLOWS}"
)
_ORDINAL = "|".join(word for count in COUNTS for word in count[1:3])
_PLACE = re.compile(
    rf"(?P<outside>\b(?:outside(?: (?:of )?(?:{SPAN}))?|outer|both (?:sides|ends|tails)|tails)(?!\w))"
    rf"|(?P<span>{SPAN})|\binterval (?P<number>\d)\b"
    rf"|\b(?P<ordinal>{_ORDINAL})(?= interval| region|:| {_LABEL_FOLLOWS})"
    r"|\b(?:(?P<left>left(?:most)?|l(?=:))|(?P<right>right(?:most)?|last|r(?=:))"
    r"|(?P<middle>middle|cent(?:re|er|ral)|inside|inner|between|m(?=:))"
    r"|(?P<otherwise>otherwise|else(?:where)?))\b"
)
_SAYS_NOTHING = re.compile(
    r"\b(?:l(?:eft)?(?:[- ]to[- ]| ?⇒ ?)r(?:ight)?|from the left|(?:\d|one|two|three|four) intervals"
    r"|(?:no|the two) (?:threshold|root)s?|(?:for )?all x)\b"
)
_REASON = re.compile(r"(?s)\b(?:because|since)\b.*")
_ASIDE = re.compile(r"\(([^()]*)\)")
_LINKS = any_of(r"then and followed\sby finally")
_FILLER = re.compile(
    f"{LITTLE_WORDS}|{_LINKS}|"
    + any_of(
        "from to back again class(?:es)? regions? intervals? labels? order sequence answer map decisions?"
        " are is if when where everywhere always only array c x thresholds? roots them sides? part"
    )
)
_SIGNS = re.compile(r"[-,;:=|/⇒>.'&()\[\]{} \n∈]")
_BOTH_PLACES = re.compile(rf"{_SPOT}(?:,?(?= (?:or|and)\b))?[^,;\n{_SPOT}{MARK[1:-1]}]*(?={_SPOT})")


def read_labels(text: str, form: Form) -> list[int]:
    if re.fullmatch(r"[1-9]{2,}", text) and form.classes < 10 and text not in form.options:
        text = " ".join(text)
    try:
        return _labels(text, form)
    except Unreadable:
        # Commas part the labels, unless that leaves the ends of the intervals in pieces.
        if (decimal := commas.as_decimals(text)) == text:
            raise
        return _labels(decimal, form)


def _labels(text: str, form: Form) -> list[int]:
    if re.search(DOUBT, text):
        raise Hedge()
    marked, places = _with_spots(_tidied(respelled(text, form)))
    marked = re.sub(rf"({MARK}) ?\(\1\)", r"\1", with_marks(marked, form))
    marked = _ASIDE.sub(_unless_remark, marked)
    rest = re.sub(rf"(?<={_SPOT}),? ?(?:or|u|∪)(?=[^,;{MARK[1:-1]}]*{_SPOT})", "", marked)
    if re.search(r"\bor\b", rest):
        raise Hedge()
    labels = indices(marked)
    if not labels or re.sub(f"{MARK}|{_SPOT}", "", _SIGNS.sub("", _FILLER.sub("", rest))):
        raise not_an_option(text, form)
    if places:
        return _in_their_places(marked, places)
    if not _is_one_list(marked):
        raise _unplaced()
    return labels


def _unplaced() -> Unreadable:
    return Unreadable("name the class of every interval once, from left to right")


def _tidied(text: str) -> str:
    text = _SAYS_NOTHING.sub("", prose.in_english(text))
    if (reason := _REASON.search(text)) and not re.search(r"\bor\b", reason[0]):
        text = text[: reason.start()]
    numbers = [int(number) for number in _ENUMERATOR.findall(text)]
    if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)):
        text = _ENUMERATOR.sub(",", text)
    # Only the order of the ends matters, so t1 and t2 may stand for them.
    return text if re.search(r"\d\.\d", text) else re.sub(r"\b[tx]_?(\d)\b", r"\1.5", text)


def _with_spots(text: str) -> tuple[str, list[_Place]]:
    """The text with a spot for each place that it names."""
    text = text.replace(_SPOT, "\ufffd")
    found = list(_PLACE.finditer(text))
    if all(re.fullmatch(r"[(\[][\d,; ]+[)\]]", match[0]) for match in found) and len(found) < 2:
        return text, []
    return _PLACE.sub(_SPOT, text), list(map(_place, found))


def _place(match: re.Match[str]) -> _Place:
    if match["span"]:
        return span_of(match[0])
    if match["number"]:
        return int(match["number"]) - 1
    if match["ordinal"]:
        return NUMBER_OF[match["ordinal"]] - 1
    return match.lastgroup or ""


def _unless_remark(aside: re.Match[str]) -> str:
    matters = re.search(f"{MARK}|{_SPOT}|{CHANGES_VALUE}", aside[1])
    return "" if prose.has_word(aside[1]) and not matters else aside[0]


def _is_one_list(marked: str) -> bool:
    """In `1: ω2, 2: ω1` or `2, 1 = ω2, ω1` the labels are parted in two ways, so not all are entries."""
    joints = set()
    for joint in re.split(MARK, marked)[1:-1]:
        if "=" in joint or joint.count("(") != joint.count(")"):
            return False
        signs = "," if re.search("[,;]", joint) else "".join(re.findall(r"[-:|/⇒>.\n]", joint)[:1])
        if not re.search(f"{_LINKS}|&", joint):
            joints.add(signs)
    return len(joints) < 2


def _in_their_places(marked: str, places: list[_Place]) -> list[int]:
    labels = indices(marked)
    ends = {end for place in places if isinstance(place, Span) for end in place}
    cuts = sorted(filter(math.isfinite, ends))
    least = 3 if {"middle", "outside"} & set(places) else 2
    count = len(cuts) + 1 if ends else max(least, len(labels))
    claims = [_slots(place, cuts, count) for place in places]
    if len(places) > len(labels):
        marked, claims = _merged(marked, claims)
    taken: set[int] = set()
    for claim in sorted(claims, key=lambda claim: len(claim) == count):
        # As in `2 if x < a, 1 if x < b, else 2`, a wide claim takes what the earlier ones have left.
        if len(claim) > 1:
            claim -= taken
        if not claim or claim & taken or any(slot + 1 in claim for slot in claim):
            raise _unplaced()
        taken |= claim
    order = re.sub(MARK, "c", re.sub(f"[^{_SPOT}{MARK[1:-1]}]", "", marked)).replace(_SPOT, "p")
    if (
        len(claims) == len(labels)
        and taken == set(range(count))
        and re.fullmatch("(?:pc|cp)+|p+c+|c+p+", order)
    ):
        owners = {slot: label for claim, label in zip(claims, labels, strict=True) for slot in claim}
        return [owners[slot] for slot in range(count)]
    # Where only some labels say where they hold, the list must agree with them as it stands.
    before = [order.count("c", 0, spot.start()) for spot in re.finditer("p", order)]
    agrees = all(claim in ({seen - 1}, {seen}) for claim, seen in zip(claims, before, strict=True))
    if len(claims) < len(labels) == count and max(taken) < count and agrees:
        return labels
    raise _unplaced()


def _slots(place: _Place, cuts: list[float], count: int) -> set[int]:
    """The intervals that a place covers, counted from 0."""
    if isinstance(place, Span):
        edges = [-math.inf, *cuts, math.inf]
        return set(range(edges.index(place.low), edges.index(place.high)))
    if isinstance(place, int):
        return {place}
    named = {"left": {0}, "right": {count - 1}, "otherwise": set(range(count))}
    if count == 3:
        named |= {"middle": {1}, "outside": {0, 2}}
    return named.get(place, set())


def _merged(marked: str, claims: list[set[int]]) -> tuple[str, list[set[int]]]:
    """One claim for `x < a or x > b`, for `x > a and x < b`, and for `left (x < a)`."""
    for pair in reversed(list(_BOTH_PLACES.finditer(marked))):
        at = marked.count(_SPOT, 0, pair.start())
        first, second = claims[at : at + 2]
        is_union = re.search(r"\b(?:or|u)\b|∪", pair[0]) or (
            re.search(r"\band\b", pair[0]) and not first & second
        )
        claims[at : at + 2] = [first | second if is_union else first & second]
    return _BOTH_PLACES.sub("", marked), claims
