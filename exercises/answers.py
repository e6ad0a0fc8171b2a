"""The forms that a family can ask for, and how a step's value becomes a stored answer."""

import math
from collections.abc import Callable, Sequence

from .exact import as_fraction, text_of
from .forms import Form, Quantity, monomial_name
from .key import Shape

REJECT = "reject"


def number(shape: Shape) -> Form:
    return Form("number")


def probability(shape: Shape) -> Form:
    return Form("number", probability=True)


def probability_of(quantity: Quantity) -> Callable[[Shape], Form]:
    """An answer that names another quantity, such as the complement, is then not taken for this one."""
    return lambda shape: Form(
        "number", probability=True, classes=shape.classes if quantity == "ω1" else 0, quantity=quantity
    )


def threshold(shape: Shape) -> Form:
    """One value of x, as against its z-score."""
    return Form("number", quantity="threshold")


def vector(shape: Shape) -> Form:
    """An entry a feature."""
    return Form("vector", shape.dimension)


def per_class(shape: Shape) -> Form:
    return Form("vector", shape.classes, classes=shape.classes)


def per_action(shape: Shape) -> Form:
    return per_class_and_reject(shape) if shape.reject else per_class(shape)


def per_class_and_reject(shape: Shape) -> Form:
    return Form("vector", shape.classes + 1, classes=shape.classes)


def probabilities(shape: Shape) -> Form:
    """An entry a class."""
    return Form("vector", shape.classes, probability=True, classes=shape.classes)


def matrix(shape: Shape) -> Form:
    return Form("matrix", shape.dimension)


def thresholds(shape: Shape) -> Form:
    """The step gives them in order, padded with NaN."""
    return Form("thresholds")


def reject_interval(shape: Shape) -> Form:
    """The step gives its two ends."""
    return Form("thresholds", quantity="reject")


def linear_function(shape: Shape) -> Form:
    """The step gives the coefficients in the order of `Form.monomials`."""
    return Form("function", shape.dimension, degree=1)


def quadratic_function(shape: Shape) -> Form:
    return Form("function", shape.dimension, degree=2)


def a_class(shape: Shape) -> Form:
    """The step gives true or false for each option: see `maths.largest`."""
    return Form("choice", options=_symbols(shape), classes=shape.classes)


def a_class_or_reject(shape: Shape) -> Form:
    return Form("choice", options=(*_symbols(shape), REJECT), classes=shape.classes)


def an_action(shape: Shape) -> Form:
    return a_class_or_reject(shape) if shape.reject else a_class(shape)


def one_of(*options: str) -> Callable[[Shape], Form]:
    return lambda shape: Form("choice", options=options)


def class_labels(shape: Shape) -> Form:
    """The step gives a class an interval, counted from 0 and padded with NaN: see `maths.leaders`."""
    return Form("labels", options=_symbols(shape), classes=shape.classes)


def _symbols(shape: Shape) -> tuple[str, ...]:
    return tuple(f"ω{number}" for number in range(1, shape.classes + 1))


def entries_of(form: Form, column: Sequence[float]) -> tuple[float, ...]:
    """One variant's value of a step, as `Part.values` holds it."""
    if form.kind == "choice":
        return tuple(float(index) for index, right in enumerate(column) if right)
    if form.kind in ("thresholds", "labels"):
        return tuple(entry for entry in column if math.isfinite(entry))
    return tuple(column)


def answer_text(
    form: Form,
    entries: Sequence[float],
    spell: Callable[[float], str] = text_of,
    under_logarithm: float | None = None,
) -> str:
    """Entries as a student would type them. By default they are exact where they can be."""
    if not form.is_numeric:
        picked = entries[:1] if form.kind == "choice" else entries
        numbered = 0 if form.ambiguous_numbers else form.classes
        return ", ".join(str(i + 1) if i < numbered else form.options[i] for i in map(int, picked))
    if form.kind == "function":
        return _function_text(form, entries, spell, under_logarithm)
    texts = [spell(entry) for entry in entries]
    if form.kind == "matrix":
        starts = range(0, len(texts), form.size)
        return "[" + ", ".join(f"[{', '.join(texts[start : start + form.size])}]" for start in starts) + "]"
    return f"[{', '.join(texts)}]" if form.kind == "vector" else ", ".join(texts) or "none"


def _function_text(
    form: Form, coefficients: Sequence[float], spell: Callable[[float], str], under_logarithm: float | None
) -> str:
    *slopes, constant = coefficients
    logarithm = ""
    if under_logarithm and as_fraction(under_logarithm) and as_fraction(constant) is None:
        for divisor, suffix in ((1, ""), (2, "/2")):
            rest = constant - math.log(under_logarithm) / divisor
            if abs(rest) < 1e-12 or as_fraction(rest):
                constant = rest if abs(rest) >= 1e-12 else 0.0
                logarithm = f" + ln({text_of(under_logarithm)}){suffix}"
                break
    text = ""
    for term, coefficient in zip(form.monomials, [*slopes, constant], strict=True):
        size = spell(abs(coefficient))
        if term:
            factor = "" if size == "1" else f"({size})*" if "/" in size else f"{size}*"
            size = factor + monomial_name(term)
        if coefficient:
            text += f" {'-' if coefficient < 0 else '+'} {size}"
    text += logarithm
    return ("-" if text.startswith(" -") else "") + text[3:] or "0"
