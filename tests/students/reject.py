from itertools import pairwise

import numpy as np

from .equations import solutions
from .gaussian import POSTERIOR_SLIPS, bayes_rule, log_priors

ACTS_IN = {
    **dict.fromkeys([slip for slip in POSTERIOR_SLIPS if slip != "log_base_ten"], "posteriors"),
    **dict.fromkeys(
        ["cost_ratio_as_cut", "error_cost_ignored", "reject_cost_weighted", "reject_cost_for_each_class"],
        "posterior_cut",
    ),
    **dict.fromkeys(["never_rejects", "rejects_when_sure"], "decision"),
    **dict.fromkeys(["cut_for_odds", "odds_not_logged", "log_base_ten"], "reject_interval"),
    **dict.fromkeys(["z_over_variance", "classes_averaged", "class_errors_added"], "reject_rate"),
    **dict.fromkeys(["rejects_counted_as_errors", "error_among_decided"], "error_rate"),
    **dict.fromkeys(["own_posterior_in_risk", "risks_from_joints", "risks_from_likelihoods"], "risks"),
}


def regions(given, cut, pen, slip):
    """The ends, and the action on each interval: a class from 0, or 2 to reject."""
    means, variances = given["means"][:, 0], given["covariances"][:, 0, 0]
    variances = variances**2 if slip == "variance_as_deviation" else variances
    first, second = {
        "covariance_not_inverted": variances,
        "euclidean_distance": (1, 1),
        "deviation_for_variance": variances**-0.5,
        "half_dropped": 2 / variances,
    }.get(slip, 1 / variances)
    log = np.log10 if slip == "log_base_ten" else np.log
    weight = {"determinant_dropped": 0, "determinant_not_rooted": 1}.get(slip, 0.5)
    priors = log_priors(given["priors"], pen, slip)
    logs = pen(priors[0] - priors[1]) + pen(weight * log(variances[1] / variances[0]))
    a, b = pen((second - first) / 2), pen(first * means[0] - second * means[1])
    c = pen(pen((second * means[1] ** 2 - first * means[0] ** 2) / 2) + logs)
    odds = pen(cut / (1 - cut)) if 0 < cut < 1 else 1
    margin = abs({"cut_for_odds": pen(log(abs(cut) or 1)), "odds_not_logged": odds}.get(slip, pen(log(odds))))
    if not a and pen.route("solve", "centre and half-width") != "solve":
        centre, half = pen(means.mean() - pen(logs / b)), pen(margin / abs(b))
        ends = [pen(centre - half), pen(centre + half)]
    else:
        ends = sorted(end for level in (margin, -margin) for end in solutions(a, b, pen(c - level), pen))
    edges = [ends[0] - 2, *ends, ends[-1] + 2] if ends else [0, 0]
    scores = [np.polyval([a, b, c], (left + right) / 2) for left, right in pairwise(edges)]
    return ends, [0 if score > margin else 1 if score < -margin else 2 for score in scores]


def rates(given, ends, actions, pen, slip):
    """Of rejections and of errors."""
    means, variances = given["means"][:, 0], given["covariances"][:, 0, 0]
    divisors = variances if slip in ("z_over_variance", "variance_as_deviation") else pen(np.sqrt(variances))
    weights = {"classes_averaged": (0.5, 0.5), "class_errors_added": (1, 1)}.get(slip, pen(given["priors"]))
    rejected = wrong = 0
    for truth, (mean, divisor, weight) in enumerate(zip(means, divisors, weights, strict=True)):
        masses = np.diff([0, *(pen.phi(pen((end - mean) / divisor)) for end in ends), 1])
        rejected += pen(weight * masses[np.equal(actions, 2)].sum())
        wrong += pen(weight * masses[np.equal(actions, 1 - truth)].sum())
    if slip == "rejects_counted_as_errors":
        return rejected, wrong + rejected
    return rejected, wrong / (1 - rejected) if slip == "error_among_decided" else wrong


def work(given, pen, slip=None):
    likelihoods, joints, posteriors = bayes_rule(given, pen, None if slip == "log_base_ten" else slip)
    error_cost, reject_cost, classes = given["costs"][0, 1], given["reject_cost"], len(posteriors)
    cut = pen(
        {
            "cost_ratio_as_cut": reject_cost / error_cost,
            "error_cost_ignored": 1 - reject_cost,
            "reject_cost_weighted": error_cost / (error_cost + reject_cost),
            "reject_cost_for_each_class": (error_cost - classes * reject_cost) / error_cost,
        }.get(slip, 1 - pen(reject_cost / error_cost))
    )
    weights = {"risks_from_joints": joints, "risks_from_likelihoods": likelihoods}.get(slip)
    if weights is not None:
        risks = given["costs"] @ weights
    elif slip:
        risks = error_cost * (posteriors if slip == "own_posterior_in_risk" else 1 - posteriors)
    else:
        risks = pen.route(given["costs"] @ posteriors, error_cost * (1 - posteriors))
    is_doubtful = posteriors.max() < cut if slip or pen.route(True, False) else reject_cost < risks.min()
    rejects = {"never_rejects": False, "rejects_when_sure": not is_doubtful}.get(slip, is_doubtful)
    answers = {
        "posteriors": posteriors,
        "posterior_cut": cut,
        "decision": "reject" if rejects else str(1 + np.argmax(posteriors)),
        "risks": [*risks, reject_cost],
    }
    if classes == 2:
        ends, actions = regions(given, cut, pen, slip)
        answers["reject_interval"] = ends
        answers["reject_rate"], answers["error_rate"] = rates(given, ends, actions, pen, slip)
    return answers
