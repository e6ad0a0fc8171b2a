from collections import Counter

import numpy as np
import pytest
from making import made_set
from one_sheet import OneSheet
from scipy.stats import multivariate_normal
from sweep import numbers, sweep
from textbook import CASES

import exgen
from exgen.exercises.forms import monomial_name

UNIT, EVEN = [[1, 0], [0, 1]], ["1/2", "1/2"]
PARABOLA = CASES["dhs_example1_parabola"].given | {"x": [3, 2]}


@pytest.mark.parametrize("name", [name for name in CASES if "boundary_g1_minus_g2" in CASES[name].expected])
def test_published_decision_functions(name):
    case = CASES[name]
    sheet = OneSheet("quadratic", case.given)
    (form,) = (q.form for q in sheet.key.problems[0].questions if q.name == "decision_function")
    published = case.expected["boundary_g1_minus_g2"]["coefficients"]
    assert sheet["decision_function"] == pytest.approx(
        [published.get(monomial_name(term), 0) for term in form.monomials], rel=1e-8, abs=0
    )
    assert set(sheet.statuses(**{name: part.answer for name, part in sheet.parts.items()})) == {"correct"}
    if "map_class" in case.expected:
        assert sheet["decision"] == [case.expected["map_class"] - 1]


@pytest.mark.parametrize(
    ("means", "covariances", "priors", "true", "said"),
    [
        (PARABOLA["means"], PARABOLA["covariances"], EVEN, ["parabola"], "is a parabola"),
        ([[0, 0], [1, 0]], [UNIT, [[2, 0], [0, 2]]], EVEN, ["circle", "ellipse"], "it is a circle"),
        ([[0, 0], [1, 0]], [UNIT, [[2, 0], [0, 3]]], EVEN, ["ellipse"], "not empty"),
        ([[0, 0], [1, 0]], [[[1, 0], [0, 3]], [[2, 0], [0, 1]]], EVEN, ["hyperbola"], "is a hyperbola"),
        ([[0, 0], [1, 0]], [[[3, 1], [1, 2]], [[4, 2], [2, 3]]], EVEN, ["parabola"], "is a parabola"),
        ([[0, 0], [1, 2]], [[[3, 1], [1, 2]]] * 2, EVEN, ["line"], "straight line"),
        ([[1, 1], [1, 1]], [[[1, 0], [0, 3]], [[3, 0], [0, 1]]], EVEN, ["pair of lines"], "crossing"),
        ([[0, 1], [1, 1]], [[[1, 0], [0, 3]], [[2, 0], [0, 3]]], EVEN, ["pair of lines"], "parallel"),
        (
            [[0, 0], [0, 0]],
            [UNIT, [[2, 0], [0, 2]]],
            ["1/10", "9/10"],
            ["no boundary"],
            "negative everywhere",
        ),
        ([[1, 1], [1, 1]], [UNIT, [[2, 0], [0, 2]]], ["1/3", "2/3"], ["no boundary"], "never changes sign"),
        ([[0, 0], [0, 0]], [UNIT, [[2, 0], [0, 1]]], ["1/10", "9/10"], ["no boundary"], "never changes sign"),
    ],
)
def test_every_kind_of_conic(means, covariances, priors, true, said):
    sheet = OneSheet("quadratic", {"means": means, "covariances": covariances, "priors": priors, "x": [1, 3]})
    options = sheet.key.problems[0].questions[2].form.options
    assert [option for option in options if sheet.statuses(conic=option) == ["correct"]] == true
    assert said in sheet.solution


def test_a_tie_and_a_far_point():
    given = {"means": [[1, 1], [1, 1]], "covariances": [[[1, 0], [0, 3]], [[3, 0], [0, 1]]], "priors": EVEN}
    tied = OneSheet("quadratic", given | {"x": [3, 3]})
    assert tied["decision"] == [0, 1]
    assert "either class is right" in tied.solution
    assert OneSheet("quadratic", given | {"x": [900, 0]})["decision"] == [1]


def test_two_classes_that_are_one_are_refused():
    with pytest.raises(exgen.ExgenError, match="differ in mean or covariance"):
        OneSheet("quadratic", {"means": [[1, 1], [1, 1]], "covariance": UNIT})


def test_a_slip_is_charged_once():
    given = {"means": [[1, 0], [0, 0]], "covariances": [[[2, 1], [1, 2]], UNIT], "priors": EVEN, "x": [1, 1]}
    # With 5 for 3 the inverse is [[2, -1], [-1, 2]]/5.
    function = "0.3 x1^2 + 0.2 x1 x2 + 0.3 x2^2 + 0.4 x1 - 0.2 x2 - 0.2 - ln(5)/2"
    marks = OneSheet("quadratic", given).marks(
        determinants="[5, 1]", decision_function=function, conic="ellipse", decision="2"
    )
    assert marks["determinants"].reasons == ("determinant_added",)
    assert [mark.status for mark in marks.values()] == ["partial", *["follow_through"] * 3]


def test_rounding_a_parabola_earns_nothing_for_an_ellipse():
    given = {"means": [[0, 0], [1, 0]], "covariances": [[[3, 1], [1, 2]], [[4, 2], [2, 3]]], "priors": EVEN}
    function = "-0.0125 x1^2 - 0.05 x1 x2 - 0.0501 x2^2 - 0.375 x1 + 0.25 x2 + 0.423"
    sheet = OneSheet("quadratic", given)
    assert sheet.statuses(decision_function=function, conic="ellipse") == ["correct", "wrong"]


def test_no_choice_is_a_good_guess():
    variants = [sheet.problems[0] for sheet in made_set({"family": "quadratic"}, n=120).key.sheets]
    assert Counter(v.parts[2].answer for v in variants) == {"ellipse": 40, "parabola": 40, "hyperbola": 40}
    assert Counter(v.parts[3].answer for v in variants) == {"1": 60, "2": 60}
    misled = 0
    for variant in variants:
        means, covariances, priors, x = map(numbers, variant.given.values())
        joints = priors * [multivariate_normal(*pair).pdf(x) for pair in zip(means, covariances, strict=True)]
        assert variant.parts[3].values == (joints.argmax(),)
        misled += np.linalg.norm(x - means, axis=1).argmin() != joints.argmax()
    assert misled == 60


@pytest.mark.parametrize(
    "options",
    [
        {"difficulty": "easy"},
        {"classes": 3, "difficulty": "hard"},
        {"covariance": "isotropic", "story": "radar"},
        {"dimension": 1},
        {"dimension": 3},
    ],
)
def test_other_shapes(options):
    assert sweep("quadratic", 6, **options)[1] == []
    assert "Answer." in OneSheet("quadratic", {}, **options).solution
