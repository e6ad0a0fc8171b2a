import numpy as np

from .gaussian import DENSITY_SLIPS, PRIOR_SLIPS, bayes_rule

ACTS_IN = {
    **dict.fromkeys([slip for slip in DENSITY_SLIPS if slip not in PRIOR_SLIPS], "likelihoods"),
    **dict.fromkeys(["exponent_sign", "two_pi_dropped", "joints_as_likelihoods"], "likelihoods"),
    **dict.fromkeys(["priors_ignored", "priors_swapped", "likelihoods_averaged"], "evidence"),
    **dict.fromkeys(
        [
            *("joints_as_posteriors", "likelihoods_as_posteriors", "priors_as_posteriors"),
            *("other_class_posterior", "odds_for_probability", "prior_missing_above"),
        ],
        "posteriors",
    ),
    "posterior_decides": "ml_class",
    "likelihood_decides": "map_class",
    "prior_decides": "map_class",
    "correct_for_error": "conditional_error",
}


def by_z_scores(given, pen, sign=-1):
    """Whiten, then multiply standard normal densities, with 1/√(2π) remembered as 0.3989."""
    found = []
    for mean, covariance in zip(given["means"], given["covariances"], strict=True):
        root = np.linalg.cholesky(covariance)
        z = pen(np.linalg.solve(pen(root), given["x"] - mean))
        found.append(
            pen(pen((2 * np.pi) ** (-len(z) / 2)) / pen(np.diag(root).prod())) * pen(np.exp(sign * z @ z / 2))
        )
    return pen(found)


def work(given, pen, slip=None):
    priors = given["priors"]
    likelihoods, _, by_other_routes = bayes_rule(given, pen, slip)
    if slip == "exponent_sign":
        likelihoods = by_z_scores(given, pen, sign=1)
    elif not slip and len(given["x"]) == 1 and pen.route("distances", "z scores") == "z scores":
        likelihoods = by_z_scores(given, pen)
    factor = {"two_pi_dropped": (2 * np.pi) ** (len(given["x"]) / 2), "joints_as_likelihoods": priors}
    likelihoods = pen(likelihoods * factor.get(slip, 1))

    joints = pen(likelihoods * {"priors_ignored": 1, "priors_swapped": priors[::-1]}.get(slip, pen(priors)))
    evidence = pen(likelihoods.mean() if slip == "likelihoods_averaged" else joints.sum())
    posteriors = pen(joints / evidence) if slip or pen.route(True, False) else by_other_routes
    posteriors = {
        "joints_as_posteriors": joints,
        "likelihoods_as_posteriors": likelihoods,
        "priors_as_posteriors": priors,
        "other_class_posterior": posteriors[::-1] if len(priors) == 2 else posteriors,
        "odds_for_probability": np.array(
            [joints[i] / np.delete(joints, i).sum() for i in range(len(joints))]
        ),
        "prior_missing_above": likelihoods / evidence,
    }.get(slip, posteriors)

    best = np.argmax({"likelihood_decides": likelihoods, "prior_decides": priors}.get(slip, posteriors))
    error = (
        1 - posteriors[best] if slip else pen.route(1 - posteriors[best], np.delete(posteriors, best).sum())
    )
    return {
        "likelihoods": likelihoods,
        "evidence": evidence,
        "posteriors": posteriors,
        "ml_class": 1 + int(np.argmax(posteriors if slip == "posterior_decides" else likelihoods)),
        "map_class": 1 + int(best),
        "conditional_error": posteriors[best] if slip == "correct_for_error" else error,
    }
