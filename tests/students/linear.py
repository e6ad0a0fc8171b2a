import numpy as np

from .gaussian import PRIOR_SLIPS, log_priors

ACTS_IN = {
    **dict.fromkeys(
        [
            *("covariance_not_inverted", "euclidean_distance", "off_diagonals_ignored", "off_diagonal_sign"),
            *("adjugate_not_divided", "deviation_for_variance"),
        ],
        "inverse_covariance",
    ),
    **dict.fromkeys(
        [
            *PRIOR_SLIPS,
            *(
                "half_dropped",
                "mean_term_dropped",
                "mean_term_not_halved",
                "mean_term_sign",
                "sides_reversed",
            ),
        ],
        "decision_function",
    ),
    **dict.fromkeys(
        [
            "other_class_posterior",
            "odds_for_probability",
            "joints_as_posteriors",
            "likelihoods_as_posteriors",
        ],
        "posterior",
    ),
    "nearest_mean_decides": "decision",
}


def inverted(covariance, pen, slip):
    size, variances = len(covariance), np.diag(covariance)
    right = np.round(np.linalg.inv(covariance), 13)
    is_diagonal = np.count_nonzero(covariance) == size
    return pen(
        {
            "covariance_not_inverted": covariance,
            "euclidean_distance": np.eye(size),
            "off_diagonals_ignored": np.diag(1 / variances),
            "off_diagonal_sign": 2 * np.diag(np.diag(right)) - right,
            "adjugate_not_divided": right * np.linalg.det(covariance) if size > 1 else right,
            "deviation_for_variance": np.diag(variances**-0.5) if is_diagonal else right,
        }.get(slip, right)
    )


def work(given, pen, slip=None):
    (first, second), covariance, x, priors = (
        given["means"],
        given["covariances"][0],
        given["x"],
        given["priors"],
    )
    inverse = inverted(covariance, pen, slip)
    used = inverse * (2 if slip == "half_dropped" else 1)
    logs = log_priors(priors, pen, slip)
    half = {"mean_term_dropped": 0, "mean_term_not_halved": -1, "mean_term_sign": 0.5}.get(slip, -0.5)

    route = pen.route("class by class", "differences", "midpoint")
    if route == "class by class":
        weights = [pen(used @ mean) for mean in (first, second)]
        biases = [
            pen(pen(half * w @ m) + log) for w, m, log in zip(weights, (first, second), logs, strict=True)
        ]
        w, b = pen(weights[0] - weights[1]), pen(biases[0] - biases[1])
    else:
        w = pen(used @ (first - second))
        squares = pen(first @ used @ first) - pen(second @ used @ second)
        b = pen(
            pen(half * (w @ (first + second) if route == "midpoint" else squares)) + pen(logs[0] - logs[1])
        )
    if slip == "sides_reversed":
        w, b = -w, -b

    distances = pen([(x - mean) @ inverse @ (x - mean) for mean in (first, second)])
    scale = pen(np.sqrt((2 * np.pi) ** len(x) * np.linalg.det(covariance)))
    with np.errstate(over="ignore"):
        likelihoods = pen(pen(np.exp(-distances / 2)) / scale)
        joints = pen(likelihoods * priors)
        route = "function" if slip else pen.route("function", "distances", "densities")
        scores = pen(-distances / 2 + logs)
        score = pen(pen(w * x).sum() + b) if route == "function" else pen(scores[0] - scores[1])
        posterior = (
            joints[0] / pen(joints.sum()) if route == "densities" else 1 / pen(1 + pen(np.exp(-score)))
        )
        posterior = {
            "other_class_posterior": 1 - posterior,
            "odds_for_probability": np.exp(score),
            "joints_as_posteriors": joints[0],
            "likelihoods_as_posteriors": likelihoods[0],
        }.get(slip, posterior)
    nearest = 1 if np.linalg.norm(x - first) < np.linalg.norm(x - second) else 2
    return {
        "inverse_covariance": inverse,
        "decision_function": [*w, b],
        "posterior": posterior,
        "decision": nearest if slip == "nearest_mean_decides" else 1 if posterior > 0.5 else 2,
    }
