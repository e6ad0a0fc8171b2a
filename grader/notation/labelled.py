"""Entries that carry their own names or working, as in `R2 = 4/5 = 0.8, R1 = 0.2`."""

import re
import unicodedata

from ...exercises.forms import Form
from . import brackets, commas, prose
from .chains import NAME, SIMPLE_NUMBER, links, statements
from .names import name_patterns
from .reading import Unreadable
from .refusals import Hedge, counted
from .scalars import read_number
from .words import CLASS, NUMBER_OF

_ITEM_END = re.compile(r"[,;\n]|\band\b")
_LABEL_AFTER = re.compile(
    rf"(?<![\w./])({SIMPLE_NUMBER}) (?:\((?:for )?({CLASS})\)|(?:for )?({CLASS})(?! ?[=:]))"
)
_LABEL_BEFORE = re.compile(rf"({CLASS})(?: ?⇒| (?=-?[\d.]))")
_LABELS_AFTER = re.compile(
    rf"(?:[^=]*=)?(?P<values>.*?),? (?:for |\((?:for )?|\(?(?:in (?:the )?)?order:? )"
    rf"(?P<names>{CLASS}(?:(?:,|,? and|,? then) {CLASS})+)[a-z ,.)]*"
)
_ORDINAL_LABEL = re.compile(
    r"(?<!\w )\b(first|second|third|1st|2nd|3rd)(?: class| entry| one)?(?= ?[=:]|(?<=[a-z])\))"
)
_TABLE_ROW = re.compile(rf"(?m)^\| ?({CLASS}) ?\|([^|\n]+)\|$")
_CLASS_NUMBERS = re.compile(r"\bclass(?:es)? (\d(?:(?:,|,? and) \d)+)(?![\d.,%])")
_ENUMERATOR = re.compile(r"(?<![^ ,;\n])(\d|[a-e](?=\)))(?:[-/|](\d))?(?::|\)(?= ))")
_RESTATED = re.compile(rf"[\d%] \({SIMPLE_NUMBER}\)")
_WORKING = re.compile(r"(?:exp|sqrt|ln|log|φ|phi) ?\(|e ?\^")
_INDEXED_NAME = re.compile(r"(?:class |[^\W\d])(?:_?\d|\(\D*\d\D*\))")


def without_enumerators(text: str) -> str:
    """`1) 0.2 2) 0.8` becomes `n1 = 0.2 n2 = 0.8`."""
    if re.fullmatch(r"1\. [^ ]+\n2\. [^ ]+(?:\n\d\. [^ ]+)*", text):
        text = re.sub(r"(?m)^(\d)\.", r"\1)", text)
    return _ENUMERATOR.sub(r"n\1\2 =", text) if _ENUMERATOR.match(text) else text


def with_labels_as_names(text: str, form: Form) -> str:
    text = without_enumerators(prose.with_class_symbols(text, form))
    if not re.search(r"[^\W\d]", text):
        return text
    text = re.sub(r",? \(?for [ijk] ?= ?1(?:, ?[2-9])+\)?\Z", "", text)
    if form.kind == "vector":
        text = _ORDINAL_LABEL.sub(_as_class, text)
    text = _TABLE_ROW.sub(r"\1 = \2", re.sub(rf"\A[a-z ]+:\s(?={CLASS})", "", text))
    text = _CLASS_NUMBERS.sub(lambda listed: re.sub(r"(?=\d)", "ω", listed[1]), text)
    if form.probability:
        text = re.sub(rf"({CLASS}) - (?=[\d.])", r"\1 = ", text)
    # A lone class after the last entry is the decision.
    first = _LABEL_AFTER.search(text)
    if first and re.search(r"(?<!\w)\d", text[first.end() :]) and not _LABEL_BEFORE.match(text):
        return _LABEL_AFTER.sub(r"\2\3 = \1", text)
    if len(re.findall(CLASS, text)) > 1 and _LABEL_BEFORE.match(text):
        return _LABEL_BEFORE.sub(r"\1 = ", text)
    if listed := _LABELS_AFTER.fullmatch(text):
        return f"({re.sub(',? then', ',', listed['names'])}) = {listed['values']}"
    return text


def _as_class(ordinal: re.Match[str]) -> str:
    return f"ω{NUMBER_OF[ordinal[1]]}"


