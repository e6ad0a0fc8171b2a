"""The many ways to write a function's variables, brought to x1, x2..."""

import re
from functools import lru_cache

from ...exercises.forms import Form
from .algebra import Value, variable
from .calls import identities
from .legends import without_legend
from .names import name_patterns
from .reading import Unreadable

_INDEXED = re.compile(r"x(?:_ ?(\d+)|\((\d+)\)|\[(\d+)\]|(\d+))")
_UNUSUAL_INDEX = re.compile(r"x[_(\[0]")
_LETTER = re.compile(r"(?<![a-wζ-ω])[xyz]+(?![a-df-wζ-ω\d])")


@lru_cache(maxsize=32)
def symbols_for(size: int) -> dict[str, Value]:
    each: list[Value] = [variable(index) for index in range(size)]
    indexed = {f"x{index}": value for index, value in enumerate(each, 1)}
    return {**indexed, "x": each if size > 1 else each[0], **identities(size)}


def with_standard_variables(text: str, form: Form) -> str:
    if form.features:
        text = _feature_patterns(form.features).sub(lambda name: name.lastgroup or "", text)
    text = _unflattened(without_legend(text, form), form.size)
    if _UNUSUAL_INDEX.search(text):
        text = _from_indices(text, form.size)
    if form.size in (2, 3) and ("y" in text or "z" in text) and not _INDEXED.search(text):
        text = _from_letters(text, "xyz"[: form.size])
    return text


def _unflattened(text: str, size: int) -> str:
    """Copying from a page turns x² into x2, and x₁² into x12 or x 1 2. Some books write x⁽¹⁾ for x₁."""
    if size == 1 and "x2" in text and "x1" not in text and re.search(r"(?<!\()x(?![\w^(\[])", text):
        text = re.sub(r"x2(?![\d.^])", "x^2", text)
    elif size > 1 and "x 1" in text and not _INDEXED.search(text):
        text = re.sub(r"x (\d)(?: (2))?(?![\d.,])", r"x\1\2", text)
    if size > 1 and "x22" in text and "x11" not in text:
        text = re.sub(r"(x\d)2(?![\d.^])", r"\1^2", text)
    if size > 1 and "x^(1)" in text:
        text = re.sub(r"x\^(?=\(\d\))", "x", text)
    return text


@lru_cache(maxsize=32)
def _feature_patterns(features: tuple[str, ...]) -> re.Pattern[str]:
    """Group `x2` is the second feature."""
    spellings = [f"(?P<x{index}>{pattern})" for index, pattern in enumerate(name_patterns(features), 1)]
    longest_first = sorted(zip(map(len, features), spellings, strict=True), reverse=True)
    either = "|".join(spelling for _, spelling in longest_first)
    return re.compile(rf"(?<![^\W\d])(?!(?<=\d)e[-+]?\d)(?:the )?(?:{either})(?!\w|\(x\))")


def _from_indices(text: str, size: int) -> str:
    matches = list(_INDEXED.finditer(text))
    used = {int(match[match.lastindex or 0]) for match in matches}
    # In w'(x - x0), x0 is a point and not a variable.
    from_zero = 0 in used and size not in used and not re.search(r"x_?0 ?= ?[(\[]", text)
    if any(match[3] for match in matches) and not from_zero and size not in used:
        raise Unreadable("x[1] may be the first variable or the second; write x1, x2...")
    return _INDEXED.sub(lambda match: f"x{int(match[match.lastindex or 0]) + from_zero}", text)


def _from_letters(text: str, letters: str) -> str:
    used = "".join(_LETTER.findall(text))
    is_only_a_name = (
        re.match(r"[yz] ?=", text) and len(used.replace("x", "")) == 1 and re.search(r"[\['@]", text)
    )
    if is_only_a_name or not set(used) & set(letters[1:]):
        return text
    table = {ord(letter): f"x{index}" for index, letter in enumerate(letters, 1)}
    return _LETTER.sub(lambda run: run[0].translate(table), text)
