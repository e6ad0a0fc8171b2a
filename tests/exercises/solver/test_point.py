"""Exact algebra, and decisions at one observation."""

import math
import re

import numpy as np
import pytest
import sympy
from scipy.special import softmax
from scipy.stats import multivariate_normal

from exgen import ExgenError, solve

HALVES = ["1/2", "1/2"]
PAIR = {"means": [0, 1], "covariance": 1, "priors": HALVES}


@pytest.mark.parametrize("seed", range(6))
def test_random_models_agree_with_scipy(seed):
    random = np.random.default_rng(seed)
    classes, size = (2, seed + 2) if seed % 2 else (seed + 3, 1)
    means, factors = random.normal(size=(classes, size)), random.normal(size=(classes, size, size))
    covariances = factors @ factors.swapaxes(1, 2) + np.eye(size)
    priors, x = random.dirichlet(np.ones(classes)), random.normal(size=size)
    costs = random.normal(size=(classes, classes))
    solution = solve({"means": means, "covariances": covariances, "priors": priors, "costs": costs, "x": x})
    logs = np.array([multivariate_normal(m, c).logpdf(x) for m, c in zip(means, covariances, strict=True)])
    scores = logs + np.log(priors)
    assert solution.likelihoods == pytest.approx(np.exp(logs))
    assert solution.posteriors == pytest.approx(softmax(scores))
    assert solution.conditional_risks == pytest.approx(costs @ softmax(scores))
    assert solution.min_risk_action == (costs @ softmax(scores)).argmin() + 1
    assert solution.discriminant_values == pytest.approx(scores + size / 2 * math.log(math.tau))
    point = {f"x{n}": value for n, value in enumerate(x, 1)}
    for pair, boundary in solution.boundaries.items():
        i, j = (int(number) - 1 for number in pair.split("-"))
        by_terms = sum(c * sympy.sympify(term).subs(point) for term, c in boundary.coefficients.items())
        assert float(by_terms) == pytest.approx(scores[i] - scores[j])
        assert float(sympy.sympify(boundary.exact).subs(point)) == pytest.approx(scores[i] - scores[j])


def test_square_roots_stay_exact():
    means = [["sqrt(2)", 0], [1, "1/sqrt(3)"]]
    covariances = [[[2, "sqrt(6)/2"], ["sqrt(2)*sqrt(3)/2", 3]], [["sqrt(2)", 0], [0, 1]]]
    solution = solve({"means": means, "covariances": covariances, "priors": ["1/sqrt(2)", "1 - 1/sqrt(2)"]})
    x = sympy.Matrix(sympy.symbols("x1 x2"))
    for k, g in enumerate(solution.discriminants):
        offset, matrix = x - sympy.Matrix(means[k]), sympy.Matrix(covariances[k])
        prior = sympy.sympify(solution.given["priors"][k])
        expected = -(offset.T * matrix.inv() * offset)[0] / 2 - sympy.log(matrix.det()) / 2 + sympy.log(prior)
        assert "." not in g.exact
        assert abs((sympy.sympify(g.exact) - expected).subs({x[0]: 3, x[1]: -7}).evalf(60)) < 1e-50


@pytest.mark.parametrize(
    ("changes", "ties"),
    [
        ({"x": "1/2"}, (1, 2)),
        ({"x": "1/2 + 1e-30"}, ()),
        ({"means": [0, "sqrt(2)"], "x": "1/sqrt(2)"}, (1, 2)),
        (
            {"means": [0, 0], "covariance": None, "covariances": [1, 4], "priors": ["1/3", "2/3"], "x": 0},
            (1, 2),
        ),
        ({"means": [5, -1, 1], "priors": ["1/3"] * 3, "x": 0}, (2, 3)),
    ],
)
def test_map_ties(changes, ties):
    solution = solve(PAIR | changes)
    assert solution.map_ties == solution.min_risk_ties == ties
    assert solution.map_class == (ties[0] if ties else 2)


def test_a_tie_with_rejecting_goes_to_the_class():
    given = {"likelihoods": [0.7, 0.3], "priors": HALVES, "costs": [[0, 10], [10, 0]], "reject_cost": 3}
    solution = solve(given)
    assert (solution.min_risk_action, solution.min_risk_ties) == (1, (1, "reject"))


def test_a_tie_through_an_irrational_cost():
    given = {
        "means": [0, 0],
        "covariances": [3, 1],
        "priors": HALVES,
        "costs": [[0, 1], ["sqrt(3)", 0]],
        "x": 0,
    }
    assert solve(given).min_risk_ties == (1, 2)


@pytest.mark.parametrize("x", [1e6, 1e30])
def test_a_far_point_still_tells_actions_apart(x):
    # Actions 1 and 2 cost the same for class 3, so the all but impossible class 2 settles it.
    costs = [[0, 5, 0], [5, 0, 0], [1, 1, 1]]
    solution = solve({"means": [0, 1, 2], "covariance": 1e-6, "priors": ["1/3"] * 3, "costs": costs, "x": x})
    assert solution.posteriors == (0, 0, 1)
    assert (solution.map_class, solution.min_risk_action, solution.min_risk_ties) == (3, 2, ())


def test_a_far_point_on_the_boundary_keeps_its_posterior():
    given = {"means": [[0, 0], [1, 0]], "covariance": np.eye(2), "priors": HALVES, "x": [0.25, 1e15]}
    assert solve(given).posteriors[0] == pytest.approx(1 / (1 + math.exp(-0.25)), rel=1e-15)


def test_a_zero_likelihood():
    solution = solve({"likelihoods": [0, 0.1, 0], "priors": [0.8, 0.1, 0.1]})
    assert (solution.posteriors, solution.map_class, solution.p_error) == ((0, 1, 0), 2, None)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "means: missing"),
        (PAIR | {"priors": None}, "priors: missing"),
        (PAIR | {"covariance": None}, "covariance: missing"),
        (PAIR | {"likelihoods": [1, 2]}, "means: give either likelihoods or"),
        (
            {"means": [f"sqrt({n})" for n in (2, 3, 5, 7, 11)], "covariance": 1, "priors": [0.2] * 5},
            "means: exact work allows 4 unrelated square roots",
        ),
        (
            {"means": np.eye(50, 30), "covariance": np.eye(30), "priors": [0.02] * 50},
            "means: the boundaries of 50 classes in 30 dimensions",
        ),
        (
            {"means": np.eye(2, 60), "covariance": np.eye(60) * 1e-30, "priors": HALVES},
            "covariances: an exact inverse would have numbers past the limit",
        ),
    ],
)
def test_refusals(given, message):
    with pytest.raises(ExgenError, match=re.escape(message)):
        solve(given)
