import numpy as np

from .linear import inverted
from .quadratic import as_read

ACTS_IN = {
    **dict.fromkeys(
        [
            *("mean_factor_dropped", "half_dropped", "distance_not_squared", "covariances_not_averaged"),
            *("determinant_term_dropped", "determinant_not_rooted", "determinant_term_not_halved"),
            *("log_base_ten", "inverses_averaged", "covariance_not_inverted", "euclidean_distance"),
            *("off_diagonals_ignored", "off_diagonal_sign", "adjugate_not_divided", "deviation_for_variance"),
        ],
        "bhattacharyya_distance",
    ),
    **dict.fromkeys(["priors_ignored", "priors_not_rooted", "distance_as_bound"], "bhattacharyya_bound"),
    "covariances_swapped": "chernoff_distance",
    "priors_swapped": "chernoff_bound",
    "larger_bound_chosen": "tighter_bound",
}


def distance(given, s, pen, slip):
    first, second = as_read(given["covariances"], slip)
    gap = given["means"][0] - given["means"][1]
    mixed = pen(
        first + second if slip == "covariances_not_averaged" and s == 0.5 else first + s * (second - first)
    )
    det, det_1, det_2 = pen(np.linalg.det([mixed, first, second]))
    if slip == "inverses_averaged":
        squared = gap @ pen((1 - s) * np.linalg.inv(first) + s * np.linalg.inv(second)) @ gap
    elif slip or pen.route("inverse", "adjugate") == "inverse":
        squared = pen(inverted(mixed, pen, slip) @ gap) @ gap
    else:
        squared = pen(gap @ pen(np.linalg.inv(mixed) * np.linalg.det(mixed)) @ gap) / det
    squared = pen(np.sqrt(squared) if slip == "distance_not_squared" else squared)
    factor = {"mean_factor_dropped": 0.5, "half_dropped": s * (1 - s)}.get(slip, s * (1 - s) / 2)

    log = np.log10 if slip == "log_base_ten" else np.log
    u, v = (1, 1) if slip == "determinant_not_rooted" else (1 - s, s)
    route = pen.route("powers", "one root", "logarithms")
    if route == "logarithms":
        logarithm = pen(log(det)) - pen(u * pen(log(det_1))) - pen(v * pen(log(det_2)))
    else:
        below = pen(det_1**u) * pen(det_2**v) if route == "powers" else det_1**u * det_2**v
        logarithm = log(pen(det / pen(below)))
    if (first == second).all() and not slip:
        logarithm = 0
    share = {"determinant_term_dropped": 0, "determinant_term_not_halved": 1}.get(slip, 0.5)
    return pen(pen(pen(factor) * squared) + pen(share * pen(logarithm)))


def bound(priors, s, k, pen, slip):
    powers = {"priors_ignored": (0, 0), "priors_not_rooted": (1, 1), "priors_swapped": (1 - s, s)}
    powers = np.array(powers.get(slip, (s, 1 - s)))
    if pen.route("factors", "logarithms") == "factors":
        return pen(pen(pen(priors**powers).prod()) * pen(np.exp(-k)))
    return pen(np.exp(pen(pen(powers * pen(np.log(priors))).sum() - k)))


def work(given, pen, slip=None):
    answers = {}
    for name, s in (("bhattacharyya", 0.5), ("chernoff", given["s"])):
        answers[f"{name}_distance"] = k = distance(given, s, pen, slip)
        answers[f"{name}_bound"] = bound(given["priors"], s, k, pen, slip)
    if slip == "distance_as_bound":
        answers["bhattacharyya_bound"] = answers["bhattacharyya_distance"]
    smaller = answers["chernoff_bound"] < answers["bhattacharyya_bound"]
    picked = "Chernoff" if smaller != (slip == "larger_bound_chosen") else "Bhattacharyya"
    return answers | {"tighter_bound": picked}
