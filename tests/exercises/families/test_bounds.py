from collections import Counter

import numpy as np
import pytest
from making import made_set
from one_sheet import OneSheet
from scipy.stats import multivariate_normal
from sweep import numbers, sweep
from textbook import CASES

import exgen

SOURCE = CASES["source_linear"].given


@pytest.mark.parametrize("name", [name for name in CASES if "chernoff_bound" in CASES[name].expected])
def test_published_bounds(name):
    expected = CASES[name].expected
    sheet = OneSheet("bounds", CASES[name].given | {"s": expected["chernoff_s_on_class_1"]})
    for part in ("bhattacharyya_distance", "bhattacharyya_bound", "chernoff_bound"):
        assert sheet[part] == pytest.approx([expected[part]], rel=1e-8)
    # The published s is the best one.
    assert sheet.statuses(tighter_bound="Chernoff") == ["correct"]


def test_drawn_keys_are_the_integral_on_the_sheet():
    axis = np.arange(-25, 25, 0.2)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1)
    variants = [sheet.problems[0] for sheet in made_set({"family": "bounds"}, n=10).key.sheets]
    for variant in variants:
        means, covariances, priors, s = map(numbers, variant.given.values())
        first, second = (
            prior * multivariate_normal(mean, covariance).pdf(grid)
            for mean, covariance, prior in zip(means, covariances, priors, strict=True)
        )
        keys = {part.name: part.values[0] for part in variant.parts}
        for name, power in (("bhattacharyya_bound", 0.5), ("chernoff_bound", s)):
            assert keys[name] == pytest.approx(
                (first**power * second ** (1 - power)).sum() * 0.2**2, rel=1e-6
            )
            assert keys[name] <= priors.min()
    assert Counter(variant.parts[-1].answer for variant in variants) == {"Bhattacharyya": 5, "Chernoff": 5}


def test_a_shared_covariance_shows_the_true_error_and_s_of_a_half_ties():
    sheet = OneSheet("bounds", SOURCE | {"s": "1/2"})
    assert "It is 0.03870" in sheet.solution
    assert sheet["tighter_bound"] == [0, 1]


def test_identical_classes_are_at_no_distance():
    sheet = OneSheet("bounds", {"means": [1, 1], "covariance": 3, "priors": ["1/5", "4/5"], "s": 1})
    answers = {"bhattacharyya_distance": "0", "bhattacharyya_bound": "0.4", "chernoff_bound": "0.2"}
    assert sheet.statuses(**answers) == ["correct"] * 3


def test_a_slip_is_charged_once():
    marks = OneSheet("bounds", SOURCE | {"s": "1/4"}).marks(
        bhattacharyya_distance="3", bhattacharyya_bound="sqrt(2/9) exp(-3)"
    )
    assert "half_dropped" in marks["bhattacharyya_distance"].reasons
    assert marks["bhattacharyya_bound"].status == "follow_through"


@pytest.mark.parametrize("s", [1.5, -0.1, [0.3, 0.7]])
def test_s_is_a_share(s):
    with pytest.raises(exgen.ExgenError, match="s is one number from 0 to 1"):
        OneSheet("bounds", {"s": s})


@pytest.mark.parametrize(
    "options",
    [{"difficulty": "easy"}, {"difficulty": "hard"}, {"dimension": 1, "story": "spam"}, {"dimension": 3}],
)
def test_other_shapes(options):
    assert sweep("bounds", 6, **options)[1] == []
    assert "Answer." in OneSheet("bounds", {}, **options).solution
