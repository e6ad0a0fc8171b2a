import numpy as np

from .gaussian import THRESHOLD_SLIPS, confusion, on_a_line

ACTS_IN = {
    **dict.fromkeys([*THRESHOLD_SLIPS, "prior_term_sign"], "thresholds"),
    **dict.fromkeys(
        ["z_over_variance", "error_for_correct", "classes_averaged", "class_errors_added"],
        "p_correct",
    ),
    **dict.fromkeys(["lower_tail_missed", "upper_tail_missed", "weights_swapped"], "p_correct"),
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
    if slip in ("lower_tail_missed", "upper_tail_missed") and len(priors) == 3:
        kept = rates[2 if slip == "lower_tail_missed" else 0, 1]
        rates[:, 1] = [0, 1 - kept, kept] if slip == "lower_tail_missed" else [kept, 1 - kept, 0]
    priors = {"weights_swapped": priors[::-1], "classes_averaged": 0 * priors + 1 / len(priors)}.get(
        slip, priors
    )
    hits = np.diag(rates)
    p_correct = pen(hits * priors).sum()
    answers = {
        "thresholds": cuts,
        "p_correct": {
            "error_for_correct": 1 - p_correct,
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
