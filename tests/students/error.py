import numpy as np

from .gaussian import THRESHOLD_SLIPS, confusion, on_a_line

ACTS_IN = {
    **dict.fromkeys(THRESHOLD_SLIPS, "thresholds"),
    **dict.fromkeys(
        ["z_over_variance", "one_tail_missed", "error_for_correct", "classes_averaged", "class_errors_added"],
        "p_correct",
    ),
    **dict.fromkeys(["costs_transposed", "costs_left_out", "class_risks_added"], "overall_risk"),
    **dict.fromkeys(["map_regions_for_risk", "cost_ratio_inverted"], "bayes_risk"),
}


def expected_cost(rates, costs, priors, pen, slip):
    if slip == "costs_left_out":
        costs = 1 - np.eye(len(costs))
    if slip == "class_risks_added":
        return (costs * rates).sum()
    return (
        pen(costs * rates * priors).sum()
        if pen.route(True, False)
        else pen((costs * rates).sum(axis=0)) @ priors
    )


def work(given, pen, slip=None):
    priors, costs = given["priors"], given["costs"].T if slip == "costs_transposed" else given["costs"]
    cuts, owners = on_a_line(given, pen, slip)
    rates = confusion(given, cuts, owners, pen, slip)
    hits = np.diag(rates).copy()
    if slip == "one_tail_missed" and len(hits) == 3:
        hits[1] += rates[0, 1]
    p_correct = pen(hits * priors).sum()
    answers = {
        "thresholds": cuts,
        "p_correct": {
            "error_for_correct": 1 - p_correct,
            "classes_averaged": hits.mean(),
            "class_errors_added": 1 - (1 - hits).sum(),
        }.get(slip, p_correct),
        "overall_risk": expected_cost(rates, costs, priors, pen, slip),
    }
    if len(priors) == 2:
        stakes = pen(np.log([costs[1, 0] - costs[0, 0], costs[0, 1] - costs[1, 1]]))
        bonus = {"map_regions_for_risk": 0, "cost_ratio_inverted": stakes[::-1]}.get(slip, stakes)
        rates = confusion(given, *on_a_line(given, pen, slip, bonus), pen, slip)
        answers["bayes_risk"] = expected_cost(rates, costs, priors, pen, slip)
    return answers
