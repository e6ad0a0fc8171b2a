"""The texts that an LMS must list for a box when it compares text and knows no tolerance."""

from collections.abc import Iterator
from decimal import Context, Decimal
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ...exercises.exact import as_fraction
from ...exercises.fields import ChoiceField, Field, NumberField
from ...exercises.forms import Form
from ...exercises.key import Key, Problem
from ...exercises.tolerance import ANSWER_DIGITS, SHORT_DIGITS, WORKING_DIGITS, rounded
from ...templates.lms import one_line
from .quiz import box_names, fields_in, pool

# Blackboard's limit for one blank, and about as many as Canvas's editor can show.
MAX_SPELLINGS = 100
# Beyond the stated rounding: the key at this many lengths, and this many four-digit values on either side.
_LENGTHS, _NEIGHBOURS = 4, 5


def blanks_of(
    problem: Problem, fields: list[list[Field]]
) -> tuple[list[list[str]], dict[str, tuple[str, ...]]]:
    """Each part's `[name]` markers, and by name the texts that are right, the key first."""
    names = box_names(problem, fields)
    texts = {
        name: _options(question.form, field) if isinstance(field, ChoiceField) else _numbers(field).texts
        for question, own_names, own_fields in zip(problem.questions, names, fields, strict=True)
        for name, field in zip(own_names, own_fields, strict=True)
    }
    return [[f"[{name}]" for name in part] for part in names], texts


def spelling_caveats(key: Key, lms: str) -> list[str]:
    crowded = dict.fromkeys(
        question.id
        for problem in key.problems
        for variant in pool(key, problem).values()
        for question, fields in zip(problem.questions, fields_in(problem, variant), strict=True)
        if any(isinstance(field, NumberField) and _numbers(field).is_crowded for field in fields)
    )
    notes = [
        f"{lms} compares text, so each box lists the right values to {ANSWER_DIGITS} digits and some longer "
        "ones. It marks other right spellings wrong, gives every box an equal share of a problem's points, "
        "and has no follow-through"
    ]
    if crowded:
        notes.append(
            f"the tolerance of {', '.join(crowded)} allows more values than the {MAX_SPELLINGS} that a box "
            "can list; those furthest from the key are left out"
        )
    return notes


def _options(form: Form, field: ChoiceField) -> tuple[str, ...]:
    texts = []
    for index in field.right:
        prefixes = ("", "ω", "w", "omega", "omega ", "class ") if index < form.classes else ()
        texts += [one_line(field.options[index]), *(f"{prefix}{index + 1}" for prefix in prefixes)]
    return tuple(dict.fromkeys(texts))


class _Listed(NamedTuple):
    texts: tuple[str, ...]
    is_crowded: bool
    """Whether a value that the stated rounding allows had to be left out."""


@lru_cache(maxsize=1 << 15)
def _numbers(field: NumberField) -> _Listed:
    value, window = field.value + 0.0, field.window
    roundings = (rounded(value, digits) for digits in range(ANSWER_DIGITS, 18))
    own = islice(filter(window.accepts, roundings), _LENGTHS)
    short = filter(window.accepts, (*window.short, rounded(value, SHORT_DIGITS)))
    fraction = as_fraction(value)
    first = [text for number in (*own, *short) for text in _written(Decimal(repr(number)))]
    first += [str(fraction)] if fraction is not None else []
    stated = [text for number in _around(field, ANSWER_DIGITS) for text in _written(number)]
    needed = list(dict.fromkeys([*first, *stated]))
    longer = [text for number in _around(field, WORKING_DIGITS, _NEIGHBOURS) for text in _written(number)]
    bare = [text.replace("0.", ".", 1) for text in needed if text.startswith(("0.", "-0."))]
    texts = dict.fromkeys([*needed, *bare, *longer])
    return _Listed(tuple(islice(texts, MAX_SPELLINGS)), len(needed) > MAX_SPELLINGS)


def _around(field: NumberField, digits: int, most: int = MAX_SPELLINGS) -> Iterator[Decimal]:
    """Accepted numbers of so many digits, outwards from the key."""
    if not field.value:
        return
    context = Context(prec=digits)
    above = below = context.create_decimal(repr(field.value))
    for _ in range(most):
        above, below = context.next_plus(above), context.next_minus(below)
        accepted = [number for number in (above, below) if field.window.accepts(float(number))]
        if not accepted:
            return
        yield from accepted


def _written(number: Decimal) -> list[str]:
    """With no trailing zeros, and with each count of them up to the working digits."""
    number = number.normalize()
    shortest = f"{number:f}"
    places = len(shortest.partition(".")[2])
    last = (ANSWER_DIGITS if len(number.as_tuple().digits) == ANSWER_DIGITS else WORKING_DIGITS) - 1
    return [shortest, *(f"{number:.{more}f}" for more in range(places + 1, last - number.adjusted() + 1))]
