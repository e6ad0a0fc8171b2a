"""Read a vector or a matrix. Its size settles what the commas and spaces mean."""

import math
import re
from collections.abc import Iterator, Sequence

from ...exercises.forms import Form
from . import brackets, commas, echo, prose
from .algebra import ZERO, Value, entries, exact, shape
from .calls import identity
from .chains import SIMPLE_NUMBER, links, read_chain, statements
from .expressions import Expression, evaluate
from .limits import MAX_ROWS
from .plain import plain
from .precedence import MIXED_NUMBER
from .reading import Reading, Unreadable
from .refusals import Hedge, PastLimit
from .scalars import read_number, with_times_signs
from .tokens import Spaces

_SIGNED_NEIGHBOURS = re.compile(rf"(?:^|[\[,;\n]|^\() ?{SIMPLE_NUMBER} [-+][\d./]+ ?(?:$|[\],;\n]|\)$)")
_ITEM_END = re.compile(r"[,;\n]")
_TRAILING_LABEL = re.compile(rf"({SIMPLE_NUMBER}) (?:\((?:for )?({prose.CLASS})\)|for ({prose.CLASS}))")


class _WrongSize(Unreadable):
    pass


def read_array(text: str, form: Form) -> Reading:
    text = _TRAILING_LABEL.sub(r"\2\3 = \1", prose.bare(commas_settled(text)))
    text = prose.without_sign_off(prose.without_asides(prose.without_conclusion(text)))
    prose.refuse_hedges(text)
    if named := _named_entries(text, form):
        return array_reading(named, form)
    result = read_chain(links(text), lambda link: _array(link, form)).result
    reading = array_reading([entry.get((), ZERO)[0] + 0.0 for entry in entries(result.value)], form)
    if any(
        token.type == "FUNCTION" and token.text != "array" and token.text not in _SHAPING
        for token in result.tokens
    ):
        return Reading(echo.evaluated(result.tokens, reading.text), reading.values)
    return reading


_SHAPING = ("diag", "eye", "matrix", "rbind", "transpose")


def commas_settled(text: str) -> str:
    return commas.as_decimals(text) if commas.must_be_decimal(text) else text


def array_reading(values: Sequence[float], form: Form) -> Reading:
    return Reading((echo.matrix if form.kind == "matrix" else echo.vector)(values), tuple(values))


def identities(size: int) -> dict[str, Value]:
    """I, I3 and I_3, for the size at hand."""
    if size > MAX_ROWS:
        return {}
    names = ("i", "id", f"i{size}", f"i_{size}", f"i_{size}x{size}", f"i{size}x{size}", f"i({size})")
    return dict.fromkeys(names, identity(exact(size)))


def _array(text: str, form: Form) -> Expression:
    symbols = identities(form.size) if form.kind == "matrix" and "i" in text else {}
    fits: list[Expression] = []
    refusals: list[Unreadable] = []
    for spelling, spaces in _ways_to_read(text, form):
        try:
            expression = evaluate(spelling, symbols, spaces)
            fits.append(Expression(_fitted(expression.value, form), expression.tokens))
        except PastLimit:
            raise
        except Unreadable as refusal:
            refusals.append(refusal)
    if not fits:
        refusal = next((each for each in refusals if isinstance(each, _WrongSize)), refusals[0])
        hint = "; with decimal commas, put semicolons between entries" if commas.RUN.search(text) else ""
        raise Unreadable(f"{refusal}{hint if isinstance(refusal, _WrongSize) else ''}")
    if len({repr([entry.get((), ZERO)[0] for entry in entries(fit.value)]) for fit in fits}) > 1:
        raise Unreadable("the entries can be separated in more than one way; use commas and decimal points")
    return fits[0]


def _ways_to_read(text: str, form: Form) -> Iterator[tuple[str, Spaces]]:
    text = re.sub(r"\A<(.*)>\Z", r"[\1]", text)
    text = re.sub(r"(?m)^\| ?| ?\|$", "", text)
    text = re.sub(r",? and |(?<=\d) & ", ", ", re.sub(r" ?\|[ |]*| ?\\\\ ?", ";", text))
    text = text if re.search(r"i_?\dx\d", text) else with_times_signs(text)
    spellings = [text, commas.as_decimals(text)]
    if form.kind == "matrix":
        text = re.sub(r"\) ?\(", ") (", text) if re.fullmatch(r"(?:\([^()]*[ ,][^()]*\) ?)+", text) else text
        spellings += [text, text.replace(" / ", ";")]
    for spelling in dict.fromkeys(spellings):
        has_gaps = re.search(r"[^,;] |[\]}][\[{]", spelling)
        if not _SIGNED_NEIGHBOURS.search(spelling) or MIXED_NUMBER.search(spelling):
            yield spelling, Spaces.NOWHERE
        if has_gaps:
            yield spelling, Spaces.IN_BRACKETS
            if any(brackets.outside(re.compile(r" |(?<=[\]}])[\[{]"), spelling)):
                yield spelling, Spaces.EVERYWHERE


