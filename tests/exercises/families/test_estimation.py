from collections import Counter

import numpy as np
import pytest
from making import made_set
from one_sheet import OneSheet
from scipy.stats import multivariate_normal
from students import estimation as students
from sweep import numbers, sweep
from textbook import CASES

import exgen

# Murphy, Machine Learning: A Probabilistic Perspective, ex. 4.23 (recalled, not seen).
HEIGHTS = {"samples": [[67, 1], [79, 1], [71, 1], [68, 2], [67, 2], [60, 2]], "x": 72}
UNEQUAL = [[0, 0, 2], [1, 2.5, 1], [3, 1, 1], [2, -1, 2], [2, 2, 1], [-1, 1, 2], [0, 3, 2], [1, 0.5, 2]]


def test_the_published_estimates():
    case = CASES["dhs_example1_parabola"]
    samples = [[*point, number] for number, points in enumerate(case.samples, 1) for point in points]
    sheet = OneSheet("estimation", {"samples": samples}, difficulty="hard")
    for number in (1, 2):
        assert sheet[f"mean_{number}"] == case.given["means"][number - 1]
        covariance = np.array(case.given["covariances"][number - 1], dtype=str).tolist()
        assert sheet[f"covariance_{number}"] == pytest.approx(numbers(covariance).ravel())


@pytest.mark.parametrize(("unbiased", "posterior", "named"), [(0, 0.831, "maximum"), (1, 0.721, "unbiased")])
def test_the_divisor_is_named_and_matters(unbiased, posterior, named):
    sheet = OneSheet("estimation", HEIGHTS | {"unbiased": unbiased}, difficulty="hard")
    assert sheet["posterior"] == pytest.approx([posterior], abs=5e-4)
    assert named in sheet.statement


@pytest.mark.parametrize("unbiased", [0, 1])
def test_classes_of_unequal_size_in_any_order(unbiased):
    sheet = OneSheet("estimation", {"samples": UNEQUAL, "x": [1, 1], "unbiased": unbiased})
    table = np.array(UNEQUAL)
    groups = [table[table[:, 2] == number, :2] for number in (1, 2)]
    pooled = sum(len(group) * np.cov(group.T, ddof=0) for group in groups) / (8 - 2 * unbiased)
    joints = [len(group) * multivariate_normal(group.mean(axis=0), pooled).pdf([1, 1]) for group in groups]
    assert sheet["pooled_covariance"] == pytest.approx(pooled.ravel())
    assert sheet["posterior"] == pytest.approx([joints[0] / sum(joints)])


def test_a_tie_a_far_point_and_a_class_of_one():
    samples = [[0, 1], [2, 1], [4, 2], [6, 2]]
    assert OneSheet("estimation", {"samples": samples, "x": 3})["decision"] == [0, 1]
    assert OneSheet("estimation", {"samples": samples, "x": 5000})["decision"] == [1]
    assert OneSheet("estimation", {"samples": samples[:3], "x": 3, "unbiased": 1})["pooled_covariance"] == [2]


def test_a_slip_is_charged_once():
    sheet = OneSheet("estimation", HEIGHTS, difficulty="hard")
    marks = sheet.marks(covariance_1="112/3", covariance_2="19", posterior="0.721")
    assert marks["covariance_1"].reasons == ("other_divisor",)
    assert [mark.status for mark in marks.values()] == ["wrong", "follow_through", "follow_through"]
    # About a mean of 71, the scatter is 16 + 64 + 0.
    assert sheet.statuses(mean_1="71", covariance_1="80/3") == ["wrong", "follow_through"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"samples": HEIGHTS["samples"]}, "with dimension = 2, each row has 3 numbers"),
        ({"samples": [[[1, 2], [3, 4]], [[0, 1], [2, 2]]]}, "each row has 3 numbers"),
        ({"samples": [1, 2, 3]}, "each row has 3 numbers"),
        ({"samples": [*UNEQUAL, [1, 1, 3]]}, "ends in a class number"),
        ({"samples": [[0, 1, 1], [2, 0, 1], [3, 3, 1]]}, "every class has a sample"),
        ({"samples": [[0, 0, 1], [1, 1, 1], [0, 2, 2], [2, 4, 2]]}, "has an inverse"),
        ({"samples": [[0.1, 1]] * 3 + [[0.7, 2]] * 3, "x": 1}, "has an inverse"),
        ({"unbiased": 2}, "write 0 for the divisor n"),
    ],
)
def test_what_makes_no_sense_is_refused(given, cause):
    with pytest.raises(exgen.ExgenError, match=cause):
        OneSheet("estimation", given)


def test_no_class_is_a_good_guess():
    variants = [sheet.problems[0] for sheet in made_set({"family": "estimation"}, n=40).key.sheets]
    outcomes = Counter()
    for variant in variants:
        means = np.array([part.values for part in variant.parts[:2]])
        nearest = np.linalg.norm(means - numbers(variant.given["x"]), axis=1).argmin()
        outcomes[variant.parts[-1].answer, nearest] += 1
        assert (means == means.round()).all()
    assert list(outcomes.values()) == [10] * 4


@pytest.mark.parametrize(
    ("options", "estimate", "posterior"),
    [
        ({"difficulty": "easy", "covariance": "diagonal"}, "pooled_covariance", "posterior"),
        ({"classes": 3, "story": "inspection"}, "pooled_covariance", "posteriors"),
        ({"difficulty": "hard"}, "covariance_1", "posterior"),
        ({"difficulty": "hard", "dimension": 1, "classes": 3}, "covariance_1", "posteriors"),
    ],
)
def test_other_shapes(options, estimate, posterior, monkeypatch):
    monkeypatch.setattr(students, "ACTS_IN", students.acts_in(estimate, posterior))
    monkeypatch.setattr(students, "POOLED", estimate == "pooled_covariance")
    assert sweep("estimation", 4, **options)[1] == []
    assert "Answer." in OneSheet("estimation", {}, **options).solution
