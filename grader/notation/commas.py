"""A comma between digits may be a decimal mark, a thousands mark or a separator."""

import re

from .brackets import outside
from .reading import Unreadable
from .refusals import quoted

RUN = re.compile(r"(?:(?<![\w.])|(?<=ln)|(?<=log)|(?<=sqrt))(?<!\d,)\d+(?:,\d+)+(?![.,]?\d)")
"""Whole numbers joined by commas alone, such as 1,5 or 1,5,2."""
_GROUPED = re.compile(
    r"(?<![\w.,])[1-9]\d{0,2}(?:(?:,\d{3})+(?=\.\d)|(?:,\d{3}){2,}|(?:\.\d{3})+(?=,\d)|(?:'\d{3})+)(?!\d)"
)


def is_between_fractions(run: re.Match[str]) -> bool:
    """As the 2,3 of 1/2,3/2 is."""
    text = run.string
    return text[run.start() - 1 : run.start()] == "/" == text[run.end() : run.end() + 1]


def _paired(run: re.Match[str]) -> str:
    pieces = run[0].split(",")
    if len(pieces) % 2 or is_between_fractions(run):
        return run[0]
    return ",".join(f"{whole}.{decimals}" for whole, decimals in zip(pieces[::2], pieces[1::2], strict=True))


def as_decimals(text: str) -> str:
    """1,5 becomes 1.5 and 0,2,0,8 becomes 0.2,0.8. A run like 1,5,2 has no one such reading, and stays."""
    return RUN.sub(_paired, text) if "," in text else text


def as_decimals_outside_brackets(text: str) -> str:
    for run in reversed(list(outside(RUN, text)) if "," in text else []):
        text = text[: run.start()] + _paired(run) + text[run.end() :]
    return text


def in_one_number(text: str, probability: bool) -> str:
    """A lone comma is a decimal mark: answers here are far more often 1.327 than 1327."""
    if "," not in text and "'" not in text:
        return text
    text = _GROUPED.sub(lambda digits: re.sub(r"\D", "", digits[0]), text)
    if not probability and (round_number := re.search(r"(?<![\w.,])[1-9]\d{0,2},000(?!\d)", text)):
        raise Unreadable(
            f"the comma in {quoted(round_number[0])} may mark decimals or thousands; leave it out"
        )
    return re.sub(r"(?:^|(?<=[-=] )|(?<=[-=])),(?=\d)", ".", as_decimals(text))


def must_be_decimal(text: str) -> bool:
    """No list is written 0,05."""
    return any(re.search(r",0\d", run[0]) for run in RUN.finditer(text))
