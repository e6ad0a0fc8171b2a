import math

import numpy as np

ACTS_IN = {
    **dict.fromkeys(
        [
            *("variance_as_deviation", "alpha_halved", "wrong_tail", "alpha_as_z"),
            *("alpha_for_misses", "mean_left_out", "deviation_left_out", "midpoint_threshold"),
        ],
        "threshold",
    ),
    **dict.fromkeys(["miss_for_power", "power_under_first_class", "z_over_variance"], "power"),
    **dict.fromkeys(["ratio_inverted", "log_for_ratio"], "likelihood_ratio"),
    **dict.fromkeys(
        ["errors_equalised", "equal_priors_for_minimax", "costs_transposed"], "minimax_threshold"
    ),
    "class_risks_added": "minimax_risk",
    "other_class_prior": "least_favourable_prior",
}


def search(rising, pen, either_neighbour):
    """The z at which a rising function is 0: to the table's two decimals, or by calculator."""
    low, high = -1000, 1000
    while high - low > (1 if pen.reads_table else 10.0 ** (2 - pen.digits)):
        middle = (low + high) // 2 if pen.reads_table else (low + high) / 2
        low, high = (middle, high) if rising(middle / 100) < 0 else (low, middle)
    below, above = rising(low / 100), rising(high / 100)
    route = pen.route("closest", "interpolated", "either" if either_neighbour else "closest")
    if route == "interpolated":
        return pen((low + (high - low) * below / (below - above)) / 100)
    if route == "either" or math.isclose(-below, above):
        return pen.route(low, high) / 100
    return (low if -below < above else high) / 100


def log_ratio(cut, first, second, variance, pen):
    route = pen.route("linear", "squares", "densities")
    if route == "linear":
        return pen(pen((second - first) / variance) * pen(cut - (first + second) / 2))
    exponents = pen([-pen((cut - mean) ** 2) / (2 * variance) for mean in (first, second)])
    if route == "squares" or exponents.min() < -500:
        return pen(exponents[1] - exponents[0])
    densities = pen(np.exp(exponents) / pen(math.sqrt(2 * math.pi * variance)))
    return math.log(densities[1] / densities[0])


def work(given, pen, slip=None):
    (first, second), variance, alpha = given["means"][:, 0], given["covariances"][0, 0, 0], given["alpha"]
    variance = variance**2 if slip == "variance_as_deviation" else variance
    sigma, side = pen(math.sqrt(variance)), 1 if second > first else -1

    area = 1 - (alpha / 2 if slip == "alpha_halved" else alpha)
    z = search(lambda z: pen.phi(z) - area, pen, either_neighbour=False)
    shift = side * pen(z * sigma)
    threshold = pen(
        {
            "wrong_tail": first - shift,
            "alpha_as_z": first + side * alpha * sigma,
            "alpha_for_misses": second - shift,
            "mean_left_out": shift,
            "deviation_left_out": first + side * z,
            "midpoint_threshold": (first + second) / 2,
        }.get(slip, first + shift)
    )
    miss = pen.phi(pen(side * (threshold - second) / (variance if slip == "z_over_variance" else sigma)))
    log = log_ratio(threshold, first, second, variance, pen) * (-1 if slip == "ratio_inverted" else 1)

    (c11, c12), (c21, c22) = given["costs"].T if slip == "costs_transposed" else given["costs"]
    gap = pen(abs(second - first) / sigma)

    def risks(z):
        alarm, missed = 1 - pen.phi(z), pen.phi(z - gap)
        return pen([c11 * (1 - alarm) + c21 * alarm, c22 * (1 - missed) + c12 * missed])

    # Where the table's rounding of z - gap has moved the crossing, only the closer entry is honest.
    z = search(lambda z: risks(z) @ [-1, 1], pen, either_neighbour=math.isclose(gap, round(gap, 2)))
    z = {
        "errors_equalised": gap / 2,
        "equal_priors_for_minimax": gap / 2 + pen(math.log((c21 - c11) / (c12 - c22))) / gap,
    }.get(slip, z)
    minimax, both = pen(first + side * pen(z * sigma)), risks(z)
    ratio = pen(math.exp(min(500, log_ratio(minimax, first, second, variance, pen))))
    prior = pen((c12 - c22) * ratio) / pen((c21 - c11) + (c12 - c22) * ratio)
    return {
        "threshold": threshold,
        "power": {"miss_for_power": miss, "power_under_first_class": 1 - alpha}.get(slip, 1 - miss),
        "likelihood_ratio": log if slip == "log_for_ratio" else math.exp(min(500, log)),
        "minimax_threshold": minimax,
        "minimax_risk": both.sum()
        if slip == "class_risks_added"
        else both.max()
        if slip
        else pen.route(*both),
        "least_favourable_prior": 1 - prior if slip == "other_class_prior" else prior,
    }
