from itertools import combinations, pairwise

import numpy as np

from .equations import solutions
from .gaussian import PRIOR_SLIPS, log_priors

ROOT_SLIPS = ("root_sign", "root_not_halved")
ACTS_IN = {
    **dict.fromkeys(
        [
            *PRIOR_SLIPS,
            *("deviation_for_variance", "euclidean_distance", "half_dropped", "variance_as_deviation"),
            *("determinant_dropped", "determinant_sign", "determinant_not_rooted"),
            *("mean_term_dropped", "sides_reversed"),
        ],
        "decision_function",
    ),
    **dict.fromkeys(
        [*ROOT_SLIPS, "hidden_crossing_kept", "outer_root_lost", "midpoint_threshold"], "thresholds"
    ),
    **dict.fromkeys(["labels_exchanged", "one_interval_each"], "labels"),
    "nearest_mean_decides": "decision",
}


def discriminants(given, pen, slip):
    """A row (a, b, c) a class."""
    means, variances = given["means"][:, 0], given["covariances"][:, 0, 0]
    if slip == "variance_as_deviation":
        variances = variances**2
    used = {
        "deviation_for_variance": np.sqrt(variances),
        "euclidean_distance": np.ones_like(variances),
        "half_dropped": variances / 2,
    }.get(slip, variances)
    weight = {"determinant_dropped": 0, "determinant_sign": 0.5, "determinant_not_rooted": -1}.get(slip, -0.5)
    squares = pen(means**2 / used / 2) * (slip != "mean_term_dropped")
    constants = pen(-squares + pen(weight * np.log(variances)) + log_priors(given["priors"], pen, slip))
    return np.array([pen(-0.5 / used), pen(means / used), constants]).T


def work(given, pen, slip=None):
    means, variances, (x,) = given["means"][:, 0], given["covariances"][:, 0, 0], given["x"]
    rows = discriminants(given, pen, slip)
    differences = {(i, j): pen(rows[i] - rows[j]) for i, j in combinations(range(len(rows)), 2)}

    def leader(at):
        return 1 + int(np.argmax(rows @ [at * at, at, 1]))

    # Each crossing with what is written for it.
    crossings = []
    for f in differences.values():
        found = solutions(*f, pen)
        written = solutions(*f, pen, slip) if slip in ROOT_SLIPS else found
        crossings += zip(found, written[::-1] if slip == "root_sign" else written, strict=True)
    crossings.sort()
    edges = [crossings[0][0] - 2, *(at for at, _ in crossings), crossings[-1][0] + 2] if crossings else [0, 0]
    leaders = [leader((left + right) / 2) for left, right in pairwise(edges)]
    changes = [index for index, (left, right) in enumerate(pairwise(leaders)) if left != right]
    thresholds = [crossings[index][1] for index in changes]
    labels = [leaders[0], *(leaders[index + 1] for index in changes)]

    if slip == "hidden_crossing_kept":
        thresholds = [at for at, _ in crossings]
    elif slip == "outer_root_lost" and len(set(variances)) > 1:
        thresholds.remove(max(thresholds, key=lambda at: abs(at - (means.min() + means.max()) / 2)))
    elif slip == "midpoint_threshold":
        thresholds = [(left + right) / 2 for left, right in pairwise(sorted(means))]
    elif slip == "labels_exchanged" and len(rows) == 2:
        labels = [3 - label for label in labels]
    elif slip == "one_interval_each":
        labels = [1 + int(index) for index in np.argsort(means)]
    by_interval = labels[min(sum(at < x for at in thresholds), len(labels) - 1)]
    decision = pen.route(by_interval, leader(x))
    if slip == "sides_reversed":
        differences[0, 1] = -differences[0, 1]
    return {
        "decision_function": differences[0, 1],
        "thresholds": sorted(thresholds),
        "labels": labels,
        "decision": 1 + int(np.argmin(abs(means - x))) if slip == "nearest_mean_decides" else decision,
    }
