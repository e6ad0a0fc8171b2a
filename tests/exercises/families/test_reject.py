import math
from collections import Counter

import numpy as np
import pytest
from making import made_set
from one_sheet import OneSheet
from scipy.stats import norm
from sweep import numbers, sweep
from textbook import CASES

import exgen

MURPHY = CASES["murphy_5_4_reject"]
# With these Gaussians the log odds are 1/2 - x.
GIVEN = {name: MURPHY.given[name] for name in ("priors", "costs", "reject_cost")} | {
    "means": [0, 1],
    "covariance": 1,
}


def where_the_posterior_is(first):
    return 0.5 - math.log(first / (1 - first))


@pytest.mark.parametrize("expected", [MURPHY.expected, MURPHY.expected["at_posterior_2=0.2"]])
def test_the_published_case(expected):
    sheet = OneSheet("reject", GIVEN | {"x": where_the_posterior_is(expected["posteriors"][0])})
    low, high = MURPHY.expected["reject_between"]
    assert sheet["posteriors"] == pytest.approx(expected["posteriors"])
    assert sheet["posterior_cut"] == pytest.approx([high])
    assert sheet.parts["decision"].answer == str(expected["min_risk_action"])
    assert sheet["reject_interval"] == pytest.approx([where_the_posterior_is(p) for p in (high, low)])


@pytest.mark.parametrize(("difficulty", "ends"), [("standard", 2), ("hard", 4)])
def test_drawn_keys_against_a_grid(difficulty, ends):
    grid = np.arange(-30, 30, 0.0005)
    for sheet in made_set({"family": "reject", "difficulty": difficulty}, n=6).key.sheets:
        means, variances, priors, costs, reject_cost, _ = map(numbers, sheet.problems[0].given.values())
        joints = priors[:, None] * norm.pdf(grid, means, np.sqrt(variances[:, 0]))
        action = np.vstack([costs @ joints, reject_cost * joints.sum(axis=0)]).argmin(axis=0)
        near = np.flatnonzero(np.diff(action) * (joints.min(axis=0)[1:] > 0))
        *_, interval, (rejected,), (wrong,) = (part.values for part in sheet.problems[0].parts)
        assert len(interval) == ends
        assert interval == pytest.approx(grid[near], abs=0.0006)
        assert rejected == pytest.approx(joints[:, action == 2].sum() * 0.0005, abs=5e-4)
        errors = joints[1, action == 0].sum() + joints[0, action == 1].sum()
        assert wrong == pytest.approx(errors * 0.0005, abs=5e-4)


@pytest.mark.parametrize("classes", [2, 3])
def test_half_the_sheets_reject(classes):
    key = made_set({"family": "reject", "classes": classes}, n=24).key
    actions = Counter(sheet.problems[0].parts[2].answer for sheet in key.sheets)
    assert actions == {"reject": 12} | {str(number + 1): 12 // classes for number in range(classes)}
    assert key.max_points == 10


@pytest.mark.parametrize(("reject_cost", "cut"), [(5, "1/2"), (7, "0.3"), (10, "0"), (25, "-1.5")])
def test_a_reject_cost_too_high_to_matter_leaves_the_map_rule(reject_cost, cut):
    sheet = OneSheet("reject", GIVEN | {"reject_cost": reject_cost, "x": 0.4})
    answers = {"posterior_cut": cut, "decision": "1", "reject_interval": "none", "reject_rate": "0"}
    assert sheet.statuses(**answers) == ["correct"] * 4
    assert sheet["error_rate"] == pytest.approx([norm.cdf(-0.5)])
    assert "rejecting never pays" in sheet.solution


def test_a_posterior_on_the_cut_ties():
    sheet = OneSheet("reject", GIVEN | {"priors": [0.7, 0.3], "x": 0.5})
    assert sheet["decision"] == [0, 2]


def test_a_slip_is_charged_once():
    marks = OneSheet("reject", GIVEN | {"x": -0.5}).marks(
        posterior_cut="10/13",
        decision="reject",
        reject_interval="-0.704; 1.704",
        reject_rate="0.714",
        error_rate="0.0446",
    )
    assert marks["posterior_cut"].reasons == ("reject_cost_weighted",)
    assert [mark.status for mark in marks.values()] == ["wrong", *["follow_through"] * 4]


@pytest.mark.parametrize("cut", ["0.3", "0.5", "-2"])
def test_a_low_cut_does_not_buy_an_empty_interval(cut):
    sheet = OneSheet("reject", GIVEN | {"x": 0})
    assert sheet.statuses(posterior_cut=cut, reject_interval="none", reject_rate="0") == ["wrong"] * 3


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"costs": [[0, 2], [1, 0]]}, "every error has one positive cost"),
        ({"reject_cost": 0}, "reject cost is greater than 0"),
        ({"means": [1, 1]}, "not all the same"),
    ],
)
def test_what_makes_no_sense_is_refused(given, cause):
    with pytest.raises(exgen.ExgenError, match=cause):
        OneSheet("reject", GIVEN | given)


@pytest.mark.parametrize(
    "options",
    [
        {"difficulty": "easy", "story": "inspection"},
        {"difficulty": "hard"},
        {"classes": 3},
        {"parts": ["posterior_cut", "reject_interval"]},
    ],
)
def test_other_shapes(options):
    assert sweep("reject", 4, **options)[1] == []
    sheet = OneSheet("reject", {}, **options)
    assert "Answer." in sheet.solution
    assert "costs more" not in sheet.statement
