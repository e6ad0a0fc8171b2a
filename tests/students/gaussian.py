"""Working that several families' students share."""

import math
from itertools import combinations, pairwise

import numpy as np

PRIOR_SLIPS = ("priors_ignored", "priors_swapped", "log_base_ten", "priors_not_logged")
DENSITY_SLIPS = (
    *PRIOR_SLIPS,
    *("covariance_not_inverted", "euclidean_distance", "variance_as_deviation", "deviation_for_variance"),
    *("half_dropped", "determinant_dropped", "determinant_not_rooted"),
)
POSTERIOR_SLIPS = (
    *DENSITY_SLIPS,
    "joints_as_posteriors",
    "likelihoods_as_posteriors",
    "priors_as_posteriors",
)
THRESHOLD_SLIPS = (
    *PRIOR_SLIPS,
    *("deviation_for_variance", "euclidean_distance", "half_dropped", "variance_as_deviation"),
    *("determinant_dropped", "hidden_crossing_kept"),
)


def log_priors(priors, pen, slip):
    return pen(
        {
            "priors_ignored": 0 * priors,
            "priors_swapped": np.log(priors[::-1]),
            "log_base_ten": np.log10(priors),
            "priors_not_logged": priors,
            "prior_term_sign": np.log(1 / priors),
        }.get(slip, np.log(priors))
    )


def bayes_rule(given, pen, slip):
    """Likelihoods, joints and posteriors at the query point."""
    x, priors, size = given["x"], given["priors"], len(given["x"])
    distances, scales = [], []
    for mean, covariance in zip(given["means"], given["covariances"], strict=True):
        if slip == "variance_as_deviation" and size == 1:
            covariance = covariance**2
        inverse = {
            "covariance_not_inverted": covariance,
            "euclidean_distance": np.eye(size),
            "deviation_for_variance": covariance**-0.5 if size == 1 else np.linalg.inv(covariance),
        }.get(slip, np.linalg.inv(covariance))
        distances.append(pen((x - mean) @ pen(inverse) @ (x - mean)) * (2 if slip == "half_dropped" else 1))
        power = {"determinant_dropped": 0, "determinant_not_rooted": 1}.get(slip, 0.5)
        scales.append(pen(np.linalg.det(covariance) ** power))
    distances, scales = np.array(distances), np.array(scales)
    likelihoods = pen(pen(np.exp(-distances / 2)) / pen(scales * (2 * np.pi) ** (size / 2)))
    joints = pen(likelihoods * priors)
    if slip in PRIOR_SLIPS or pen.route("densities", "discriminants") == "discriminants":
        weights = pen(np.exp(pen(-distances / 2 - pen(np.log(scales)) + log_priors(priors, pen, slip))))
    else:
        weights = joints
    posteriors = pen(weights / pen(weights.sum()))
    if not slip and pen.route("all", "all", "last by subtraction") != "all":
        posteriors[-1] = 1 - posteriors[:-1].sum()
    wrong = {
        "joints_as_posteriors": joints,
        "likelihoods_as_posteriors": likelihoods,
        "priors_as_posteriors": priors,
    }
    return likelihoods, joints, wrong.get(slip, posteriors)


def on_a_line(given, pen, slip, bonus=0):
    """Thresholds, and the class (from 0) on each interval. `bonus` is added to the discriminants."""
    means, variances = given["means"][:, 0], given["covariances"][:, 0, 0]
    if slip == "variance_as_deviation":
        variances = variances**2
    used = {
        "deviation_for_variance": np.sqrt(variances),
        "euclidean_distance": np.ones_like(variances),
        "half_dropped": variances / 2,
    }.get(slip, variances)
    logs = log_priors(given["priors"], pen, slip) + bonus
    if slip != "determinant_dropped" and len(set(variances)) > 1:
        logs = logs - pen(np.log(variances) / 2)

    by_midpoint, crossings = pen.route(True, False), []
    for i, j in combinations(range(len(means)), 2):
        a = pen((1 / used[j] - 1 / used[i]) / 2)
        b = pen(pen(means[i] / used[i]) - pen(means[j] / used[j]))
        c = pen(pen(logs[i] - means[i] ** 2 / used[i] / 2) - pen(logs[j] - means[j] ** 2 / used[j] / 2))
        if not a and by_midpoint:
            crossings.append(
                (means[i] + means[j]) / 2 + pen(used[i] * pen(logs[i] - logs[j]) / (means[j] - means[i]))
            )
        elif not a:
            crossings.append(-c / b)
        elif b * b > 4 * a * c:
            crossings += [(-b + sign * math.sqrt(b * b - 4 * a * c)) / (2 * a) for sign in (1, -1)]
    crossings = sorted(pen(crossings)) if crossings else []
    edges = [crossings[0] - 2, *crossings, crossings[-1] + 2] if crossings else [-1, 1]
    owners = [
        int(np.argmax(logs - ((left + right) / 2 - means) ** 2 / used / 2)) for left, right in pairwise(edges)
    ]
    if slip == "hidden_crossing_kept":
        return crossings, owners
    changes = [index for index, (left, right) in enumerate(pairwise(owners)) if left != right]
    return [crossings[index] for index in changes], [owners[0], *(owners[index + 1] for index in changes)]


def confusion(given, cuts, owners, pen, slip):
    """P(decide i | class j)."""
    means, variances = given["means"][:, 0], given["covariances"][:, 0, 0]
    divisors = variances if slip in ("z_over_variance", "variance_as_deviation") else pen(np.sqrt(variances))
    rates = np.zeros((len(means), len(means)))
    for truth, (mean, divisor) in enumerate(zip(means, divisors, strict=True)):
        below = [0, *(pen.phi(pen((cut - mean) / divisor)) for cut in cuts), 1]
        for owner, (left, right) in zip(owners, pairwise(below), strict=True):
            rates[owner, truth] += right - left
    return rates
