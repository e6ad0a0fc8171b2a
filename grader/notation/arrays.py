"""Read a vector or a matrix. Its size settles what the commas and spaces mean."""

import math
import re
from collections.abc import Iterator, Sequence

from ...exercises.forms import Form
from . import brackets, commas, echo, prose
from .algebra import ZERO, Value, entries, shape
from .calls import identities
from .chains import SIMPLE_NUMBER, links, read_chain, statements
from .expressions import Expression, evaluate
from .labelled import in_order_of_names, labelled_entries, with_labels_as_names
from .precedence import MIXED_NUMBER
from .reading import Reading, Unreadable
from .refusals import PastLimit, counted
from .scalars import with_times_signs
from .tokens import Spaces
from .words import THEREFORE

_SIGNED_NEIGHBOURS = re.compile(rf"(?:^|[\[,;\n]|^\() ?{SIMPLE_NUMBER} [-+][\d./]+ ?(?:$|[\],;\n]|\)$)")
_GAP = re.compile(r"(?<![,;]) |(?<=[\]}])[\[{]")
_DETERMINANT = re.compile(r"(?:det(?:erminant)?\b[^=]*|\|\w+\| ?|ad ?- ?bc ?)=")
_EVIDENCE = re.compile(r"(?:p ?\(x_?0?\)|evidence|sum|total) ?=")
_SHAPING_CALLS = ("array", "diag", "eye", "matrix", "rbind", "transpose")
_ROWS = r"(?:[^\[\]]|\[[^\[\]]*\])*"
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\A<(.*)>\Z", r"[\1]"),
        # The last square bracket is often forgotten, or typed once too often.
        (rf"\A\[{_ROWS}\Z", r"\g<0>]"),
        (rf"\A(\[{_ROWS}\])\]\Z", r"\1"),
        (r"(?m)^\| ?| ?\|$", ""),
        (r" ?\|[ |]*| ?\\\\ ?", ";"),
        (r",? and |(?<=\d) & ", ", "),
        (r"\A(?:\([^()]*[ ,][^()]*\) ?){2,}\Z", lambda rows: re.sub(r"\) ?\(", "), (", rows[0])),
    )
]
_THEN = r"(?: ?[:=]| is)? ?"
# Seldom needed, so compiled on first use.
_MATRIX_WORDS = [
    (r",? \(?(?:where|with) i_?\d? .*identity.*", ""),
    (r"(?:the )?(?:\d ?[x*] ?\d )?(?:identity|unit)(?: matrix)?(?! ?\(|matrix)", "i"),
    (r"(?<![a-z])i[_ ]?\(?(\d) ?[x*] ?\1\)?", r"i\1"),
    (r" \((?:(\d) ?[x*] ?\1|diagonal)\)\Z", ""),
    (r"\btimes\b", "*"),
    (r"(?<=[\])]),? (?:all )?(?:divided by|over) (?=\d)", "/"),
    (rf"\A(?:r(?:ow)? ?1\b|(?:first|1st|top) row){_THEN}", ""),
    (rf"[,;. \n]+(?:r(?:ow)? ?[2-9]\b|(?:second|2nd|third|3rd|bottom) row){_THEN}", ";"),
    (r"\A(?:\[,\d\] ?)+\n|\[\d,\] ", ""),
    (r",? \(?(?:and |with )?(?:(?:zeros?|0) elsewhere|(?:the )?rest (?:is |are )?(?:zeros?|0))\)?", ""),
    (r"\A(?:a )?diagonal(?: matrix)?(?: with| of)?(?: entries| elements)?:? (?=[-\d])(.*)", r"diag(\1)"),
    (r"\A(?:diag\()?(.*?) on the (?:main )?diagonal\)?", r"diag(\1)"),
]


class _WrongSize(Unreadable):
    pass


def read_array(text: str, form: Form) -> Reading:
    text = commas.as_decimals(text) if commas.must_be_decimal(text) else text
    if form.kind == "matrix" and re.search(r"[ir]|[x*] ?\d\)|,\]", text):
        rows = re.findall(r"\b(?:row ?|r)(\d)\b", text)
        if rows != sorted(set(rows)):
            raise Unreadable("give each row once, from top to bottom")
        for pattern, replacement in _MATRIX_WORDS:
            text = re.sub(pattern, replacement, text)
    text = prose.bare(with_labels_as_names(text, form))
    text = _without_steps(text, _DETERMINANT if form.kind == "matrix" else _EVIDENCE)
    prose.refuse_hedges(text)
    if labelled := labelled_entries(text, form):
        return array_reading(labelled, form)
    chain = links(text)
    result = read_chain(chain, lambda link: _array(link, form))
    values = _values(result)
    ordered = in_order_of_names(chain[0], values, form) if len(chain) > 1 else values
    reading = array_reading(ordered, form)
    calls = {token.text for token in result.tokens if token.type == "FUNCTION"}
    if ordered == values and calls.difference(_SHAPING_CALLS):
        return Reading(echo.evaluated(result.tokens, reading.text), reading.values)
    return reading


