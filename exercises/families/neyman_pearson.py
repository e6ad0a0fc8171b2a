"""Two classes on a line and no priors: the test of a given false-alarm rate, and the minimax rule."""

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..key import Shape
from ..maths import Array, between, diagonal, phi, phi_inverse, transposed
from ..steps import line
from .error import stakes

# Further apart than this, both error rates are too small for a float.
MOST_SEPARATION = 60

family = Family("neyman-pearson")
for shared in (line.centres, line.variances, stakes):
    family.step(rounded=False)(shared)
family.ask(
    Ask("threshold", answers.threshold, points=2),
    Ask("power", answers.probability_of("power"), points=2),
    Ask("likelihood_ratio", answers.number),
    Ask("minimax_threshold", answers.threshold, points=3),
    Ask("minimax_risk", answers.number),
    Ask("least_favourable_prior", answers.probability_of("ω1")),
)
family.require(
    "alpha is one number between 0 and 1", lambda alpha: (alpha.ndim == 1) & (alpha > 0) & (alpha < 1)
)
family.require("both classes have one variance", lambda variances: variances[0] == variances[1])
family.require("the two means differ", lambda centres: centres[0] != centres[1])
family.require(
    f"the means are at most {MOST_SEPARATION} deviations apart",
    lambda separation: separation <= MOST_SEPARATION,
)
family.require(
    "each error costs more than either right decision",
    lambda costs: np.minimum(costs[0, 1], costs[1, 0]) > diagonal(costs).max(axis=0),
)


@family.given
def means(draw: Draw, shape: Shape) -> Array:
    return draw.rng.permuted(draw.means(), axis=0) if shape.difficulty == "hard" else draw.means()


@family.given
def covariances(draw: Draw) -> Array:
    variances = draw.by_difficulty(
        (1 / 4, 4, 16, 25), (1 / 4, 9 / 4, 4, 25 / 4, 9, 16), (1 / 2, 2, 3, 5, 6, 8)
    )
    return np.array([[[draw.pick(variances)]]] * 2)


@family.given
def alpha(draw: Draw) -> Array:
    return draw.pick(draw.by_difficulty((0.05, 0.1), (0.01, 0.05, 0.1), (0.005, 0.02, 0.025, 0.04, 0.08)))


@family.given
def costs(draw: Draw, shape: Shape) -> Array:
    return draw.costs(paid_diagonal=shape.difficulty == "hard")


@family.step
def deviation(variances: Array) -> Array:
    return line.deviations(variances[0])


@family.step(rounded=False)
def side(centres: Array) -> Array:
    """1 if the second class lies to the right of the first, and otherwise -1."""
    return np.sign(centres[1] - centres[0])


@family.step
def separation(centres: Array, deviation: Array) -> Array:
    return abs(centres[1] - centres[0]) / deviation


def _at(z: Array, centres: Array, deviation: Array, side: Array) -> Array:
    """The point that is z deviations from the first mean, towards the second."""
    return centres[0] + side * z * deviation


def _shortfalls(cut: Array, centres: Array, deviation: Array, side: Array) -> Array:
    """For each class, the z whose Φ is its error rate."""
    return np.array([centres[0] - cut, cut - centres[1]]) * side / deviation


def _log_ratio(cut: Array, centres: Array, variances: Array) -> Array:
    return (centres[1] - centres[0]) * (cut - centres.mean(axis=0)) / variances[0]


@family.step(slack=line.PHI_SLACK)
def tail(alpha: Array) -> Array:
    return alpha


@family.step(slack=line.Z_SLACK)
def critical_z(tail: Array) -> Array:
    return -phi_inverse(tail)


@family.step
def threshold(critical_z: Array, centres: Array, deviation: Array, side: Array) -> Array:
    return _at(critical_z, centres, deviation, side)


@family.step(slack=line.Z_SLACK)
def power_z(threshold: Array, centres: Array, deviation: Array, side: Array) -> Array:
    return -_shortfalls(threshold, centres, deviation, side)[1]


@family.step(slack=line.PHI_SLACK)
def power(power_z: Array) -> Array:
    return phi(power_z)


# The slack is for those who divide the two densities.
@family.step(slack=0.002)
def log_ratio(threshold: Array, centres: Array, variances: Array) -> Array:
    return _log_ratio(threshold, centres, variances)


@family.step
def likelihood_ratio(log_ratio: Array) -> Array:
    return np.exp(log_ratio)


@family.step(rounded=False)
def floors(costs: Array) -> Array:
    """What each class costs when it is decided rightly."""
    return diagonal(costs)


def _risks_at(z: Array, separation: Array, stakes: Array, floors: Array) -> Array:
    return floors + stakes * phi(np.array([-z, z - separation]))


def _equaliser(separation: Array, stakes: Array, floors: Array) -> Array:
    """By bisection, once for each different problem: the first risk falls with z, and the second rises."""
    different, back = np.unique([separation, *stakes, floors[0] - floors[1]], axis=1, return_inverse=True)
    separation, stakes, floors = different[0], different[1:3], different[3] * np.array([[1], [0]])
    z, step = separation / 2, MOST_SEPARATION / 2
    while step > 1e-11:
        first, second = _risks_at(z, separation, stakes, floors)
        z, step = z + step * np.sign(first - second), step / 2
    return z[back.ravel()]


