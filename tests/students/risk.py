import numpy as np

from .gaussian import POSTERIOR_SLIPS, bayes_rule

ACTS_IN = {
    **dict.fromkeys(POSTERIOR_SLIPS, "posteriors"),
    "likelihood_decides": "map_class",
    **dict.fromkeys(
        [
            *("costs_transposed", "diagonal_costs_ignored", "row_times_own_posterior"),
            *("risks_from_likelihoods", "risks_from_joints", "risks_from_priors"),
        ],
        "risks",
    ),
    "costs_ignored": "decision",
    "largest_risk_chosen": "decision",
}


def work(given, pen, slip=None):
    likelihoods, joints, posteriors = bayes_rule(given, pen, slip)
    costs = given["costs"]
    costs = {"costs_transposed": costs.T, "diagonal_costs_ignored": costs - np.diag(np.diag(costs))}.get(
        slip, costs
    )
    weights = {
        "risks_from_likelihoods": likelihoods,
        "risks_from_joints": joints,
        "risks_from_priors": given["priors"],
    }.get(slip, posteriors)
    risks = list(
        costs.sum(axis=1) * weights if slip == "row_times_own_posterior" else pen(costs * weights).sum(axis=1)
    )
    if "reject_cost" in given:
        risks.append(given["reject_cost"] * weights.sum() if slip else given["reject_cost"])
    action = {"costs_ignored": np.argmax(posteriors), "largest_risk_chosen": np.argmax(risks)}.get(
        slip, np.argmin(risks)
    )
    return {
        "posteriors": posteriors,
        "map_class": 1 + int(np.argmax(likelihoods if slip == "likelihood_decides" else posteriors)),
        "risks": risks,
        "decision": "reject" if action == len(costs) else 1 + int(action),
    }
