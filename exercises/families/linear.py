"""Two classes with one covariance: the linear decision function."""

import numpy as np

from .. import answers
from ..chain import Ask, Family
from ..draw import Draw
from ..maths import Array, between, largest, logistic, polynomial_at, quadratic_form, times
from ..steps import expansion, inverse, nearest
from ..steps import priors as prior_steps

family = Family("linear", dimensions=(2, 1, 3))
family.use(prior_steps.chain, inverse.chain)
family.ask(
    Ask("inverse_covariance", answers.matrix, points=2),
    Ask("decision_function", answers.linear_function, points=4, afresh=True, logarithm="prior_ratio"),
    Ask("posterior", answers.probability_of("ω1"), points=3, afresh=True, also_from="inverse_covariance"),
    Ask("decision", answers.a_class, also_from="decision_function"),
)
family.require("both classes have one covariance", lambda covariances: covariances[0] == covariances[1])
family.require("the two means differ", lambda means: (means[0] != means[1]).any(axis=0))


@family.given
def means(draw: Draw) -> Array:
    return draw.means()


@family.given
def covariances(draw: Draw) -> Array:
    return draw.shared_covariances()


@family.given
def priors(draw: Draw) -> Array:
    return draw.priors()


@family.given
def x(draw: Draw, means: Array, covariances: Array) -> Array:
    return draw.among(means, covariances)


@family.step(rounded=False)
def covariance(covariances: Array) -> Array:
    return covariances[0]


@family.step
def class_weights(inverse_covariance: Array, means: Array) -> Array:
    return np.array([times(inverse_covariance, mean) for mean in means])


@family.step
def class_biases(mean_terms: Array, log_priors: Array) -> Array:
    return mean_terms + log_priors


@family.step
def prior_ratio(priors: Array) -> Array:
    return priors[0] / priors[1]


@family.step
def decision_function(class_weights: Array, class_biases: Array) -> Array:
    return np.array([*(class_weights[0] - class_weights[1]), class_biases[0] - class_biases[1]])


@family.step
def weighted_x(decision_function: Array, x: Array) -> Array:
    return decision_function[:-1] * x


# The slack is for those who go by the two distances and densities.
@family.step(slack=0.002)
def score(weighted_x: Array, decision_function: Array) -> Array:
    return weighted_x.sum(axis=0) + decision_function[-1]


@family.step
def posterior(score: Array) -> Array:
    return logistic(score)


@family.step
def decision(posterior: Array) -> Array:
    return largest(np.array([posterior, 1 - posterior]))


@family.step
def distances(inverse_covariance: Array, means: Array, x: Array) -> Array:
    return np.array([quadratic_form(inverse_covariance, x - mean) for mean in means])


@family.step
def likelihoods(distances: Array, det: Array, x: Array) -> Array:
    return np.exp(-distances / 2) / np.sqrt((2 * np.pi) ** len(x) * det)


family.rule("the posterior is from 0.05 to 0.95", lambda posterior: between(posterior, 0.05, 0.95))
family.rule("the posteriors differ by 0.1 or more", lambda posterior: abs(posterior - 0.5) >= 0.05)
family.rule("the query point is not a mean", lambda distances: distances > 0)
family.rule("the query point is within 3 deviations of a mean", lambda distances: distances.min(axis=0) <= 9)
family.rule("no mean is the origin", lambda means: means.any(axis=1))
family.rule("each class's constant is under 10", lambda class_biases: abs(class_biases) < 10)
family.rule("every feature counts", lambda decision_function: abs(decision_function) >= 0.1)
family.rule(
    "each mean lies in its own region",
    lambda decision_function, means: [
        polynomial_at(decision_function, means[0]) > 0,
        polynomial_at(decision_function, means[1]) < 0,
    ],
)
family.balance(lambda decision: decision)
family.balance(lambda decision, nearest_mean: decision[0] == nearest_mean[0])


@family.mistake("class_weights")
def half_dropped(class_weights: Array) -> Array:
    return 2 * class_weights


family.use(expansion.chain)


@family.mistake("posterior")
def other_class_posterior(posterior: Array) -> Array:
    return 1 - posterior


@family.mistake("posterior")
def odds_for_probability(score: Array) -> Array:
    return np.exp(score)


@family.mistake("posterior")
def joints_as_posteriors(likelihoods: Array, priors: Array) -> Array:
    return likelihoods[0] * priors[0]


@family.mistake("posterior")
def likelihoods_as_posteriors(likelihoods: Array) -> Array:
    return likelihoods[0]


family.use(nearest.chain)