# The root lies between two entries of the table, and either will do.
@family.step(slack=2 * line.Z_SLACK)
def minimax_z(separation: Array, stakes: Array, floors: Array) -> Array:
    return _equaliser(separation, stakes, floors)


@family.step
def minimax_threshold(minimax_z: Array, centres: Array, deviation: Array, side: Array) -> Array:
    return _at(minimax_z, centres, deviation, side)


@family.step(slack=line.Z_SLACK)
def error_z(minimax_threshold: Array, centres: Array, deviation: Array, side: Array) -> Array:
    return _shortfalls(minimax_threshold, centres, deviation, side)


@family.step(slack=line.PHI_SLACK)
def class_errors(error_z: Array) -> Array:
    return phi(error_z)


@family.step
def class_risks(class_errors: Array, stakes: Array, floors: Array) -> Array:
    return floors + stakes * class_errors


@family.step
def minimax_risk(class_risks: Array) -> Array:
    return class_risks.max(axis=0)


@family.step(slack=0.002)
def minimax_log_ratio(minimax_threshold: Array, centres: Array, variances: Array) -> Array:
    return _log_ratio(minimax_threshold, centres, variances)


@family.step
def prior_odds(minimax_log_ratio: Array, stakes: Array) -> Array:
    return np.exp(minimax_log_ratio) * stakes[1] / stakes[0]


@family.step
def least_favourable_prior(prior_odds: Array) -> Array:
    return prior_odds / (1 + prior_odds)


@family.step(rounded=False)
def trials(minimax_z: Array, separation: Array, stakes: Array, floors: Array) -> Array:
    """For the worked solution: z and both risks at the tenths, then the hundredths, around the root."""
    tried = [np.floor(minimax_z * scale) / scale + step for scale, step in _TRIALS]
    return np.array([[z, *_risks_at(z, separation, stakes, floors)] for z in tried])


_TRIALS = ((10, 0), (100, 0), (100, 0.01), (10, 0.1))

family.rule("the power is from 0.3 to 0.95", lambda power: between(power, 0.3, 0.95))
family.rule("the first mean is not 0", lambda centres: centres[0] != 0)
family.rule("the likelihood ratio is not near 1", lambda log_ratio: abs(log_ratio) >= 0.2)
family.rule("the two errors differ in cost", lambda stakes: stakes[0] != stakes[1])
family.rule(
    "one error costs a whole number of times the other, if the problem is easy",
    lambda stakes, shape: (stakes.max(axis=0) % stakes.min(axis=0) == 0) | (shape.difficulty != "easy"),
)
family.rule("the two rules differ", lambda critical_z, minimax_z: abs(critical_z - minimax_z) >= 0.25)
family.rule("the minimax threshold lies between the means", lambda error_z: error_z <= -0.1)
family.rule(
    "the minimax threshold is not near 0, nor would it be with the costs exchanged",
    lambda minimax_threshold, centres, deviation: (
        abs(np.array([minimax_threshold, centres.sum(axis=0) - minimax_threshold])) >= deviation / 8
    ),
)
family.rule("both minimax error rates are 0.02 or more", lambda class_errors: class_errors >= 0.02)


family.mistake("covariances")(line.variance_as_deviation)


@family.mistake("tail")
def alpha_halved(alpha: Array) -> Array:
    return alpha / 2


@family.mistake("critical_z")
def wrong_tail(critical_z: Array) -> Array:
    return -critical_z


@family.mistake("critical_z")
def alpha_as_z(alpha: Array) -> Array:
    return alpha


@family.mistake("threshold")
def alpha_for_misses(critical_z: Array, centres: Array, deviation: Array, side: Array) -> Array:
    return _at(critical_z, centres[::-1], deviation, -side)


@family.mistake("threshold")
def mean_left_out(threshold: Array, centres: Array) -> Array:
    return threshold - centres[0]


@family.mistake("threshold")
def deviation_left_out(critical_z: Array, centres: Array, side: Array) -> Array:
    return _at(critical_z, centres, 1, side)


@family.mistake("threshold")
def midpoint_threshold(centres: Array) -> Array:
    return centres.mean(axis=0)


@family.mistake("power")
def miss_for_power(power: Array) -> Array:
    return 1 - power


@family.mistake("power")
def power_under_first_class(alpha: Array) -> Array:
    return 1 - alpha


@family.mistake("power_z")
def z_over_variance(power_z: Array, deviation: Array) -> Array:
    return power_z / deviation


@family.mistake("log_ratio")
def ratio_inverted(log_ratio: Array) -> Array:
    return -log_ratio


@family.mistake("likelihood_ratio")
def log_for_ratio(log_ratio: Array) -> Array:
    return log_ratio


@family.mistake("minimax_z")
def errors_equalised(separation: Array) -> Array:
    return separation / 2


@family.mistake("minimax_z")
def equal_priors_for_minimax(separation: Array, stakes: Array) -> Array:
    return separation / 2 + np.log(stakes[0] / stakes[1]) / separation


@family.mistake("costs")
def costs_transposed(costs: Array) -> Array:
    return transposed(costs)


@family.mistake("minimax_risk")
def class_risks_added(class_risks: Array) -> Array:
    return class_risks.sum(axis=0)


@family.mistake("least_favourable_prior")
def other_class_prior(least_favourable_prior: Array) -> Array:
    return 1 - least_favourable_prior
