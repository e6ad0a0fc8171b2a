"""Boxes, blanks, reading without a form, and the limits."""

import math
import subprocess
import sys

import pytest

from exgen.exercises.forms import Form
from exgen.grader import notation
from exgen.grader.notation import Unreadable, is_blank, read, read_any, read_cells

NAN = math.nan
OPTIONS = {"options": ("healthy", "sick", "reject"), "classes": 2}


@pytest.mark.parametrize(
    ("cells", "form", "values"),
    [
        (["0,183"], Form("number"), (0.183,)),
        ([""], Form("number"), (NAN,)),
        (["1,5", " ", "1,000"], Form("vector", 3), (1.5, NAN, 1)),
        (["4", "-1/2", "-", "ln 1"], Form("matrix", 2), (4, -0.5, NAN, 0)),
        (["3,4", "", "-1,5"], Form("thresholds"), (-1.5, 3.4)),
        (["1.2", "1.2"], Form("thresholds"), (1.2, 1.2)),
        (["none", ""], Form("thresholds"), ()),
        (["Sick"], Form("choice", **OPTIONS), (1,)),
        (["1"], Form("choice", options=("0", "1"), classes=2), (1,)),
        (["2", "", "reject", "ω1"], Form("labels", **OPTIONS), (1, 2, 0)),
    ],
)
def test_boxes(cells, form, values):
    assert read_cells(cells, form).values == pytest.approx(values, nan_ok=True)


def test_boxes_of_a_function_follow_its_monomials():
    form = Form("function", 2)
    reading = read_cells(["-4", "", "5,31"], form)
    assert reading.text == "-4 x1 + ? x2 + 5.31"
    assert reading.terms[()] == pytest.approx((5.31, 5.305, 5.32))
    assert all(map(math.isnan, (*reading.terms[1,], *read(reading.text, form).terms[1,])))


def test_an_empty_box_reads_back_from_the_echo():
    form = Form("vector", 2)
    assert read(read_cells(["", "2"], form).text, form).values == pytest.approx((NAN, 2), nan_ok=True)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(["1", "1 or 2"], "box 2: one answer"), (["1,5,2", "1"], "box 1"), (["1"], "1 boxes")],
)
def test_a_bad_box_is_named(cells, cause):
    with pytest.raises(Unreadable, match=cause):
        read_cells(cells, Form("vector", 2))


def test_blanks():
    assert all(
        map(is_blank, ["", " \n", "-", "—", "?", "???", "N/A", "n.a.", "...", "I don't know", "\u200b"])
    )
    assert not any(map(is_blank, ["0", "none", "-1", "x", "e", "[]", "1·5"]))


@pytest.mark.parametrize(
    ("text", "echo"),
    [
        ("P(w1|x) = 0,183", "0.183"),
        ("2", "2"),
        ("1.8 x 10^-3", "1.8*10^-3 = 0.0018"),
        ("(1,5,2)", "(1, 5, 2)"),
        ("0,2; 0,8", "(0.2, 0.8)"),
        ("x1 = 1.2, x2 = 3.4", "(1.2, 3.4)"),
        ("[4 0; 0 4]", "[[4, 0], [0, 4]]"),
        ("1.2 < x < 3.4", "1.2, 3.4"),
        ("6 - 4(x1+x2+x3)", "-4 x1 - 4 x2 - 4 x3 + 6"),
        ("[1,2,3]·x + 1", "x1 + 2 x2 + 3 x3 + 1"),
        ("x1 + x2 = 3", "x1 + x2 - 3 = 0"),
        ("class 2", "ω2"),
        ("w2, w1, w2", "ω2, ω1, ω2"),
        ("an ellipse", "ellipse"),
        ("none", "none"),
    ],
)
def test_reading_without_a_form(text, echo):
    assert read_any(text).text == echo


@pytest.mark.parametrize("text", ["0.18 or 0.82", "1 + * 2", "ln 2/3", "x1 + (x2", "0.18 = 0.82"])
def test_reading_without_a_form_still_refuses(text):
    with pytest.raises(Unreadable):
        read_any(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("(" * 10_000, notation.MAX_LENGTH),
        ("(" * 21 + "1" + ")" * 21, notation.MAX_NESTING),
        ("9^9^9^9", notation.MAX_EXPONENT),
        ("(x1+x2)^6000", notation.MAX_EXPONENT),
        ("(x1+x2)^9", notation.MAX_DEGREE),
        ("(x1+x2+x3+1)^4 (x1+x2+x3+1)^4", notation.MAX_TERMS),
        ("eye(1000000)", notation.MAX_ROWS),
    ],
)
def test_a_refusal_states_the_limit(text, limit):
    with pytest.raises(Unreadable, match=rf"\b{limit}\b"):
        read(text, Form("function", 3))


def test_a_list_of_any_count_has_a_limit_too():
    with pytest.raises(Unreadable, match=f"more than {notation.MAX_ENTRIES} entries"):
        read(", ".join(map(str, range(100))), Form("thresholds"))


def test_no_heavy_library_is_loaded():
    script = (
        "import sys; from exgen.grader.notation import read_any; read_any('Φ(1) x1');"
        "print(*{'numpy', 'sympy', 'scipy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
