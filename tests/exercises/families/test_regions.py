from collections import Counter

import numpy as np
import pytest
from making import made_set
from one_sheet import OneSheet
from scipy.stats import norm
from sweep import numbers, sweep
from textbook import CASES

import exgen

OSUNA = CASES["gutierrez_osuna_bayes_risk"].given | {"x": 6}


@pytest.mark.parametrize("name", [name for name in CASES if "map_thresholds" in CASES[name].expected])
def test_published_cases(name):
    expected = CASES[name].expected
    sheet = OneSheet("regions", CASES[name].given)
    terms = expected["boundary_g1_minus_g2"]["coefficients"]
    assert sheet["decision_function"] == pytest.approx([terms.get(term, 0) for term in ("x1^2", "x1", "1")])
    assert sheet["thresholds"] == pytest.approx(expected["map_thresholds"])
    assert [label + 1 for label in sheet["labels"]] == expected["map_labels_left_to_right"]
    assert set(sheet.statuses(**{name: part.answer for name, part in sheet.parts.items()})) == {"correct"}


@pytest.mark.parametrize(("difficulty", "count"), [("easy", 2), ("standard", 3), ("hard", 4)])
def test_three_classes_against_a_grid(difficulty, count):
    grid = np.arange(-30, 30, 0.001)
    for sheet in made_set({"family": "regions", "classes": 3, "difficulty": difficulty}, n=6).key.sheets:
        means, variances, priors, x = map(numbers, sheet.problems[0].given.values())
        best = (np.log(priors)[:, None] + norm.logpdf(grid, means, np.sqrt(variances[:, 0]))).argmax(axis=0)
        changes = np.flatnonzero(np.diff(best))
        thresholds, labels, decision = (part.values for part in sheet.problems[0].parts)
        assert len(thresholds) == count
        assert thresholds == pytest.approx(grid[changes], abs=0.0011)
        assert list(labels) == best[[*changes, -1]].tolist()
        assert list(decision) == best[np.searchsorted(grid, x)].tolist()


def test_the_nearest_mean_is_wrong_on_half_the_sheets():
    key, outcomes = made_set({"family": "regions"}, n=40).key, Counter()
    for (variant,) in (sheet.problems for sheet in key.sheets):
        nearest = abs(numbers(variant.given["means"]) - numbers(variant.given["x"])).argmin()
        outcomes[nearest, variant.parts[-1].values[0]] += 1
    assert sorted(outcomes.values()) == [10] * 4
    assert key.max_points == 10


@pytest.mark.parametrize("variances", [[1, 2], [2, 2]])
def test_no_threshold(variances):
    sheet = OneSheet("regions", {"means": [0, 0], "covariances": variances, "priors": [0.1, 0.9], "x": 0})
    assert sheet.statuses(thresholds="none", labels="2", decision="2") == ["correct"] * 3
    assert "there is no threshold" in sheet.solution


def test_a_point_on_the_threshold_ties():
    sheet = OneSheet("regions", {"means": [1, 0], "covariance": 2, "priors": [0.5, 0.5], "x": 0.5})
    assert (sheet["thresholds"], sheet["labels"], sheet["decision"]) == ([0.5], [1, 0], [0, 1])


def test_a_slip_is_charged_once():
    marks = OneSheet("regions", OSUNA).marks(
        decision_function="-(x - 1)(x - 5)", thresholds="1; 5", labels="2, 1, 2", decision="2"
    )
    assert [mark.status for mark in marks.values()] == ["wrong", *["follow_through"] * 3]


def test_one_root_of_two_earns_half():
    mark = OneSheet("regions", OSUNA).marks(thresholds="0.844")["thresholds"]
    assert (mark.points, mark.reasons) == (2, ("outer_root_lost",))


def test_twin_classes_are_refused():
    with pytest.raises(exgen.ExgenError, match="no two classes have the same"):
        OneSheet("regions", {"means": [1, 1], "covariance": 2, "priors": [0.5, 0.5]})


@pytest.mark.parametrize(
    "options",
    [
        {"difficulty": "easy", "story": "radar"},
        {"difficulty": "easy", "classes": 3},
        {"classes": 3, "parts": ["thresholds", "labels"]},
        {"difficulty": "hard", "parts": ["thresholds", "decision"]},
    ],
)
def test_other_shapes(options):
    assert sweep("regions", 6, **options)[1] == []
    assert "Answer." in OneSheet("regions", {}, **options).solution
