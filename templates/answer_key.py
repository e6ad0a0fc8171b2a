"""A sheet's answers in a line each, with the ranges that the grader accepts, for marking on paper."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

from ..exercises.fields import NumberField, fields_of
from ..exercises.forms import Form
from ..exercises.key import Part, Question, Sheet
from ..exercises.tolerance import WORKING_DIGITS, Window
from .documents import Documents, ProblemWording
from .markup import Span, Spans

_FLOAT_DIGITS = 13


def key_lines(documents: Documents, sheet: Sheet) -> list[tuple[str, Spans]]:
    """Each part's id and its answer."""
    return [
        (question.id, _answer(wording, question, part))
        for wording, variant in zip(documents.problems, sheet.problems, strict=True)
        for question, part in zip(wording.problem.questions, variant.parts, strict=True)
    ]


def _answer(wording: ProblemWording, question: Question, part: Part) -> Spans:
    form = question.form
    if not form.is_numeric:
        return wording.answer(question, part)
    fields = [f for f in fields_of(wording.problem, question, part) if isinstance(f, NumberField)]
    terms = _terms(form) if form.kind == "function" else [""] * len(fields)
    or_word = wording.wording.label("or")
    line: list[Span] = []
    for index, (term, field) in enumerate(zip(terms, fields, strict=True)):
        gap = "" if not index else ", " if form.kind == "matrix" and index % form.size else "; "
        value, accepted = _entry(field, or_word)
        line += [Span("text", gap), Span("bold", value + term), Span("text", accepted)]
    return tuple(span for span in line if span.text) or (
        Span("bold", wording.wording.label("no thresholds")),
    )


def _terms(form: Form) -> list[str]:
    names = ["x"] if form.size == 1 else [f"x{index + 1}" for index in range(form.size)]
    return [
        "".join(f"\u00a0{names[index]}" + "²" * (term.count(index) > 1) for index in sorted(set(term)))
        for term in form.monomials
    ]


def _entry(field: NumberField, or_word: str) -> tuple[str, str]:
    """`0.1834` and ` [0.183, 0.184] or 0.18`. The second is empty where only the value will do."""
    low, value, high = _inside(field.value, field.window)
    accepted = f"\u00a0[{_figure(low)},\u00a0{_figure(high)}]" if low < high else ""
    shorts = (f" {or_word}\u00a0{_figure(_decimal(short))}" for short in field.window.short)
    return _figure(value), accepted + "".join(shorts)


def _inside(value: float, window: Window) -> tuple[Decimal, Decimal, Decimal]:
    """The ends are rounded inwards, so that the grader accepts everything between them."""
    low, middle, high = map(_decimal, (window.low, value, window.high))
    for digits in range(WORKING_DIGITS, _FLOAT_DIGITS):
        start, end = Context(digits + 1, ROUND_CEILING).plus(low), Context(digits + 1, ROUND_FLOOR).plus(high)
        shown = Context(digits).plus(middle)
        if start <= shown <= end and 10 * (end - start) >= 9 * (high - low):
            return start, shown, end
    return low, middle, high


def _decimal(value: float) -> Decimal:
    return Decimal(f"{value + 0.0:.{_FLOAT_DIGITS - 1}g}")


def _figure(value: Decimal) -> str:
    return f"{float(value):.{_FLOAT_DIGITS}g}".replace("-", "−")
