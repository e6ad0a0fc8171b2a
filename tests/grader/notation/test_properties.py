"""Generated answers: honest ones are read right, and no text at all crashes a reader."""

import contextlib
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exgen.exercises.forms import Form, monomials
from exgen.grader.notation import MAX_LENGTH, Unreadable, is_blank, read, read_any, read_cells

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

OPTIONS = {"options": ("spam", "not spam", "reject"), "classes": 2}
FORMS = [
    Form("number"),
    Form("number", probability=True, options=("spam", "b"), classes=2, quantity="ω1"),
    Form("number", quantity="bound"),
    Form("thresholds", quantity="reject"),
    Form("vector", 2),
    Form("matrix", 2),
    Form("thresholds"),
    Form("function", 1, 2),
    Form("function", 2, 2, features=("height", "w"), **OPTIONS),
    Form("choice", **OPTIONS),
    Form("labels", **OPTIONS),
]
# fmt: off
PIECES = [
    *"0123456789.,;:+-*/^=<>()[]{}|%'?_ \n\\$&@±≈−²½√πΦω∞⇒xyewIT", " ", " ", ", ", " = ", "1.5", "0,25",
    "1/2", "x1", "x2", "x[0]", "ln", "log10", "exp(", "diag(", "eye(", "matrix(", "inv(", "g1", "g2",
    "g(x)", "w0", "ω1", "class 2", "spam", "not ", " or ", " and ", " if ", " so ", " otherwise ", " is ",
    "P(w1|x)", "R1", "[1,2]", "[[1,2],[3,4]]", "1e308", "none", r"\frac", r"\sqrt", r"\text{",
    r"\begin{pmatrix}", r"\end{pmatrix}", r"\\", "(3 s.f.)", "≷", "≶", "σ(", r"\overset", "det = ",
    " to ", " for ", "ω2", "first ", "minus ", " divided by 2", "the ", "risk ", "**", "max(", "error",
]
# fmt: on
soup = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
decimals = st.builds(lambda digits, places: digits / 10**places, st.integers(-9999, 9999), st.integers(0, 4))


def check_any_text(text):
    """Either a refusal with a cause, or a reading whose echo reads as the same answer."""
    is_blank(text)
    with contextlib.suppress(Unreadable):
        read_any(text)
    for form in FORMS:
        with contextlib.suppress(Unreadable):
            read_cells([text, "1"], form)
        try:
            reading = read(text, form)
        except Unreadable as refusal:
            assert str(refusal)
            continue
        again = read(reading.text, form)
        assert again.sided == reading.sided
        assert again.values == pytest.approx(reading.values, rel=1e-5, nan_ok=True)
        assert values_of(again) == pytest.approx(values_of(reading), rel=1e-5, nan_ok=True)
        if "?" not in text:
            assert all(map(math.isfinite, (*reading.values, *values_of(reading).values())))
            assert all(low <= value <= high for value, low, high in reading.terms.values())


def values_of(reading):
    return {term: coefficient.value for term, coefficient in reading.terms.items()}


@settings(seeded, max_examples=1000)
@given(soup | soup | st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    check_any_text(text)


@pytest.mark.parametrize(
    "piece", ["1", "1+", "-", "1,", "1 ", "x1", "1^", "a ", "p=", "()", "√", r"\frac", "2 or "]
)
def test_the_longest_answers_end_without_a_crash(piece):
    check_any_text((piece * MAX_LENGTH)[: MAX_LENGTH - 1] + "1")


def operation(children):
    """An expression as text, with its value worked by Python."""
    return st.one_of(
        st.builds(
            lambda a, b, sign: (f"({a[0]}{sign}{b[0]})", a[1] + b[1]), children, children, st.just("+")
        ),
        st.builds(lambda a, b, sign: (f"({a[0]}){sign}({b[0]})", a[1] * b[1]), children, children, products),
        st.builds(lambda a, b: (rf"\frac{{{a[0]}}}{{{b[0]}}}", a[1] / b[1]), children, children),
        st.builds(lambda a, b: (f"[({a[0]})/({b[0]})]", a[1] / b[1]), children, children),
        st.builds(lambda a, name: (f"{name}({a[0]})", math.sqrt(a[1])), children, roots),
        st.builds(lambda a, name: (f"{name}(1+{a[0]})", math.log(1 + a[1])), children, logs),
        st.builds(lambda a, sign: (f"({a[0]}){sign}", a[1] ** 2), children, squares),
    )


products = st.sampled_from(["", "*", " × ", "·", r" \cdot ", ".*", " x "])
roots = st.sampled_from(["sqrt", "√", "np.sqrt", "SQRT"])
logs = st.sampled_from(["ln", "log", r"\ln", "math.log"])
squares = st.sampled_from(["^2", "²", "**2", "^{2}", ".^2"])
leaves = st.integers(1, 400).map(lambda quarters: (f"{quarters / 4:g}", quarters / 4))


@seeded
@given(st.recursive(leaves, operation, max_leaves=5))
def test_an_expression_has_the_value_that_python_gives_it(expression):
    text, value = expression
    assert read(text, Form("number")).values == pytest.approx((value,), rel=1e-9)


@seeded
@given(
    st.lists(decimals, min_size=2, max_size=4),
    st.sampled_from(["{}", "({})", "[{}]", "[ {} ]'", "v = ({})ᵀ", "np.array([{}])"]),
    st.sampled_from([(", ", "."), (",", "."), (" ", "."), ("\n", "."), ("; ", "."), ("; ", ","), (" ", ",")]),
    st.sampled_from("-−–"),
)
def test_a_vector_is_read_in_any_style(values, wrapper, marks, minus):
    separator, point = marks
    entries = (f"{value:g}".replace(".", point).replace("-", minus) for value in values)
    assert read(wrapper.format(separator.join(entries)), Form("vector", len(values))).values == tuple(values)


@seeded
@given(
    st.dictionaries(st.sampled_from(monomials(3, 2)), decimals.filter(bool), min_size=2),
    st.sampled_from(["x{}", "x_{}", "x_{{{}}}", "X({})"]),
    st.sampled_from(["", " ", "*", " · "]),
    st.sampled_from(".,"),
    st.sampled_from(
        [("{}", 1), ("g(x) = {}", 1), ("g2 - g1 = {}", -1), ("{} < 0", -1), ("ω2 if {} > 0", -1)]
    ),
)
def test_a_polynomial_is_read_in_any_style(terms, variable, times, point, framing):
    written = (
        times.join([f"{value:+g}".replace(".", point), *(variable.format(index + 1) for index in term)])
        for term, value in terms.items()
    )
    wrapper, sign = framing
    reading = read(wrapper.format(" ".join(written)), Form("function", 3, 2))
    assert values_of(reading) == {term: sign * value for term, value in terms.items()}


@seeded
@given(st.lists(st.floats(1.1, 9.9), min_size=3, max_size=3))
def test_the_range_of_a_coefficient_holds_the_value_before_rounding(numbers):
    a, b, c = numbers
    terms = read(f"-{a:.1f}(x1 - {b:.2f})^2 + ln({c:.1f})", Form("function", 1, 2)).terms
    for term, true in {(0, 0): -a, (0,): 2 * a * b, (): math.log(c) - a * b * b}.items():
        assert term not in terms or terms[term].low - 1e-9 <= true <= terms[term].high + 1e-9
