from itertools import combinations_with_replacement

import numpy as np

from .gaussian import PRIOR_SLIPS, log_priors
from .linear import inverted

ACTS_IN = {
    **dict.fromkeys(
        ["determinant_added", "off_diagonals_ignored", "covariances_swapped"],
        "determinants",
    ),
    **dict.fromkeys(
        [
            *PRIOR_SLIPS,
            *("covariance_not_inverted", "euclidean_distance", "off_diagonal_sign", "adjugate_not_divided"),
            *("deviation_for_variance", "variance_as_deviation", "half_dropped", "sides_reversed"),
            *("mean_term_dropped", "mean_term_not_halved", "mean_term_sign"),
            *("determinant_dropped", "determinant_not_rooted", "determinant_sign", "determinant_not_logged"),
            *("squares_cancelled", "cross_term_not_doubled"),
        ],
        "decision_function",
    ),
    "conic_test_reversed": "conic",
    "conic_from_squares": "conic",
    "nearest_mean_decides": "decision",
}


def as_read(covariances, slip):
    if slip == "covariances_swapped":
        return covariances[[1, 0, *range(2, len(covariances))]]
    if slip == "off_diagonals_ignored":
        return np.array([np.diag(np.diag(matrix)) for matrix in covariances])
    return covariances**2 if slip == "variance_as_deviation" and covariances.shape[1] == 1 else covariances


def coefficients(matrix, weights, constant, slip):
    """Of -x'Mx/2 + w'x + c."""
    cross = 0.5 if slip == "cross_term_not_doubled" else 1
    pairs = combinations_with_replacement(range(len(matrix)), 2)
    squares = [-matrix[i, j] * (0.5 if i == j else cross) * (slip != "squares_cancelled") for i, j in pairs]
    return np.array([*squares, *weights, constant])


def conic(function, slip):
    a, b, c = function[:3]
    test = {"conic_test_reversed": 4 * a * c - b * b, "conic_from_squares": -a * c}.get(
        slip, b * b - 4 * a * c
    )
    return "parabola" if abs(test) < 1e-10 else "ellipse" if test < 0 else "hyperbola"


def work(given, pen, slip=None):
    means, covariances, x = given["means"], as_read(given["covariances"], slip), given["x"]
    determinants = pen(np.linalg.det(covariances))
    inverses = np.array([inverted(matrix, pen, slip) for matrix in covariances])
    if slip == "determinant_added" and len(x) == 2:
        added = np.array([a * d + b * c for (a, b), (c, d) in covariances])
        inverses, determinants = (
            pen(np.linalg.inv(covariances) * (determinants / added)[:, None, None]),
            added,
        )
    used = inverses * (2 if slip == "half_dropped" else 1)

    log = np.log10 if slip == "log_base_ten" else np.log
    share = {"determinant_dropped": 0, "determinant_not_rooted": -1, "determinant_sign": 0.5}.get(slip, -0.5)
    scales = -determinants / 2 if slip == "determinant_not_logged" else pen(share * pen(log(determinants)))
    logs = pen(scales + log_priors(given["priors"], pen, slip))
    half = {"mean_term_dropped": 0, "mean_term_not_halved": -1, "mean_term_sign": 0.5}.get(slip, -0.5)
    weights = pen([matrix @ mean for matrix, mean in zip(used, means, strict=True)])
    constants = pen(half * (weights * means).sum(axis=1))
    each = [
        pen(coefficients(*terms, slip)) for terms in zip(used, weights, pen(constants + logs), strict=True)
    ]

    route = pen.route("class by class", "differences", "one logarithm")
    if route == "class by class":
        function = pen(each[0] - each[1])
    else:
        irrational = pen(logs[0] - logs[1])
        if route == "one logarithm" and not slip:
            odds = pen(
                given["priors"][0] / given["priors"][1] * pen(np.sqrt(determinants[1] / determinants[0]))
            )
            irrational = pen(np.log(odds))
        constant = pen(constants[0] - constants[1]) + irrational
        function = pen(coefficients(pen(used[0] - used[1]), weights[0] - weights[1], constant, slip))
    if slip == "sides_reversed":
        function = -function

    powers = np.array([*(u * v for u, v in combinations_with_replacement(x, 2)), *x, 1])
    if slip or pen.route("distances", "polynomials") == "distances":
        distances = pen([(x - mean) @ matrix @ (x - mean) for matrix, mean in zip(used, means, strict=True)])
        discriminants = pen(pen(-distances / 2) + logs)
    else:
        discriminants = pen([pen(terms * powers).sum() for terms in each])
    decision = 1 + int(np.argmax(discriminants))
    if len(means) == 2 and (slip or pen.route(True, False)):
        decision = 1 if pen(function * powers).sum() > 0 else 2
    if slip == "nearest_mean_decides":
        decision = 1 + int(np.linalg.norm(x - means, axis=1).argmin())
    return {
        "determinants": determinants,
        "decision_function": function,
        "conic": conic(function, slip),
        "discriminants": discriminants,
        "decision": decision,
    }
