"""The gaps of a Moodle cloze question: `{weight:TYPE:=right~%0%wrong#feedback}`."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache

from ...exercises.fields import ChoiceField, Field, NumberField
from ...exercises.key import Question
from ...exercises.tolerance import EDGE
from ...templates.lms import inert
from .distractors import Slips

# The most that Moodle's column for a question's mark holds.
MAX_WEIGHT = 99_999
# Moodle makes a box as wide as its longest answer, which would show where the zeros are.
_PADDING = "~%0%-1.234567e300:0"
# A mistake's value is recognised within this share of itself.
_LEAST_REACH, _MOST_REACH = 0.006, 0.03
_IN_GAP = str.maketrans({"&": "&amp;", "}": "&#125;", "~": "&#126;", "#": "&#35;"})


@cache
def weights(questions: tuple[Question, ...], counts: tuple[int, ...]) -> list[int]:
    """The weight of one box of each part. Moodle takes only whole numbers, so they are in proportion."""
    shares = [Fraction(q.max_points) / count for q, count in zip(questions, counts, strict=True)]
    total = sum(share * count for share, count in zip(shares, counts, strict=True))
    scale = min(math.lcm(*(share.denominator for share in shares)), (MAX_WEIGHT - sum(counts)) / total)
    return [max(1, round(share * scale)) for share in shares]


def in_gap(html: str) -> str:
    """Moodle decodes a gap's entities once on import."""
    return html.translate(_IN_GAP)


def gaps(
    question: Question, fields: Sequence[Field], weight: int, slips: Slips, feedback: Callable[[str], str]
) -> list[str]:
    """`feedback` gives a mistake's sentence, ready for a gap."""
    if question.form.kind != "choice":
        slips = [slip for slip in slips if len(slip[1]) == len(fields)]
    found = []
    for index, field in enumerate(fields):
        if question.form.kind == "choice":
            wrong = [(code, entries[0]) for code, entries in slips if len(entries) == 1]
        else:
            wrong = [(code, entries[index]) for code, entries in slips]
        if isinstance(field, ChoiceField):
            found.append(f"{{{weight}:MULTICHOICE:{_options(field, wrong, feedback)}}}")
        else:
            found.append(f"{{{weight}:NUMERICAL:{_right(field)}{_wrong(field, wrong, feedback)}{_PADDING}}}")
    return found


def _options(field: ChoiceField, wrong: list[tuple[str, float]], feedback: Callable[[str], str]) -> str:
    options = []
    for index, option in enumerate(map(_option, field.options)):
        said = " ".join(feedback(code) for code, picked in wrong if picked == index)
        options.append(f"={option}" if index in field.right else f"%0%{option}{said and '#'}{said}")
    return "~".join(options)


@cache
def _option(text: str) -> str:
    return in_gap(inert(text))


@lru_cache(maxsize=4096)
def _right(field: NumberField) -> str:
    """First the value that Moodle shows as the answer, then the range, then the short roundings."""
    low, high, shorts = field.window
    centre = float(f"{(low + high) / 2:.10g}")
    reach = max(centre - low, high - centre) + EDGE * max(-low, high) / 100
    return f"={field.shown}:0~={centre + 0.0:.10g}:{reach:.14g}" + "".join(
        f"~={short:g}:0" for short in shorts
    )


def _wrong(field: NumberField, wrong: list[tuple[str, float]], feedback: Callable[[str], str]) -> str:
    """Moodle takes the first answer that matches, so these follow the right ones. None touches the range."""
    low, high, _ = field.window
    share = min(max((high - low) / 2 / abs(field.value or math.inf), _LEAST_REACH), _MOST_REACH)
    said: dict[str, str] = {}
    for code, value in wrong:
        reach = share * abs(value)
        if math.isfinite(value) and (value + reach < low or value - reach > high):
            answer = f"{value:.5g}:{reach:.2g}"
            said[answer] = f"{said[answer]} {feedback(code)}" if answer in said else feedback(code)
    return "".join([f"~%0%{answer}#{text}" for answer, text in said.items()])
