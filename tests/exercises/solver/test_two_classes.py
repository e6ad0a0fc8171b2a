"""Two classes in any dimension, against the noncentral chi-square, mpmath and plain Monte Carlo."""

import math

import mpmath
import numpy as np
import pytest
from scipy.stats import multivariate_normal, ncx2, norm

from exgen import solve

HALVES = ["1/2", "1/2"]


def spheres(size, distance, variance):
    """N(0, I) against a wider N(distance e1, variance I), and P(ln p1/p2 > level) under each."""
    centre = -distance / (variance - 1)
    top = size / 2 * math.log(variance) + distance**2 / (2 * (variance - 1))

    def above(level):
        radius_sq = max(2 * (top - level) * variance / (variance - 1), 0)
        return ncx2.cdf(
            [radius_sq, radius_sq / variance], size, [centre**2, (centre - distance) ** 2 / variance]
        )

    means = [np.zeros(size), distance * np.eye(size)[0]]
    return {"means": means, "covariances": [np.eye(size), variance * np.eye(size)]}, above


@pytest.mark.parametrize("size", [2, 3, 12, 30])
@pytest.mark.parametrize(("distance", "variance"), [(0, 2), (1, 1.01), (3, 4), (0.5, 1e6), (0, 1 + 2**-15)])
def test_spheres_with_a_reject_option(size, distance, variance):
    given, above = spheres(size, distance, variance)
    solution = solve(given | {"priors": HALVES, "costs": [[-1, 4], [2, 0]], "reject_cost": 0.6})
    # Deciding 1 beats rejecting at odds above 3.4/1.6, and deciding 2 at odds below 0.6/1.4.
    first, not_second = above(math.log(3.4 / 1.6)), above(math.log(0.6 / 1.4))
    risk = (first @ [-1, 4] + (not_second - first).sum() * 0.6 + (1 - not_second) @ [2, 0]) / 2
    expected = {
        "class_errors": [1 - above(0)[0], above(0)[1]],
        "p_reject": (not_second - first).mean(),
        "bayes_risk": risk,
    }
    for name, value in expected.items():
        assert solution.accuracy[name] <= 1e-9
        assert getattr(solution, name) == pytest.approx(value, abs=solution.accuracy[name]), name


@pytest.mark.parametrize("variance", ["1e-6", "0.5", "1 + 1e-9", "1.001", "4", "1e6"])
@pytest.mark.parametrize("apart", ["0", "1e-6", "0.01", "2"])
def test_covariances_that_differ_in_one_direction(variance, apart):
    # The means differ along x2 alone and the variances along x1 alone, all a long way from the origin.
    given = {"means": [[1e12, 0, 0], [1e12, apart, 0]], "priors": HALVES}
    solution = solve(given | {"covariances": [np.eye(3), [[variance, 0, 0], [0, 1, 0], [0, 0, 1]]]})
    with mpmath.workdps(25):
        v, m = sum(map(mpmath.mpf, variance.split(" + "))), mpmath.mpf(apart)
        edge = mpmath.sqrt(mpmath.log(v) / (1 - 1 / v))

        def error(x):
            ratio = mpmath.log(v) / 2 - x * x * (1 - 1 / v) / 2
            first, second = mpmath.npdf(x), mpmath.npdf(x, 0, mpmath.sqrt(v))
            if not m or abs(ratio / m) > 50:
                return min(first, second)
            return first * mpmath.ncdf(-ratio / m - m / 2) + second * mpmath.ncdf(ratio / m - m / 2)

        marks = [edge * (1 + step) for step in (-1, -0.1, -1e-3, -1e-5, 0, 1e-5, 1e-3, 0.1, 1, 3, 15)]
        expected = float(mpmath.quad(error, marks, method="gauss-legendre", maxdegree=4))
    assert solution.accuracy["p_error"] <= 1e-9
    assert solution.p_error == pytest.approx(expected, abs=solution.accuracy["p_error"] + 1e-11)


def test_a_level_at_the_spike_of_the_density():
    # The priors put the threshold exactly at the largest value that the ratio takes.
    given = {"means": [[0, 0]] * 2, "covariances": [np.eye(2), np.diag([4, 1])], "priors": ["1/3", "2/3"]}
    solution = solve(given)
    assert solution.accuracy["p_error"] <= 1e-6
    assert solution.class_errors == pytest.approx([1, 0], abs=solution.accuracy["class_errors"])


def test_a_saddle():
    # x1² - x2² decides, and x1/x2 is a Cauchy variable.
    solution = solve(
        {"means": [[0, 0]] * 2, "covariances": [np.diag([1, 9]), np.diag([9, 1])], "priors": HALVES}
    )
    assert solution.p_error == pytest.approx(2 / math.pi * math.atan(1 / 3), abs=solution.accuracy["p_error"])


def test_identical_classes():
    solution = solve(
        {"means": [[1, 2]] * 2, "covariance": np.eye(2), "priors": [0.3, 0.7], "reject_cost": 0.2}
    )
    assert (solution.p_error, solution.bayes_risk, solution.p_reject) == pytest.approx((0.3, 0.2, 1))
    assert solution.confusion == ((0, 0), (1, 1))


def test_one_covariance_with_variances_far_apart():
    given = {"means": [[1e9, 0], ["1e9 + 0.003", 4000]], "covariance": np.diag([1e-6, 1e6]), "priors": HALVES}
    assert solve(given).p_error == pytest.approx(norm.cdf(-2.5), rel=1e-13)


@pytest.mark.parametrize("size", [2, 4, 7])
def test_random_models_agree_with_monte_carlo(size):
    random = np.random.default_rng(size)
    means, factors = random.normal(size=(2, size)) / 2, random.normal(size=(2, size, size))
    covariances = factors @ factors.swapaxes(1, 2) + np.eye(size)
    classes = [multivariate_normal(m, c) for m, c in zip(means, covariances, strict=True)]
    solution = solve({"means": means, "covariances": covariances, "priors": [0.4, 0.6]})
    for k, truth in enumerate(classes):
        x = truth.rvs(200_000, random_state=random)
        first = (0.4 * classes[0].pdf(x) > 0.6 * classes[1].pdf(x)).mean()
        assert solution.confusion[0][k] == pytest.approx(
            first, abs=4 * math.sqrt(first * (1 - first) / len(x))
        )
