"""Read a whole answer of any kind, typed in one piece or box by box."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ...exercises.forms import Form
from . import commas
from .algebra import constant
from .arrays import array_reading, read_array
from .choices import read_choice
from .expressions import Expression
from .functions import function_reading, read_function
from .labels import read_labels
from .limits import MAX_ROWS
from .mentions import chosen
from .plain import plain
from .quantities import asked_number
from .reading import Coefficient, Reading, Unreadable
from .refusals import PastLimit
from .scalars import number_expression, number_reading, value_of
from .thresholds import read_thresholds, thresholds_reading
from .words import CLASS

_BLANK = re.compile(
    r"[-?._/*\s]*(?:n[/.]?a|no answer|not (?:answered|attempted)|unanswered|blank|skip(?:ped)?|todo|tbd|idk"
    r"|(?:i )?(?:don'?t|do not) know|no idea|null)?[-?.!\s]*"
)
# Also the [1] that R prints before a result.
_PART_LABEL = re.compile(r"\A(?:\(?\d?[a-dfh]\) (?!.* b\) )|\[1\] (?=[-\d][^\[]*\Z))")
_Entry = TypeVar("_Entry")


def is_blank(text: str) -> bool:
    try:
        return len(text.strip()) < 80 and bool(_BLANK.fullmatch(plain(text.strip())))
    except Unreadable:
        return False


def read(text: str, form: Form) -> Reading:
    """The one reading of `text` in this form. Raises `Unreadable` if there is none, or several."""
    text = plain(text)
    if form.is_numeric:
        text = _PART_LABEL.sub("", text)
    if not text:
        raise Unreadable("the answer is empty")
    match form.kind:
        case "number":
            return number_reading(asked_number(text, form))
        case "vector" | "matrix":
            return read_array(text, form)
        case "thresholds":
            return read_thresholds(text, is_interval=form.quantity == "reject")
        case "function":
            return read_function(text, form)
        case "choice":
            return chosen([read_choice(text, form)], form)
        case "labels":
            return chosen(read_labels(text, form), form)


def read_cells(cells: Sequence[str], form: Form) -> Reading:
    """An answer given one entry a box. An empty box is NaN, or is dropped where any count will do."""
    expected = form.entries or (1 if form.kind == "choice" else len(cells))
    if len(cells) != expected:
        raise Unreadable(f"found {len(cells)} boxes where {expected} were expected")
    if not form.is_numeric:
        options = [index for index in _each_cell(cells, _option, form) if index is not None]
        if not options:
            raise Unreadable("the answer is empty")
        return chosen(options, form)
    if form.kind == "thresholds":
        cells = ["" if cell.strip().casefold() == "none" else cell for cell in cells]
    numbers = _each_cell(cells, _number, form)
    if form.kind == "thresholds":
        return thresholds_reading(filter(None, numbers))
    if form.kind == "function":
        ranges = (constant(each.value, "a box") if each else (math.nan,) * 3 for each in numbers)
        pairs = zip(form.monomials, ranges, strict=True)
        return function_reading({term: Coefficient(*ranged) for term, ranged in pairs if ranged[0] != 0})
    if form.kind == "number":
        return number_reading(numbers[0]) if numbers[0] else Reading("?", (math.nan,))
    return array_reading([value_of(each) if each else math.nan for each in numbers], form)


def _each_cell(
    cells: Sequence[str], reader: Callable[[str, Form], _Entry], form: Form
) -> list[_Entry | None]:
    entries: list[_Entry | None] = []
    for box, cell in enumerate(cells, 1):
        try:
            entries.append(None if is_blank(cell) and cell not in form.options else reader(cell, form))
        except Unreadable as refusal:
            raise Unreadable(f"box {box}: {refusal}") from None
    return entries


def _option(cell: str, form: Form) -> int:
    """A drop-down list gives an option's name exactly."""
    return form.options.index(cell) if cell in form.options else read_choice(plain(cell), form)


def _number(cell: str, form: Form) -> Expression:
    text = commas.as_decimals(plain(cell))
    return asked_number(text, form) if form.kind == "number" else number_expression(text, form.probability)


def read_any(text: str) -> Reading:
    """The first sensible reading, for when the form is not known."""
    refusals = []
    for form in _likely_forms(plain(text)):
        try:
            return read(text, form)
        except PastLimit:
            raise
        except Unreadable as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _likely_forms(text: str) -> Iterator[Form]:
    """The likeliest first, since its refusal is the one reported."""
    classes = tuple(f"ω{number}" for number in range(1, 10))
    options = (*classes, "reject", "ellipse", "hyperbola", "parabola", "circle", "line")
    last_link = re.sub(r"(?<=[\d.)]) ?x ?(?=10\^|\d*\.\d)", "", text.rpartition("=")[2])
    has_variable = re.search(r"(?<![a-z])x(?![a-w])", last_link) or re.search(r"x_?\d ?[-+^]|\bw_?0 ?=", text)
    if has_variable:
        indices = [int(digit) + (digit == "0") for digit in re.findall(r"x[_(\[]?(\d)", text)]
        largest = max(indices, default=1)
        for size in dict.fromkeys((largest, largest + 1, 2, 3)):
            yield Form("function", size, degree=2)
    names_option = re.search(CLASS, last_link) or not re.search(r"\d", text)
    choices = [Form(kind, options=options, classes=len(classes)) for kind in ("choice", "labels")]
    if names_option:
        yield from choices
    yield Form("number")
    if re.fullmatch(r"\(?-?\d+,\d+(?:; -?\d+,\d+)+\)?", text):
        yield Form("vector", text.count(";") + 1)
    if re.search(r"[;\n]|[\])}][, ]*[\[({]|diag|eye|matrix|(?<![a-z])i(?![a-z])", text):
        stated = re.findall(r"(?<![a-z])i_?([2-9])", text)
        yield from (Form("matrix", size) for size in (*map(int, stated), *range(2, 7)))
    if not re.search(r"[<>±]|\bor\b", text):
        # Tight commas separate, unless the answer has other separators too.
        sizes = range(2, MAX_ROWS + 1)
        yield from (Form("vector", size) for size in (sizes if re.search("[ ;]", text) else reversed(sizes)))
    yield Form("thresholds")
    yield from choices
