import pytest
import sympy
from textbook import CASES

from exgen import solve

SAME_NAME = [
    "mahalanobis_sq", "likelihoods", "joint", "posteriors", "conditional_risks",
    "class_errors", "p_error", "p_correct", "bayes_risk",
]  # fmt: skip


def figures(solution):
    found = {name: getattr(solution, name) for name in SAME_NAME}
    found |= {"risk_of_map_rule": solution.map_risk, "p_error_of_min_risk_rule": solution.min_risk_p_error}
    if solution.map_regions:
        found["map_thresholds"] = solution.map_regions.thresholds
        found["min_risk_thresholds"] = solution.min_risk_regions.thresholds
    if solution.min_risk_log_odds:
        found["min_risk_decide_1_if_g1_minus_g2_above"] = solution.min_risk_log_odds.thresholds[-1]
    return found


@pytest.mark.parametrize("name", CASES)
def test_published_example(name):
    case = CASES[name]
    solution, expected = solve(case.given), case.expected
    found = figures(solution)
    for key in found.keys() & expected.keys():
        assert found[key] == pytest.approx(expected[key], rel=2e-9), key
    assert solution.map_class == expected.get("map_class")
    assert solution.min_risk_action == expected.get("min_risk_action")
    for rule in ("map", "min_risk"):
        if labels := expected.get(f"{rule}_labels_left_to_right"):
            assert list(getattr(solution, f"{rule}_regions").labels) == labels
    if boundary := expected.get("boundary_g1_minus_g2"):
        ours = solution.boundaries["1-2"]
        assert ours.coefficients == pytest.approx(boundary["coefficients"], rel=2e-9)
        difference = sympy.sympify(ours.exact) - sympy.sympify(boundary["exact"])
        assert sympy.simplify(sympy.expand_log(difference, force=True, factor=False)) == 0


def test_first_source_problem_has_its_exact_threshold():
    plane = solve(CASES["source_linear"].given).boundaries["1-2"].plane
    assert (plane.normal, plane.below, plane.above) == (("1", "1", "1"), 1, 2)
    assert sympy.sympify(plane.exact_threshold) == (6 - sympy.log(2)) / 4
    assert plane.threshold == pytest.approx(1.326713205)


def test_reject_band_in_log_odds():
    case = CASES["murphy_5_4_reject"]
    rule = solve(case.given).min_risk_log_odds
    assert rule.labels == (2, "reject", 1)
    assert [float(1 / (1 + sympy.exp(-t))) for t in rule.thresholds] == pytest.approx(
        case.expected["reject_between"]
    )
