import math
from collections import Counter

import pytest
from making import made_set
from one_sheet import OneSheet
from sweep import numbers, sweep
from textbook import CASES

HSU = CASES["hsu_8_6_to_8_9_ml_map_np"].given


def as_gaussians(given):
    """A source that lists the likelihoods is set as Gaussians which peak at x with those heights."""
    if "likelihoods" not in given:
        return given
    heights = numbers([str(height) for height in given["likelihoods"]])
    variances = [f"{1 / (2 * math.pi * height**2):.12g}" for height in heights]
    return {"priors": given["priors"], "means": [0] * len(heights), "covariances": variances, "x": 0}


@pytest.mark.parametrize("name", [name for name in CASES if "likelihoods" in CASES[name].expected])
def test_published_cases(name):
    expected = CASES[name].expected
    sheet = OneSheet("bayes-rule", as_gaussians(CASES[name].given))
    assert sheet["likelihoods"] == pytest.approx(expected["likelihoods"])
    assert sheet["evidence"] == pytest.approx([sum(expected["joint"])])
    assert sheet["posteriors"] == pytest.approx(expected["posteriors"])
    assert sheet["ml_class"] == [expected["likelihoods"].index(max(expected["likelihoods"]))]
    assert sheet["map_class"] == [expected["map_class"] - 1]
    assert sheet["conditional_error"] == pytest.approx([1 - max(expected["posteriors"])])


def test_the_two_rules_disagree_on_half_the_sheets():
    key = made_set({"family": "bayes-rule"}, n=40).key
    choices = Counter(tuple(part.answer for part in sheet.problems[0].parts[3:5]) for sheet in key.sheets)
    assert choices == {(ml, best): 10 for ml in "12" for best in "12"}
    assert key.max_points == 10


def test_a_density_is_sometimes_above_one_when_hard():
    sheets = made_set({"family": "bayes-rule", "difficulty": "hard"}, n=200).key.sheets
    assert any(max(sheet.problems[0].parts[0].values) > 1 for sheet in sheets)


def test_a_far_point_is_settled_by_logarithms():
    sheet = OneSheet("bayes-rule", HSU | {"x": 100})
    odds = 2 * math.exp(0.5 - 100)
    assert sheet["posteriors"] == pytest.approx([odds, 1], rel=1e-9, abs=0)
    assert sheet["conditional_error"] == pytest.approx([odds], rel=1e-9, abs=0)
    assert sheet["ml_class"] == sheet["map_class"] == [1]
    assert "too small to divide" in sheet.solution


def test_equal_likelihoods_tie():
    sheet = OneSheet("bayes-rule", HSU | {"x": 0.5})
    assert (sheet["ml_class"], sheet["map_class"]) == ([0, 1], [0])
    assert "there is a tie" in sheet.solution


def test_a_slip_is_charged_once():
    marks = OneSheet("bayes-rule", HSU).marks(
        likelihoods="0.2, 0.6",
        evidence="1/3",
        posteriors="0.4, 0.6",
        map_class="2",
        conditional_error="0.4",
    )
    assert [mark.status for mark in marks.values()] == ["wrong", *["follow_through"] * 4]


@pytest.mark.parametrize(
    "options",
    [
        {"difficulty": "easy", "story": "screening"},
        {"difficulty": "hard", "classes": 3},
        {"dimension": 2, "covariance": "full"},
        {"dimension": 3, "parts": ["posteriors"]},
    ],
)
def test_other_shapes(options):
    assert sweep("bayes-rule", 6, **options)[1] == []
    assert "Answer." in OneSheet("bayes-rule", {}, **options).solution
