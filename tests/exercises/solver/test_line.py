"""Regions and integrals on a line, against densities from scipy and mpmath."""

import math
from itertools import pairwise

import mpmath
import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import softmax
from scipy.stats import norm

from exgen import solve

HALVES, THIRDS = ["1/2"] * 2, ["1/3"] * 3


def by_scanning(means, variances, priors, costs):
    """The labels and overall risk of the least-risk rule, from a fine grid over every class."""
    sigmas = np.sqrt(variances)

    def risks(x):
        return costs @ softmax(norm.logpdf(np.reshape(x, (-1, 1)), means, sigmas) + np.log(priors), axis=1).T

    grid = np.unique(means + sigmas * np.linspace(-12, 12, 20001)[:, None])
    best = risks(grid).argmin(axis=0)
    changes = np.flatnonzero(np.diff(best))

    def crossing(i):
        return brentq(
            lambda x: (risks(x)[best[i]] - risks(x)[best[i + 1]]).item(), *grid[i : i + 2], xtol=1e-15
        )

    cuts = [crossing(i) for i in changes]
    masses = [
        norm.cdf(b, means, sigmas) - norm.cdf(a, means, sigmas) for a, b in pairwise([-np.inf, *cuts, np.inf])
    ]
    actions = [best[0], *best[changes + 1]]
    return cuts, sum(costs[a] @ (priors * mass) for a, mass in zip(actions, masses, strict=True))


@pytest.mark.parametrize("seed", range(16))
def test_random_models(seed):
    random = np.random.default_rng(seed)
    classes, decades = 2 + seed % 5, 6 if seed % 2 else 0.7
    means, variances = random.normal(size=classes) * 2, 10 ** random.uniform(-decades, decades, classes)
    priors = random.dirichlet(np.ones(classes))
    costs = random.uniform(1, 6, (classes, classes)) - 6 * np.eye(classes)
    reject = random.uniform(-1, 1)
    given = {
        "means": means,
        "covariances": variances,
        "priors": priors,
        "costs": costs,
        "reject_cost": reject,
    }
    solution = solve(given)
    for regions, name, table in (
        (solution.map_regions, "p_error", 1 - np.eye(classes)),
        (solution.min_risk_regions, "bayes_risk", np.vstack([costs, np.full(classes, reject)])),
    ):
        cuts, risk = by_scanning(means, variances, priors, table)
        assert getattr(solution, name) == pytest.approx(risk, abs=solution.accuracy[name])
        assert solution.accuracy[name] <= 1e-10
        for cut in cuts:
            assert min(abs(np.array(regions.thresholds) - cut)) < 1e-9 * (1 + abs(cut))


def test_disconnected_and_empty_regions():
    regions = solve({"means": [0, 0, 0], "covariances": [1, 4, 2], "priors": [0.49, 0.49, 0.02]}).map_regions
    edge = math.sqrt(8 * math.log(2) / 3)
    assert (regions.labels, regions.empty) == ((2, 1, 2), (3,))
    assert regions.thresholds == pytest.approx([-edge, edge], rel=1e-15)


@pytest.mark.parametrize(
    ("given", "labels", "thresholds"),
    [
        ({"means": [0, 0], "covariances": [1, 4], "priors": ["1/3", "2/3"]}, (2,), ()),
        ({"means": [-1, 1], "covariance": 1, "priors": HALVES, "reject_cost": 0.5}, (1, 2), (0,)),
        ({"means": [3, 3], "covariance": 1, "priors": [0.4, 0.6]}, (2,), ()),
        ({"means": [3, 3], "covariance": 1, "priors": HALVES}, (1,), ()),
        ({"means": [0, 1], "covariance": 1, "priors": HALVES, "reject_cost": -1}, ("reject",), ()),
        ({"means": [0, 1], "covariance": 1, "priors": HALVES, "costs": [[1, 2], [1, 2]]}, (1,), ()),
        ({"means": [0, 1], "covariance": 1, "priors": HALVES, "costs": [[1, 3], [1, 2]]}, (2,), ()),
        (
            {"means": [0, 0, 2], "covariances": ["sqrt(2)", "2/sqrt(2)", "sqrt(2)"], "priors": THIRDS},
            (1, 3),
            (1,),
        ),
    ],
)
def test_touching_and_tied_actions_leave_no_slivers(given, labels, thresholds):
    regions = solve(given).min_risk_regions
    assert (regions.labels, regions.thresholds) == (labels, thresholds)


def test_a_very_narrow_reject_region_is_found():
    # At x = 0 the outer classes are equally likely, and deciding either risks 1/2 and a little more.
    given = {"means": [-1, 1, 30], "covariance": 1, "priors": THIRDS, "reject_cost": "1/2 - 1e-20"}
    regions = solve(given).min_risk_regions
    assert regions.labels == (1, "reject", 2, "reject", 3)
    assert regions.thresholds[:2] == pytest.approx([-2e-20, 2e-20], rel=1e-9, abs=0)


def test_nearly_equal_variances_cross_again_far_out():
    regions = solve({"means": [0, 1], "covariances": [1, "1 + 1e-18"], "priors": HALVES}).map_regions
    assert regions.labels == (2, 1, 2)
    assert regions.thresholds == pytest.approx([-2e18, 0.5])


def test_a_huge_offset_changes_nothing():
    given = {"covariances": [1e-6, 2e-6, 1e-5], "priors": THIRDS, "costs": [[0, 1, 8], [2, 0, 6], [3, 1, 0]]}
    near, far = (solve(given | {"means": [f"{shift} + {m}/1000" for m in (0, 1, 3)]}) for shift in (0, 1e20))
    expected = by_scanning(
        np.array([0, 1e-3, 3e-3]), given["covariances"], np.full(3, 1 / 3), np.array(given["costs"])
    )
    assert [near.bayes_risk, far.bayes_risk] == pytest.approx([expected[1]] * 2, abs=1e-12)


def test_tiny_errors_keep_their_digits():
    solution = solve({"means": [0, 30], "covariance": 1, "priors": ["1e-20", "1 - 1e-20"]})
    cut = 15 + mpmath.log(1e-20) / 30
    expected = 1e-20 * mpmath.ncdf(-cut) + mpmath.ncdf(cut - 30)
    assert solution.p_error == pytest.approx(float(expected), rel=1e-12, abs=0)
