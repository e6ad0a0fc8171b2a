"""Bayes' rule at one point: likelihoods, evidence, posteriors, and maximum likelihood against MAP."""

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..key import Shape
from ..maths import Array, largest, lead, softmax
from ..spread import unit
from ..steps import posteriors as bayes
from ..tolerance import SHORT_DIGITS

# Densities below this cannot be divided, so a far query point is settled by their logarithms.
TINY = 1e-300

family = Family(
    "bayes-rule", dimensions=(1, 2, 3), classes=(2, 3), covariances=("diagonal", "isotropic", "full")
)
family.use(bayes.chain)
# This working takes no logarithms.
del family.mistakes["log_base_ten"], family.mistakes["priors_not_logged"]
family.ask(
    Ask("likelihoods", answers.per_class, points=3),
    Ask("evidence", answers.number),
    Ask("posteriors", answers.probabilities, points=3, afresh=True, also_from="likelihoods"),
    Ask("ml_class", answers.a_class),
    Ask("map_class", answers.a_class),
    Ask("conditional_error", answers.probability_of("error"), also_from="posteriors"),
)


def _is_fine_grained(shape: Shape) -> bool:
    """Narrow classes and x in tenths, so that a density is sometimes above 1."""
    return shape.dimension == 1 and shape.difficulty == "hard"


@family.given
def means(draw: Draw) -> Array:
    # Close together, or the far class's posterior would be too small to ask for.
    return draw.integers(-3, 3, draw.shape.dimension) + draw.means(reach=2)


@family.given
def covariances(draw: Draw, shape: Shape) -> Array:
    if _is_fine_grained(shape):
        return draw.pick([[[v]] for v in (1 / 25, 1 / 16, 1 / 9, 1 / 3, 3 / 4, 3 / 2, 3, 6)], shape.classes)
    return draw.shared_covariances() if shape.difficulty == "easy" else draw.separate_covariances()


@family.given
def priors(draw: Draw) -> Array:
    return draw.priors()


@family.given
def x(draw: Draw, shape: Shape, means: Array, covariances: Array) -> Array:
    point = draw.among(means, covariances)
    return point + draw.integers(-2, 2, 1) / 10 if _is_fine_grained(shape) else point


# Those who go by z = (x - μ)/σ round both σ and z, and then square the error.
@family.step(slack=0.0015)
def lengths(distances: Array) -> Array:
    return np.sqrt(distances)


@family.step
def likelihoods(lengths: Array, log_scales: Array, x: Array) -> Array:
    return bayes.likelihoods(lengths**2, log_scales, x)


@family.step(slack=bayes.complement_slack)
def posteriors(joints: Array, evidence: Array, discriminants: Array) -> Array:
    return np.where(abs(evidence) > TINY, joints / evidence, softmax(discriminants))


@family.step
def ml_class(likelihoods: Array, distances: Array, log_scales: Array) -> Array:
    return largest(np.where(abs(likelihoods).max(axis=0) > TINY, likelihoods, log_scales - distances / 2))


# The slack is for those who take 1 less a rounded posterior.
@family.step(slack=0.0001)
def conditional_error(posteriors: Array, map_class: Array) -> Array:
    chosen = np.arange(len(posteriors))[:, None] == map_class.argmax(axis=0)
    # Adding the others keeps the digits of a tiny error, but a student's posteriors may not add up to 1.
    adds_up = abs(posteriors.sum(axis=0) - 1) < 1e-12
    return np.where(adds_up, (posteriors * ~chosen).sum(axis=0), 1 - (posteriors * chosen).sum(axis=0))


family.rule("the means differ", lambda means: (means != np.roll(means, 1, axis=0)).any(axis=1))
family.rule("the two largest posteriors differ by 0.1 or more", lambda posteriors: lead(posteriors) >= 0.1)
family.rule(
    "the two largest likelihoods differ by 10% or more",
    lambda likelihoods: lead(likelihoods) >= likelihoods.max(axis=0) / 10,
)
family.rule(
    "the classes' spreads differ, unless the problem is easy",
    lambda determinants, shape: (determinants != determinants[0]).any(axis=0) | (shape.difficulty == "easy"),
)
family.rule(
    "the priors show in the evidence, even from likelihoods given to two digits",
    lambda likelihoods, evidence: (
        abs(likelihoods.mean(axis=0) - evidence) >= 2 * unit(likelihoods.max(axis=0), SHORT_DIGITS)
    ),
)
family.balance(lambda map_class: map_class)
family.balance(lambda map_class, ml_class: map_class.argmax(axis=0) == ml_class.argmax(axis=0))


@family.mistake("joints")
def priors_ignored(likelihoods: Array) -> Array:
    return likelihoods


@family.mistake("joints")
def priors_swapped(likelihoods: Array, priors: Array) -> Array:
    return likelihoods * priors[::-1]


@family.mistake("likelihoods")
def exponent_sign(lengths: Array, log_scales: Array, x: Array) -> Array:
    return bayes.likelihoods(-(lengths**2), log_scales, x)


@family.mistake("likelihoods")
def two_pi_dropped(likelihoods: Array, x: Array) -> Array:
    return likelihoods * (2 * np.pi) ** (len(x) / 2)


@family.mistake("likelihoods")
def joints_as_likelihoods(likelihoods: Array, priors: Array) -> Array:
    return likelihoods * priors


@family.mistake("evidence")
def likelihoods_averaged(likelihoods: Array) -> Array:
    return likelihoods.mean(axis=0)


@family.mistake("posteriors")
def other_class_posterior(posteriors: Array) -> Array:
    return 1 - posteriors if len(posteriors) == 2 else posteriors


@family.mistake("posteriors")
def odds_for_probability(posteriors: Array) -> Array:
    return posteriors / (1 - posteriors)


@family.mistake("posteriors")
def prior_missing_above(likelihoods: Array, evidence: Array) -> Array:
    return likelihoods / evidence


@family.mistake("ml_class")
def posterior_decides(joints: Array) -> Array:
    return largest(joints)


@family.mistake("map_class")
def prior_decides(priors: Array) -> Array:
    return largest(priors)


@family.mistake("conditional_error")
def correct_for_error(conditional_error: Array) -> Array:
    return 1 - conditional_error
