import numpy as np

from .gaussian import POSTERIOR_SLIPS, log_priors
from .linear import inverted
from .quadratic import as_read

ESTIMATE_SLIPS = (
    *("other_divisor", "scatter_not_divided", "samples_not_centred", "centred_on_grand_mean"),
    *("pooled_without_weights", "pooled_as_one_sample", "deviation_as_variance", "covariances_pooled"),
)
CLASSIFYING_SLIPS = (
    *POSTERIOR_SLIPS,
    *("off_diagonals_ignored", "off_diagonal_sign", "adjugate_not_divided", "covariances_not_pooled"),
)
DECIDING_SLIPS = dict.fromkeys(["likelihood_decides", "nearest_mean_decides"], "decision")


def acts_in(estimate, posterior):
    """The parts' names depend on the difficulty and on the number of classes."""
    slips = dict.fromkeys(ESTIMATE_SLIPS, estimate) | dict.fromkeys(CLASSIFYING_SLIPS, posterior)
    return slips | DECIDING_SLIPS | {"other_class_posterior": "posterior"}


# What the default statement says. The givens do not show it, so a sweep of another shape replaces these.
ACTS_IN = acts_in("pooled_covariance", "posterior")
POOLED = True


def estimated(groups, unbiased, pen, slip):
    """Each class's own covariance, and the one that the problem asks for."""
    lost = 1 - unbiased if slip == "other_divisor" else unbiased
    counts, scatters = np.array([len(group) for group in groups]), []
    for group in groups:
        grand = np.concatenate(groups).mean(axis=0)
        centre = {"samples_not_centred": 0, "centred_on_grand_mean": grand}.get(slip, group.mean(axis=0))
        scatters.append(pen(sum(np.outer(point, point) for point in group - centre)))
    own = pen(np.array(scatters) / (counts - lost)[:, None, None])
    divisor = counts.sum() - (1 if slip == "pooled_as_one_sample" else lost * len(groups))
    if slip == "scatter_not_divided":
        asked = np.array([sum(scatters)] * len(groups) if POOLED else scatters)
    elif slip == "pooled_without_weights" and POOLED:
        asked = pen([own.mean(axis=0)] * len(groups))
    elif POOLED or slip == "covariances_pooled":
        weighted = sum(pen(matrix * weight) for matrix, weight in zip(own, counts - lost, strict=True))
        asked = pen([(sum(scatters) if slip else pen.route(sum(scatters), weighted)) / divisor] * len(groups))
    else:
        asked = own
    if slip == "deviation_as_variance":
        asked = pen([matrix + np.diag(np.sqrt(np.diag(matrix)) - np.diag(matrix)) for matrix in asked])
    return own, asked


def classified(x, means, covariances, priors, pen, slip):
    """Likelihoods and posteriors."""
    covariances = as_read(covariances, slip)
    determinants = pen(np.linalg.det(covariances))
    if determinants.min() <= 0:  # An earlier slip left no Gaussian to go on with.
        return priors, priors
    inverses = np.array([inverted(matrix, pen, slip) for matrix in covariances])
    if len(x) == 2 and not slip and pen.route("calculator", "by hand") == "by hand":
        determinants = pen([pen(a * d) - pen(b * c) for (a, b), (c, d) in covariances])
        inverses = pen(
            np.array([[[d, -b], [-c, a]] for (a, b), (c, d) in covariances]) / determinants[:, None, None]
        )
    inverses = inverses * (2 if slip == "half_dropped" else 1)
    power = {"determinant_dropped": 0, "determinant_not_rooted": 1}.get(slip, 0.5)
    distances = pen(
        [pen(matrix @ (x - mean)) @ (x - mean) for matrix, mean in zip(inverses, means, strict=True)]
    )
    likelihoods = pen(pen(np.exp(-distances / 2)) / pen(determinants**power * (2 * np.pi) ** (len(x) / 2)))
    logs = log_priors(priors, pen, slip) - pen(power * np.log(determinants))

    route = "discriminants" if slip else pen.route("densities", "discriminants", "multiplied out")
    if route == "densities":
        weights = pen(likelihoods * priors)
    elif route == "discriminants":
        weights = pen(np.exp(pen(-distances / 2 + logs)))
    else:
        slopes = pen([matrix @ mean for matrix, mean in zip(inverses, means, strict=True)])
        biases = pen(pen(-(slopes * means).sum(axis=1) / 2) + logs)
        squares = pen((inverses - inverses[0]) @ x @ x / 2)
        weights = pen(np.exp(pen(pen((slopes - slopes[0]) @ x) + pen(biases - biases[0]) - squares)))
    wrong = {
        "joints_as_posteriors": likelihoods * priors,
        "likelihoods_as_posteriors": likelihoods,
        "priors_as_posteriors": priors,
    }
    return likelihoods, wrong.get(slip, pen(weights / pen(weights.sum())))


def work(given, pen, slip=None):
    table, x = given["samples"], given["x"]
    groups = [table[table[:, -1] == number, :-1] for number in np.unique(table[:, -1])]
    means = pen([group.mean(axis=0) for group in groups])
    priors = pen([len(group) / len(table) for group in groups])
    own, asked = estimated(groups, given["unbiased"], pen, slip)
    with np.errstate(all="ignore"):
        used = own if slip == "covariances_not_pooled" else asked
        likelihoods, posteriors = classified(x, means, used, priors, pen, slip)
    scores = {"likelihood_decides": likelihoods, "nearest_mean_decides": -np.linalg.norm(x - means, axis=1)}
    return {
        **{f"mean_{number}": mean for number, mean in enumerate(means, 1)},
        **{f"covariance_{number}": matrix for number, matrix in enumerate(asked, 1)},
        "pooled_covariance": asked[0],
        "posterior": posteriors[1 if slip == "other_class_posterior" else 0],
        "posteriors": posteriors,
        "decision": 1 + int(np.argmax(scores.get(slip, posteriors))),
    }