def _without_steps(text: str, step: re.Pattern[str]) -> str:
    """Drops the single number that is worked out on the way, as in `det = 5, so inverse = ...`."""
    if not step.search(text):
        return text
    pieces = statements(re.sub(THEREFORE, ";", text))
    return "; ".join(piece for piece in pieces if not step.match(piece)) or text


def array_reading(values: Sequence[float], form: Form) -> Reading:
    return Reading((echo.matrix if form.kind == "matrix" else echo.vector)(values), tuple(values))


def _values(expression: Expression) -> list[float]:
    return [entry.get((), ZERO)[0] + 0.0 for entry in entries(expression.value)]


def _array(text: str, form: Form) -> Expression:
    """Tries each way to take the commas and spaces. Those of the right size must all agree."""
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    text = with_times_signs(text)
    symbols = identities(form.size) if form.kind == "matrix" and "i" in text else {}
    fits: list[Expression] = []
    refusals: list[Unreadable] = []
    for spelling in _spellings(text, form):
        for spaces in _spacings(spelling):
            try:
                expression = evaluate(spelling, symbols, spaces)
                fits.append(Expression(_fitted(expression.value, form), expression.tokens))
            except PastLimit:
                raise
            except Unreadable as refusal:
                refusals.append(refusal)
        if not fits and len(refusals) > 1 and spelling == text:
            # The wider spacings say more about a list than "a comma is missing" does.
            refusals = [next((each for each in refusals if isinstance(each, _WrongSize)), refusals[-1])]
    if not fits:
        raise _explained(refusals, text, form)
    if len({repr(_values(fit)) for fit in fits}) > 1:
        raise Unreadable("the entries can be separated in more than one way; use commas and decimal points")
    return fits[0]


def _explained(refusals: list[Unreadable], text: str, form: Form) -> Unreadable:
    if form.kind == "vector" and commas.RUN.search(text):
        if re.search("[; ]", text):
            return next((each for each in reversed(refusals) if isinstance(each, _WrongSize)), refusals[0])
        if isinstance(refusals[0], _WrongSize):
            return Unreadable(f"{refusals[0]}; with decimal commas, put semicolons between entries")
    return refusals[0]


def _spellings(text: str, form: Form) -> list[str]:
    spellings = [text, commas.as_decimals_outside_brackets(text), commas.as_decimals(text)]
    spellings += [each.replace(" / ", ";") for each in spellings if form.kind == "matrix" or "." in each]
    return list(dict.fromkeys(spellings))


def _spacings(text: str) -> Iterator[Spaces]:
    """In 1 -2, as in MATLAB, the minus starts an entry and never subtracts."""
    neighbours = [] if MIXED_NUMBER.search(text) else _SIGNED_NEIGHBOURS.findall(text)
    has_brackets = any(bracket in text for bracket in brackets.OPENERS)
    if not neighbours:
        yield Spaces.NOWHERE
    if has_brackets and (neighbours or _GAP.search(text)):
        yield Spaces.IN_BRACKETS
    if any(brackets.outside(_GAP, text)) or (neighbours and not has_brackets):
        yield Spaces.EVERYWHERE


def _fitted(value: Value, form: Form) -> Value:
    """The entries in one flat list, if they have the size of the form."""
    found = shape(value)
    count = math.prod(found)
    if form.kind == "matrix":
        if found != (form.size, form.size) and (len(found) > 1 or count != form.size**2):
            rows = f"a {found[0]} by {found[1]} matrix" if len(found) == 2 else counted(count)
            raise _WrongSize(f"found {rows} where a {form.size} by {form.size} matrix was expected")
    elif len(found) > 1:
        raise _WrongSize(f"found {count} entries in {found[0]} rows where a list of {form.size} was expected")
    elif count != form.size:
        raise _WrongSize(f"found {counted(count)} where {form.size} were expected")
    if all(math.isnan(entry.get((), ZERO)[0]) for entry in entries(value)):
        raise Unreadable("no entry is given")
    return list(entries(value))
