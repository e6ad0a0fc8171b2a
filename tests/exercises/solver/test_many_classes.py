"""Three or more classes off a line, against models whose answers reduce to one integral."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.linalg import block_diag
from scipy.stats import chi2, multivariate_normal, norm

from exgen import solve


def assert_as_stated(solution, **expected):
    for name, value in expected.items():
        assert np.array(getattr(solution, name)) == pytest.approx(value, abs=solution.accuracy[name]), name
    assert max(solution.accuracy["p_error"], solution.accuracy["bayes_risk"]) <= 1e-4


@pytest.mark.parametrize(("classes", "size"), [(3, 3), (6, 10)])
def test_orthogonal_signals(classes, size):
    means = 1e9 + 2 * np.eye(classes, size)
    solution = solve({"means": means, "covariance": np.eye(size), "priors": [f"1/{classes}"] * classes})
    correct = quad(lambda x: norm.pdf(x - 2) * norm.cdf(x) ** (classes - 1), -10, 14)[0]
    confusion = np.where(np.eye(classes), correct, (1 - correct) / (classes - 1))
    assert_as_stated(solution, p_correct=correct, bayes_risk=1 - correct, confusion=confusion)


@pytest.mark.parametrize(
    ("size", "variances"), [(2, [1e-6, 1, 1e6]), (2, [1, 1.000001, 1.000002]), (6, [1, 4, 16])]
)
def test_concentric_spheres(size, variances):
    variances = np.array(variances)
    covariances = [v * np.eye(size) for v in variances]
    solution = solve({"means": np.zeros((3, size)), "covariances": covariances, "priors": ["1/3"] * 3})
    radii_sq = size * np.diff(np.log(variances)) / -np.diff(1 / variances)
    confusion = np.diff(chi2.cdf(np.array([0, *radii_sq, np.inf])[:, None] / variances, size), axis=0)
    assert_as_stated(solution, p_error=1 - confusion.trace() / 3, confusion=confusion)


def test_four_quadrants_and_a_twin():
    # Class 5 is class 1 again, and too rare ever to be chosen.
    means = [*product([-1, 1], repeat=2), (-1, -1)]
    priors = ["1/4 - 1e-12", "1/4", "1/4", "1/4", "1e-12"]
    given = {"means": means, "covariance": np.eye(2), "priors": priors}
    solution = solve(given)
    assert_as_stated(solution, p_correct=norm.cdf(1) ** 2)
    assert solution.class_errors[4] == pytest.approx(1)
    assert solve(given) == solution


def test_costs_and_rejecting_against_a_grid():
    means = [[0, 0], [2, 0], [1, 2]]
    covariances = [[[1, 0.5], [0.5, 1]], [[0.5, 0], [0, 2]], [[2, -1], [-1, 1.5]]]
    priors, costs = [0.5, 0.3, 0.2], np.array([[-1, 4, 9], [2, 0, 6], [3, 5, 0]])
    solution = solve(
        {"means": means, "covariances": covariances, "priors": priors, "costs": costs, "reject_cost": 1.5}
    )
    axis, step = np.linspace(-9, 11, 1201, retstep=True)
    turn = np.array([[math.cos(1), math.sin(1)], [-math.sin(1), math.cos(1)]])
    points = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2) @ turn
    joint = np.array(
        [
            p * multivariate_normal(m, c).pdf(points)
            for p, m, c in zip(priors, means, covariances, strict=True)
        ]
    )
    risks = np.vstack([costs, [1.5] * 3]) @ joint * step**2
    assert_as_stated(
        solution, p_correct=joint.max(axis=0).sum() * step**2, bayes_risk=risks.min(axis=0).sum()
    )
    assert solution.map_risk == pytest.approx(np.choose(joint.argmax(axis=0), risks).sum(), abs=1e-3)
    assert solution.p_reject == pytest.approx(joint[:, risks.argmin(axis=0) == 3].sum() * step**2, abs=1e-3)


def test_a_choice_that_floats_cannot_make_is_not_called_accurate():
    # Near class 3, actions 1 and 3 differ only through classes whose densities underflow there.
    given = {"means": [[0, 0], [0, 1], [1000, 0]], "covariance": np.eye(2), "priors": ["1/3"] * 3}
    solution = solve(given | {"costs": [[0, 1, 0], [1, 0, 1], [1, 0, 0]]})
    wrong = (norm.cdf(-0.5) + 1 + norm.cdf(-0.5)) / 3
    assert_as_stated(solution, bayes_risk=2 * norm.cdf(-0.5) / 3, min_risk_p_error=wrong)


@pytest.mark.parametrize("seed", range(3))
def test_two_independent_problems_side_by_side(seed):
    # With priors that multiply and costs that add, each half is decided alone, by the two-class method.
    random = np.random.default_rng(seed)
    means, factors = random.normal(size=(2, 2, 4)), random.normal(size=(2, 2, 4, 4))
    covariances = np.round(factors @ factors.swapaxes(2, 3) + np.eye(4), 2)
    priors, costs = random.dirichlet([3, 3], 2), random.uniform(0.5, 2, (2, 2, 2)) - 2 * np.eye(2)
    left, right = (
        solve({"means": means[h], "covariances": covariances[h], "priors": priors[h], "costs": costs[h]})
        for h in range(2)
    )
    pairs = list(product(range(2), repeat=2))
    both = {
        "means": [[*means[0, i], *means[1, j]] for i, j in pairs],
        "covariances": [block_diag(covariances[0, i], covariances[1, j]) for i, j in pairs],
        "priors": np.kron(*priors),
        "costs": np.kron(costs[0], np.ones((2, 2))) + np.kron(np.ones((2, 2)), costs[1]),
    }
    assert_as_stated(
        solve(both),
        p_correct=left.p_correct * right.p_correct,
        bayes_risk=left.bayes_risk + right.bayes_risk,
        map_risk=left.map_risk + right.map_risk,
        min_risk_confusion=np.kron(left.min_risk_confusion, right.min_risk_confusion),
    )
