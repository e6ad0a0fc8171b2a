import pytest
from making import made_set
from one_sheet import OneSheet
from scipy.optimize import minimize_scalar
from scipy.stats import norm
from sweep import numbers, sweep
from textbook import CASES

import exgen

GIVEN = {"means": [1, 5], "covariance": 4, "alpha": 0.05, "costs": [[0, 3], [1, 0]]}


def test_the_published_test():
    case = CASES["hsu_8_6_to_8_9_ml_map_np"]
    expected = case.expected["neyman_pearson"]
    sheet = OneSheet("neyman-pearson", case.given | {"alpha": expected["alpha"]})
    assert sheet["threshold"] == pytest.approx([expected["threshold"]])
    assert sheet["power"] == pytest.approx([1 - expected["miss"]])


def test_the_published_minimax_rule():
    case = CASES["theodoridis_2_1_costs"]
    expected, sheet = case.expected["minimax"], OneSheet("neyman-pearson", case.given)
    assert sheet["minimax_threshold"] == pytest.approx([expected["threshold"]], rel=1e-9)
    assert sheet["minimax_risk"] == pytest.approx([expected["risk"]], rel=1e-9)
    assert sheet["least_favourable_prior"] == pytest.approx([expected["least_favourable_prior_1"]])


def bayes_risk(prior, first, second, costs):
    """The least overall risk of any threshold, with the second class on the right."""

    def risk(cut):
        by_class = [costs[0, j] * p.cdf(cut) + costs[1, j] * p.sf(cut) for j, p in enumerate((first, second))]
        return prior * by_class[0] + (1 - prior) * by_class[1]

    return minimize_scalar(risk, bounds=(first.ppf(0.001), second.ppf(0.999))).fun


def test_the_minimax_risk_is_the_largest_bayes_risk():
    key = made_set({"family": "neyman-pearson", "difficulty": "hard"}, n=6).key
    sides = set()
    for (variant,) in (sheet.problems for sheet in key.sheets):
        means, variances, alpha, costs = map(numbers, variant.given.values())
        side = 1 if means[1] > means[0] else -1
        first, second = (norm(side * mean, variances[0, 0, 0] ** 0.5) for mean in means[:, 0])
        threshold, power, ratio, _, risk, prior = (part.values[0] for part in variant.parts)
        assert [first.sf(side * threshold), second.sf(side * threshold)] == pytest.approx([alpha, power])
        assert ratio == pytest.approx(second.pdf(side * threshold) / first.pdf(side * threshold))
        lower, at, higher = (bayes_risk(prior + step, first, second, costs) for step in (-0.01, 0, 0.01))
        assert at == pytest.approx(risk)
        assert lower < at > higher
        sides.add(side)
    assert sides == {1, -1}
    assert key.max_points == 10


@pytest.mark.parametrize("z", [1.64, 1.645, 1.65])
def test_each_reading_of_the_table_is_right(z):
    assert OneSheet("neyman-pearson", GIVEN).statuses(threshold=f"1 + 2*{z}") == ["correct"]


def test_equal_costs_put_the_minimax_threshold_midway():
    sheet = OneSheet("neyman-pearson", GIVEN | {"costs": [[0, 1], [1, 0]], "means": [-2, 2]})
    assert sheet["minimax_threshold"] == [0]
    assert sheet["least_favourable_prior"] == pytest.approx([0.5])
    assert sheet.statuses(minimax_threshold="0", minimax_risk="0.1587") == ["correct"] * 2


def test_a_slip_is_charged_once():
    marks = OneSheet("neyman-pearson", GIVEN).marks(
        threshold="4.92",
        power="0.516",
        likelihood_ratio="6.82",
        minimax_threshold="3",
        minimax_risk="0.476",
        least_favourable_prior="3/4",
    )
    assert [mark.status for mark in marks.values()] == ["wrong", "follow_through", "follow_through"] * 2
    assert "alpha_halved" in marks["threshold"].reasons
    assert "errors_equalised" in marks["minimax_threshold"].reasons


def test_the_statement_holds_only_what_is_asked():
    assert "minimax" not in OneSheet("neyman-pearson", GIVEN, parts=["power"]).statement
    assert "false alarm" not in OneSheet("neyman-pearson", GIVEN, parts=["minimax_risk"]).statement


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"alpha": 5}, "alpha is one number between 0 and 1"),
        ({"alpha": [0.1, 0.2]}, "alpha is one number between 0 and 1"),
        ({"covariances": [1, 2]}, "one variance"),
        ({"means": [1, 1]}, "means differ"),
        ({"means": [0, 1000]}, "at most 60 deviations"),
        ({"costs": [[2, 1], [3, 0]]}, "each error costs more"),
    ],
)
def test_what_makes_no_sense_is_refused(given, cause):
    with pytest.raises(exgen.ExgenError, match=cause):
        OneSheet("neyman-pearson", given)


@pytest.mark.parametrize(
    "options",
    [{"difficulty": "easy", "story": "radar"}, {"difficulty": "hard"}, {"parts": ["power", "minimax_risk"]}],
)
def test_other_shapes(options):
    assert sweep("neyman-pearson", 6, **options)[1] == []
    assert "Answer." in OneSheet("neyman-pearson", {}, **options).solution
