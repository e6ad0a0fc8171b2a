"""Exact numbers, the givens of a problem, and the file that holds them."""

import math
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exgen.exercises.errors import ExgenError
from exgen.exercises.exact import as_fraction, exact_of, floats_of, value_of
from exgen.exercises.model import check_given, one_covariance_a_class, sizes_of
from exgen.exercises.tomlfile import MAX_BYTES, read_toml


def refused(message):
    return pytest.raises(ExgenError, match=re.escape(message))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", Fraction(1, 10)),
        ("-3/4", Fraction(-3, 4)),
        ("+1e-3", Fraction(1, 1000)),
        ("(1 + 2) * 0.1 - 0.3", 0),
        ("sqrt(3)", math.sqrt(3)),
        ("sqrt(9/4)", 1.5),
        ("sqrt(1e20 + 1) - 1e10", 5e-11),
    ],
)
def test_value_of(text, value):
    assert value_of(text) == value


@pytest.mark.parametrize(
    "text",
    ["", "one", "1,5", "1/0", "sqrt(-1)", "2**3", "nan", "inf", "True", "1j", "0x10", "abs(1)", "½", "1\0"],
)
def test_not_a_number(text):
    with refused("is not a number"):
        value_of(text)


@pytest.mark.parametrize("text", ["1e31", "1e-31", "1e999999999", "1" * 101, "sqrt(2)*sqrt(2) - 2"])
def test_past_the_limits(text):
    with refused("past the limits"):
        value_of(text)


@settings(derandomize=True, database=None, deadline=None)
@given(st.fractions(-1000, 1000, max_denominator=999))
def test_a_small_fraction_comes_back_from_its_float(fraction):
    assert as_fraction(float(fraction)) == fraction


@pytest.mark.parametrize("value", [math.pi, math.log(2), 1e-9, math.inf, math.nan])
def test_other_floats_are_no_fraction(value):
    assert as_fraction(value) is None


def test_nesting_is_kept():
    assert floats_of([["1/4", "2"]]) == [[0.25, 2.0]]
    assert exact_of([[0.1 + 0.2, math.pi]]) == [["3/10", "3.141592654"]]


def test_every_spelling_of_a_number_becomes_one():
    x = [Decimal("0.25"), 0.25, " 1/4 ", Fraction(1, 4), np.float64(0.25), "−2", 1 / 3, "sqrt(3)"]
    assert check_given({"x": x}) == {"x": ["1/4"] * 5 + ["-2", "1/3", "sqrt(3)"]}


def test_a_checked_given_can_be_checked_again():
    once = check_given({"x": "0." + "123456789" * 8})
    assert check_given(once) == once


def test_numbers_on_a_line_need_no_brackets():
    checked = check_given({"means": [0, 1], "covariance": 4, "x": 2})
    assert sizes_of(checked) == {"classes": 2, "dimension": 1}
    assert one_covariance_a_class(checked, 2) == {
        "means": [["0"], ["1"]],
        "covariances": [[["4"]]] * 2,
        "x": ["2"],
    }


def test_priors_that_a_program_printed_are_accepted():
    printed = [Decimal("0.3333333333333333"), Decimal("0.6666666666666666")]
    assert floats_of(check_given({"priors": printed})["priors"]) == [1 / 3, 2 / 3]


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ({"prior": [1]}, "prior: unknown key; did you mean 'priors'?"),
        ({"priors": [0.5, 0.6]}, "priors: they sum to 1.1, not 1"),
        ({"priors": [0.333] * 3}, 'write thirds and the like as "1/3"'),
        ({"priors": [0, 1]}, "priors: each must be greater than 0"),
        ({"priors": [1]}, "priors: classes must be from 2 to 50, not 1"),
        ({"priors": [True, False]}, "priors: True is not a number"),
        ({"x": [0] * 101}, "x: dimension must be from 1 to 100"),
        ({"x": []}, "x: the list is empty"),
        ({"x": math.nan}, "x: 'nan' is not a number"),
        ({"means": [[0, 0], [1]]}, "means: its rows differ in length"),
        ({"means": [[0, 0], [1, 1]], "x": 1}, "x: written for 1 dimensions, but means has 2"),
        ({"costs": [[0, 1, 2], [1, 0, 2]]}, "costs: the matrix must be square"),
        ({"reject_cost": [1, 2]}, "reject_cost: expected one number"),
        ({"covariance": [[1, 2], [2, 1]]}, "covariance: not positive definite"),
        ({"covariance": [[2, "sqrt(6)"], ["sqrt(6)", 3]]}, "covariance: not positive definite"),
        ({"covariance": [[1, 0.1], [0.2, 1]]}, "covariance: not symmetric (row 2, column 1)"),
        ({"covariances": [1, 0]}, "covariances, class 2: not positive definite"),
        ({"covariance": 1, "covariances": [1, 1]}, "not both"),
        ({"likelihoods": [0, 0]}, "likelihoods: none may be negative, and one must be positive"),
    ],
)
def test_bad_givens(raw, message):
    with refused(message):
        check_given(raw)


def test_a_family_may_have_its_own_givens():
    assert check_given({"alpha": 0.05}, extra=["alpha"]) == {"alpha": "1/20"}


def test_decimals_in_a_file_stay_exact(tmp_path):
    path = tmp_path / "p.toml"
    path.write_bytes(b"\xef\xbb\xbfx = [0.10000000000000000001]\r\n")
    assert read_toml(path) == {"x": [Decimal("0.10000000000000000001")]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"priors = [1/3, 2/3]", 'a fraction or root needs quotes, as in "1/3"'),
        (b"reject_cost = 1/2", 'a fraction or root needs quotes, as in "1/3"'),
        (b"x = [\n  .5]", "a decimal needs its leading zero"),
        ("x = “1/2”".encode(), "quotes must be straight"),
        ("x =\u00a01".encode(), "no-break space"),
        (b"```toml\nx = 1\n```", "remove the ``` lines"),
        ("x = 1".encode("utf-16"), "must be UTF-8"),
        (b"x = " + b"[" * 5000, "nested too deeply"),
        (b"#" * (MAX_BYTES + 1), "larger than the limit"),
    ],
    ids=range(10),
)
def test_bad_files(tmp_path, content, message):
    path = tmp_path / "p.toml"
    if content is not None:
        path.write_bytes(content)
    with refused(message) as caught:
        read_toml(path)
    assert str(caught.value).startswith(f"{path}: ")