def _fitted(value: Value, form: Form) -> Value:
    """The entries in one flat list, if they have the size of the form."""
    found = shape(value)
    count = math.prod(found)
    if form.kind == "matrix":
        if found != (form.size, form.size) and (len(found) > 1 or count != form.size**2):
            rows = f"a {found[0]} by {found[1]} matrix" if len(found) == 2 else _entries(count)
            raise _WrongSize(f"found {rows} where a {form.size} by {form.size} matrix was expected")
    elif len(found) > 1:
        raise _WrongSize(f"found {count} entries in {found[0]} rows where a list of {form.size} was expected")
    elif count != form.size:
        raise _WrongSize(f"found {_entries(count)} where {form.size} were expected")
    flat: list[Value] = list(entries(value))
    if all(math.isnan(entry.get((), ZERO)[0]) for entry in entries(value)):
        raise Unreadable("no entry is given")
    return flat


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count} entries"


def _named_entries(text: str, form: Form) -> list[float] | None:
    """Entries that are each a chain, as in `R1 = 0.2, R2 = 0.8` or `1/5 = 0.2, 4/5 = 0.8`."""
    if "=" not in text:
        return None
    name, _, rest = text.partition("=")
    inner = brackets.unwrapped(text)
    if inner == text and "=" in rest and (inner := brackets.unwrapped(rest.strip())) == rest.strip():
        inner = text
    items = statements(inner)
    if len(items) == 1:
        items = brackets.split(_ITEM_END, commas.as_decimals(inner))
        if len(items) == 1 or not all("=" in item for item in items):
            return _in_order_of_names(name, rest, form)
    count = form.size**2 if form.kind == "matrix" else form.size
    if len(items) != count:
        raise Unreadable(f"found {len(items)} named values where {_entries(count)} were expected")
    values = [read_number(item, form.probability).values[0] for item in items]
    return _placed([links(item)[0] for item in items], values, form)


def _in_order_of_names(names: str, values: str, form: Form) -> list[float] | None:
    """`(R2, R1) = (0.8, 0.2)`."""
    listed = brackets.split(_ITEM_END, brackets.unwrapped(names.strip()))
    if form.kind != "vector" or len(listed) != form.size or not all(name[0].isalpha() for name in listed):
        return None
    if not (links(values) and all(re.fullmatch(r"[^\W\d](?:_?\d|\(\D*\d\D*\))", name) for name in listed)):
        return None
    result = read_chain(links(values), lambda link: _array(link, form)).result
    return _placed(listed, [entry.get((), ZERO)[0] for entry in entries(result.value)], form)


def _placed(names: list[str], values: list[float], form: Form) -> list[float]:
    """Entries go where their indices say. Those without one fill the gaps in order."""
    places = [_place(name, form) for name in names]
    if form.kind == "vector" and -1 in places and form.size - 1 not in places:
        places = [None if place is None else place + 1 for place in places]
    given = [place for place in places if place is not None]
    if len(set(given)) < len(given):
        raise Hedge("two values are given for one entry")
    if not all(0 <= place < len(values) for place in given):
        raise Unreadable(f"the entries are not numbered from 1 to {form.size}")
    gaps = (place for place in range(len(values)) if place not in given)
    filled = [next(gaps) if place is None else place for place in places]
    return [value for _, value in sorted(zip(filled, values, strict=True))]


def _place(name: str, form: Form) -> int | None:
    if not name[0].isalpha():
        return None
    for known in (form.options, form.features):
        found = [each for each in known if re.search(rf"(?<!\w){re.escape(plain(each))}(?!\w)", name)]
        if found:
            return known.index(max(found, key=len))
    # Neither the power in d1^2 nor the point in P(ω1|x0) is the entry's index.
    name = re.sub(r"\^[({]?-?\d[)}]?|(?<=[|(]) ?x[^|)]*", "", name)
    indices = [int(digit) - 1 for digit in re.findall(r"\d", name)]
    if form.kind == "matrix":
        return indices[0] * form.size + indices[1] if len(indices) == 2 else None
    return indices[0] if len(set(indices)) == 1 else None