def labelled_entries(text: str, form: Form) -> list[float] | None:
    """The entries in their places, or None if the text is one array."""
    if "=" not in text and not _RESTATED.search(text):
        return None
    count = form.size**2 if form.kind == "matrix" else form.size
    inner = _innermost_list(text)
    items = statements(inner)
    if len(items) == 1:
        items = brackets.split(_ITEM_END, commas.as_decimals(inner))
        worked = [bool("=" in item or _RESTATED.search(item)) for item in items]
        # A lone name before the first entry is the name of the whole list.
        if len(items) != count or not any(worked if inner != text or "=" not in text else worked[1:]):
            return None
    if len(items) < count:
        items = [each for item in items for each in _unshared(item, form)]
    if len(items) != count:
        raise Unreadable(f"found {len(items)} named values where {counted(count)} were expected")
    values = [read_number(item, form.probability).values[0] for item in items]
    return _placed([_name_of(item) for item in items], values, form)


def _unshared(item: str, form: Form) -> list[str]:
    """`a12 = a21 = 3` gives two entries."""
    *names, value = links(item) or [item]
    if names and all(re.fullmatch(NAME, name) and _place(name, form) is not None for name in names):
        return [f"{name} = {value}" for name in names]
    return [item]


def _innermost_list(text: str) -> str:
    """What the brackets hold, in `(a = 1, b = 2)` and in `R = (1/2 = 0.5, 2)`."""
    chain = links(text)
    if 1 <= len(chain) <= 2 and ("=" in chain[-1] or _RESTATED.search(chain[-1])):
        inner = brackets.unwrapped(chain[-1])
        if inner != chain[-1] and (len(chain) == 1 or chain[0][0].isalpha()):
            return inner
    return text


def _name_of(item: str) -> str:
    """The first link that is a name with an index: `posteriors = P2 = 0.8` is P2."""
    names = [link for link in links(item)[:-1] if link.lstrip("'")[:1].isalpha() and not _WORKING.match(link)]
    return next((name for name in names if re.search(r"\d", name)), names[0] if names else "")


def in_order_of_names(names: str, values: list[float], form: Form) -> list[float]:
    """Honours the order in `(R2, R1) = (0.8, 0.2)`."""
    listed = brackets.split(_ITEM_END, brackets.unwrapped(names))
    if len(listed) == len(values) > 1 and all(map(_INDEXED_NAME.fullmatch, listed)):
        return _placed(listed, values, form)
    if form.probability and len(listed) == 1 and re.search(CLASS, names) and _place(names, form):
        raise Unreadable("the first entry is named for a later class; name every entry, or none")
    return values


def _placed(names: list[str], values: list[float], form: Form) -> list[float]:
    """Entries go where their indices say. Those without one fill the gaps in order."""
    places = [_place(name, form) for name in names]
    if len({name for name, place in zip(names, places, strict=True) if name and place is None}) > 1:
        places = _by_letter(names)
    if form.kind == "vector" and -1 in places:
        if None in places or form.size - 1 in places:
            raise Unreadable(f"the entries are not numbered from 1 to {form.size}")
        # R0 beside R1 and R2 may be the reject option, but r[0] is the first.
        if places[-1] == -1 and "[" not in names[-1]:
            raise Unreadable("it is not clear whether entry 0 comes first or last; number them from 1")
        places = [None if place is None else place + 1 for place in places]
    given = [place for place in places if place is not None]
    if len(set(given)) < len(given):
        raise Hedge("two values are given for one entry")
    if not all(0 <= place < len(values) for place in given):
        raise Unreadable(f"the entries are not numbered from 1 to {form.size}")
    gaps = (place for place in range(len(values)) if place not in given)
    filled = [next(gaps) if place is None else place for place in places]
    return [value for _, value in sorted(zip(filled, values, strict=True))]


def _by_letter(names: list[str]) -> list[int | None]:
    """Names without an index must differ in one letter, as x, y, z or a, b, c do."""
    letters = [unicodedata.normalize("NFD", name) for name in names]
    start = next((at for at, column in enumerate(zip(*letters, strict=False)) if len(set(column)) > 1), 0)
    for alphabet in ("xyz", "abcdefghi"):
        if sorted(name[start : start + 1] for name in letters) == list(alphabet[: len(names)]):
            return [alphabet.index(name[start]) for name in letters]
    raise Unreadable("it is not clear which entry each name is for; give them in order, or number them")


def _place(name: str, form: Form) -> int | None:
    for known in (form.options, form.features):
        patterns = zip(known, name_patterns(known), strict=True)
        found = [each for each, pattern in patterns if re.search(rf"(?<![^\W_])(?<!\|){pattern}(?!\w)", name)]
        if found:
            return known.index(max(found, key=len))
    # Neither the power in d1^2 nor the point in P(ω1|x0) is the entry's index.
    name = re.sub(r"\^[({]?-?\d[)}]?|(?<=[|(]) ?x(?:_?\d| ?=[^|)]*)", "", name)
    indices = [int(digit) - 1 for digit in re.findall(r"\d", name)]
    if form.kind == "matrix":
        return indices[0] * form.size + indices[1] if len(indices) == 2 else None
    return indices[0] if len(set(indices)) == 1 else None
