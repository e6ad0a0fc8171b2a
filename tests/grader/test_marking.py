"""Follow-through, partial credit and points. Expected values are worked out in the comments."""

from decimal import Decimal

import pytest
from making import SOURCE_PROBLEM, made_set, marks_for
from one_sheet import OneSheet

from exgen.exercises.answer_file import answer_file, expected_forms

# Posteriors (0.27406, 0.45186, 0.27406): the densities at 0 are in the ratio e^-0.5 : 1 : e^-0.5.
THREE_CLASSES = {
    "means": [-1, 0, 1],
    "covariance": 1,
    "priors": ["1/3", "1/3", "1/3"],
    "costs": [[0, 1, 2], [6, 0, 4], [3, 2, 0]],
    "x": 0,
}


def linear(**options):
    return made_set({"family": "linear", "given": SOURCE_PROBLEM, **options}).key


@pytest.fixture(scope="module")
def source():
    return linear()


@pytest.fixture(scope="module")
def risk():
    return made_set({"family": "risk", "given": THREE_CLASSES}).key


def statuses(key, answers):
    return [mark.status for mark in marks_for(key, answers).values()]


def test_the_source_notes_own_answer(source):
    marks = marks_for(source, {"1a": "4I", "1b": "x1+x2+x3 > 1.32", "1d": "ω1"})
    assert [mark.status for mark in marks.values()] == ["correct", "partial", "blank", "follow_through"]
    assert (marks["1b"].reasons, marks["1b"].points, marks["1d"].follows) == (("sides_reversed",), 2, ("1b",))


def test_a_wrong_inverse_is_charged_once(source):
    # With 3I: g = 4.5 - ln 2 - 3(x1+x2+x3), g(x0) = -1.2931, and the posterior is 0.2153.
    answers = {"1a": "3I", "1b": "3.807 - 3x1 - 3x2 - 3x3", "1c": "0.215", "1d": "2"}
    assert statuses(source, answers) == ["wrong", "follow_through", "follow_through", "correct"]
    assert statuses(source, answers | {"1b": ""})[2] == "follow_through"
    assert statuses(source, answers | {"1c": "0.25"})[2] == "wrong"
    assert statuses(source, answers | {"1a": ""})[1] == "wrong"


def test_a_second_slip_is_named_from_the_students_own_working(source):
    assert marks_for(source, {"1a": "7I", "1b": "10.5 - 7x1 - 7x2 - 7x3"})["1b"].reasons == (
        "priors_ignored",
    )


def test_a_rescaled_wrong_function_is_carried_at_its_true_scale(source):
    # 4(2 - 1.7) = 1.2, and the logistic of that is 0.7685.
    answers = {"1b": "x1 + x2 + x3 < 2", "1c": "0.769", "1d": "1"}
    assert statuses(source, answers)[1:] == ["wrong", "follow_through", "follow_through"]


def test_a_rescaled_right_function_does_not_excuse_its_scale(source):
    # The logistic of 1.3267 - 1.7 is 0.408.
    assert statuses(source, {"1b": "1.3267 - x1 - x2 - x3", "1c": "0.408"})[1:3] == ["correct", "wrong"]


def test_going_on_from_ones_own_rounded_answer_is_correct_at_any_rate():
    # 4(1.32 - 1.7) = -1.52, and the logistic of that is 0.1795.
    answers = {"1b": "x1 + x2 + x3 < 1.32", "1c": "0.179"}
    assert statuses(linear(follow_through=0), answers)[1:3] == ["correct", "correct"]
    assert statuses(linear(), {"1c": "0.179"})[2] == "wrong"


@pytest.mark.parametrize(("rate", "status", "points"), [(0.5, "follow_through", "0.5"), (0, "wrong", "0")])
def test_the_rate_is_adjustable(rate, status, points):
    mark = marks_for(linear(follow_through=rate), {"1c": "0.817", "1d": "1"})["1d"]
    assert (mark.status, mark.points) == (status, Decimal(points))


@pytest.mark.parametrize(
    "answers",
    [
        {"1a": "0*I", "1b": "ln(1/2)", "1c": "1/3"},
        {"1b": "0", "1c": "0.5", "1d": "1"},
        {"1b": "5", "1c": "0.993"},
        {"1b": "0.0001x1 + 0.001", "1c": "0.5003"},
        {"1a": "1e-9 I", "1c": "0.333"},
        {"1c": "1", "1d": "1"},
        {"1c": "0.5", "1d": "1"},
        {"1a": "[1 1 1; 1 1 1; 1 1 1]", "1b": "3.807 - 3x1 - 3x2 - 3x3"},
    ],
)
def test_degenerate_answers_earn_nothing_later(source, answers):
    assert sum(mark.points for mark in marks_for(source, answers).values()) == 0


def test_zero_risks_do_not_follow_from_zero_posteriors(risk):
    marks = marks_for(risk, {"1a": "0 0 0", "1b": "1", "1c": "0 0 0", "1d": "3"})
    assert [mark.points for mark in marks.values()] == [0, 0, 0, 0]


def test_risks_follow_from_the_students_posteriors(risk):
    # The rows of costs against (0.1, 0.2, 0.7).
    answers = {"1a": "0.1, 0.2, 0.7", "1b": "3", "1c": "1.6, 3.4, 0.7", "1d": "3"}
    assert statuses(risk, answers) == ["wrong", "follow_through", "follow_through", "follow_through"]
    mark = marks_for(risk, answers | {"1c": "1.6, 3.4, 9"})["1c"]
    assert (mark.status, mark.entries, mark.points, mark.follows) == (
        "partial",
        (2, 3),
        Decimal("2.6667"),
        ("1a",),
    )


def test_transposed_costs_are_named(risk):
    # The columns of costs against the posteriors.
    assert marks_for(risk, {"1c": "3.533, 0.822, 2.356"})["1c"].reasons == ("costs_transposed",)


def test_a_matrix_earns_by_entry_but_not_for_its_zeros(source):
    assert marks_for(source, {"1a": "diag(4, 4, 1)"})["1a"].entries == (2, 3)
    assert marks_for(source, {"1a": "diag(1, 1, 1)"})["1a"].points == 0


def test_either_tied_class_is_right():
    given = {"means": [-1, 1], "covariance": 2, "priors": ["1/2", "1/2"], "x": 0}
    key = made_set({"family": "linear", "given": given}).key
    assert [statuses(key, {"1d": typed})[3] for typed in "12"] == ["correct", "correct"]


def test_a_coefficient_that_cancels_is_exactly_zero():
    # The inverse is [[2, -1], [-1, 2]] / 0.3, and the means differ by (0.1, 0.2), so w1 = 0.
    given = {"means": [["0.3", "0.9"], ["0.2", "0.7"]], "covariance": [["0.2", "0.1"], ["0.1", "0.2"]]}
    key = made_set({"family": "linear", "given": given | {"priors": ["1/2", "1/2"], "x": [0, 0]}}).key
    assert statuses(key, {"1b": "x2 - 0.8"})[1] == "correct"


def test_a_tiny_posterior_is_not_zero():
    # g(x0) = -2 · 15, so the posterior is 9.358e-14.
    given = {"means": [-1, 1], "covariance": 1, "priors": ["1/2", "1/2"], "x": 15}
    key = made_set({"family": "linear", "given": given}).key
    assert [statuses(key, {"1c": typed})[2] for typed in ("9.36e-14", "0", "1e-12")] == [
        "correct",
        "wrong",
        "wrong",
    ]


def test_large_pinned_numbers_do_not_widen_the_tolerance_without_limit():
    given = {"means": [1000, 1001], "covariance": 3, "priors": ["1/2", "1/2"], "x": 1003}
    key = made_set({"family": "linear", "given": given}).key
    # g(x0) = -2.5/3, so the posterior is 0.3029.
    assert [statuses(key, {"1c": typed})[2] for typed in ("0.303", "0.33")] == ["correct", "wrong"]


def test_the_lecturers_tolerance_replaces_ours():
    assert statuses(linear(tolerance={"absolute": 0.05}), {"1c": "0.23"})[2] == "correct"
    assert statuses(linear(tolerance={"relative": 0.0001}), {"1c": "0.183"})[2] == "wrong"


def test_three_thirds_are_exactly_one():
    key = linear(points=1, parts={"inverse_covariance": 1, "posterior": 1, "decision": 1})
    marks = marks_for(key, {"1a": "4I", "1b": "0.183", "1c": "2"})
    assert sum(mark.points for mark in marks.values()) == key.max_points == 1


def test_boxes_are_marked_like_text(source):
    answers = {"1b": ("-4", "−4", "-4", "5,31"), "1c": ("",), "1d": ("ω2",)}
    assert statuses(source, answers)[1:] == ["correct", "blank", "correct"]
    assert statuses(source, {"1b": ("-4", "", "-4", "5.31")})[1] == "wrong"


def test_class_names_place_entries_and_sides():
    key = made_set({"family": "risk", "given": THREE_CLASSES, "class_names": ["well", "mild", "ill"]}).key
    assert statuses(key, {"1a": "mild: 0.452, ill: 0.274, well: 0.274", "1b": "Mild"})[:2] == ["correct"] * 2
    named = linear(class_names=["well", "ill"], feature_names=["age", "bmi", "pulse"])
    assert statuses(named, {"1b": "ill if age + bmi + pulse > 1.33"})[1] == "correct"
    questions = named.problems[0].questions
    assert expected_forms(answer_file("K7Q2-9XWM", None, questions)) == {q.id: q.form for q in questions}


def test_the_key_settles_a_comma():
    given = {"means": [0, 3], "covariance": 1, "priors": ["1/2", "1/2"], "costs": [[0, 20000], [20000, 0]]}
    key = made_set({"family": "error", "given": given}).key
    # The threshold is 1.5, and the risk is 20000 Φ(-1.5) = 1336.
    assert statuses(key, {"1a": "x = 1,5", "1c": "1,336", "1d": "1336"}) == [
        "correct",
        "blank",
        "unreadable",
        "correct",
    ]


LINE = {
    "means": [-2, 0, 3],
    "covariance": 1,
    "priors": ["0.2", "0.5", "0.3"],
    "costs": THREE_CLASSES["costs"],
}


def test_answers_made_up_to_save_the_later_work_earn_nothing(source, risk):
    error = made_set({"family": "error", "given": LINE}).key
    # With everything in the middle region, P(correct) is 0.5 and the risk is 6 · 0.2 + 4 · 0.3.
    assert statuses(error, {"1a": "-100; 100", "1b": "0.5", "1c": "2.4"}) == ["wrong"] * 3
    assert statuses(risk, {"1a": "10, 2, 0", "1c": "2, 60, 34"})[2] == "wrong"
    assert statuses(risk, {"1a": "0.9999, 0.0001, 0", "1c": "0.0001, 6, 3"})[2] == "wrong"
    assert statuses(source, {"1b": "x1 + 100", "1c": "1"})[2] == "wrong"


def test_a_missed_threshold_is_charged_once():
    given = {"means": [0, 1], "covariances": [1, 4], "priors": ["1/2", "1/2"], "costs": [[0, 1], [1, 0]]}
    key = made_set({"family": "error", "given": given}).key
    # The roots are -1.8475 and 1.1809. With the second alone, (Φ(1.18) + 1 - Φ(0.09)) / 2 = 0.6726.
    assert statuses(key, {"1a": "1.18", "1b": "0.673"})[:2] == ["partial", "follow_through"]
    assert statuses(key, {"1b": "0.673"})[1] == "wrong"


def test_one_slip_in_a_matrix_or_a_slope_is_charged_once():
    given = {"means": [[1, 0], [0, 2]], "covariance": [[2, 1], [1, 3]], "priors": ["1/2", "1/2"], "x": [1, 1]}
    key = made_set({"family": "linear", "given": given}).key
    # g is x1 - x2 + 0.5. The quadratic forms of the slipped matrix are those of diag(0.6, 0.4).
    assert statuses(key, {"1a": "[0.6 -0.2; 0.2 0.4]", "1b": "0.6x1 - 0.8x2 + 0.5"})[1] == "follow_through"
    # This is twice x1 - 1.25 x2 + 0.5, which is 0.25 at x0. The logistic of that is 0.562.
    assert statuses(key, {"1b": "2x1 - 2.5x2 + 1", "1c": "0.562"})[1:3] == ["wrong", "follow_through"]


def test_a_near_miss_is_not_called_reversed(source):
    assert marks_for(source, {"1b": "5.3 - 4x1 - 4x2 - 4.1x3"})["1b"].reasons == ()
    assert statuses(source, {"1b": "1.0x1 + 1.1x2 + 1.0x3 < 1.4"})[1] == "wrong"


def test_an_absolute_tolerance_holds_at_the_scale_typed():
    key = linear(tolerance={"absolute": 0.01})
    assert [statuses(key, {"1b": f"x1+x2+x3 < {bound}"})[1] for bound in (1.33, 1.34)] == ["correct", "wrong"]


def test_pinned_means_far_from_zero_ask_for_more_digits_and_stay_strict(source):
    given = {"means": [165, 178], "covariance": 49, "priors": ["2/5", "3/5"], "costs": [[0, 1], [2, 0]]}
    key = made_set({"family": "error", "given": given}).key
    # 171.5 + 49 ln(2/3) / 13 = 169.97.
    assert [statuses(key, {"1a": typed})[0] for typed in ("169.97", "171.5")] == ["correct", "wrong"]
    assert (key.problems[0].shape.digits, source.problems[0].shape.digits) == (6, 4)
    given = {"means": [20, 22], "covariance": 1, "priors": ["1/2", "1/2"], "x": "20.98"}
    key = made_set({"family": "linear", "given": given}).key
    assert [statuses(key, {"1c": typed})[2] for typed in ("0.51", "0.49")] == ["correct", "wrong"]


def test_a_tiny_risk_is_not_zero():
    given = {"means": [-1, 1], "covariance": 1, "priors": ["1/2", "1/2"], "costs": [[0, 2], [1, 0]], "x": -10}
    key = made_set({"family": "risk", "given": given}).key
    assert [statuses(key, {"1c": f"{typed}, 1"})[2] for typed in ("4.12e-9", "0")] == ["correct", "partial"]


def on_a_line(means, variance, prior):
    costs = [[0, 1], [2, 0]]
    return {"means": means, "covariance": variance, "priors": [prior, round(1 - prior, 2)], "costs": costs}


# The threshold is the midpoint + variance * ln(P1 / P2) / (mean 2 - mean 1).
HEIGHTS = on_a_line([165, 178], 49, 0.6)  # 173.028
FEVER = on_a_line([36.8, 38.2], 0.25, 0.8)  # 37.7476
GRAMS = on_a_line([1000, 1010], 4, 0.7)  # 1005.339
SMALL = on_a_line([10, 14], 4, 0.6)  # 12.405


@pytest.mark.parametrize(
    ("family", "given", "part", "right", "wrong"),
    [
        ("error", HEIGHTS, "1a", ["173", "173.03"], ["170", "171.5", "175"]),
        ("error", FEVER, "1a", ["37.7", "37.75"], ["38", "38.0", "37.5"]),
        ("error", GRAMS, "1a", ["1005", "1005.34"], ["1000", "1010", "1004.5", "1006"]),
        ("error", SMALL, "1a", ["12", "12.4"], ["12.1"]),
        # g = -13/49 x + 45.9055
        ("linear", HEIGHTS, "1b", ["x < 173", "45.9 - 0.265x", "2249 - 13x"], ["x < 170", "46 - 0.27x"]),
        # g = -2.5 x + 2513.35
        ("linear", GRAMS, "1b", ["x < 1005", "2513 - 2.5x"], ["x < 1010", "x < 1000", "2510 - 2.5x"]),
    ],
)
def test_rounding_cannot_hide_where_a_boundary_lies(family, given, part, right, wrong):
    key = made_set({"family": family, "given": given}).key
    statuses = [marks_for(key, {part: typed})[part].status for typed in (*right, *wrong)]
    assert statuses == ["correct"] * len(right) + ["wrong"] * len(wrong)


def test_the_sheet_asks_for_more_digits_only_where_three_are_too_few():
    assert "Give your answer" not in OneSheet("error", HEIGHTS).statement
    sheet = OneSheet("error", GRAMS)
    assert "Give your answer to 1a to 4 digits." in sheet.statement
    assert "Answer. 1005.3" in sheet.solution
    assert "≈ 1005.3389" in sheet.solution


def test_the_lecturers_names_win_over_class_numbers():
    # g = 3.405 - 2x, so P(H0 | 2) = 1 / (1 + exp(0.595)) = 0.356.
    given = {"means": [0, 3], "covariance": 1.5, "priors": [0.6, 0.4], "x": 2}
    sheet = OneSheet("linear", given, class_names=["H0", "H1"])
    right = {"decision_function": "H1 if x > 1.70", "posterior": "P(H_0|x) = 0.356", "decision": "H_1"}
    assert sheet.statuses(**right) == ["correct"] * 3
    assert sheet.statuses(decision=sheet.parts["decision"].answer) == ["correct"]
    assert sheet.statuses(decision_function="H1 if x < 1.70") == ["partial"]
    assert sheet.statuses(posterior="P(H1|x) = 0.356", decision="1") == ["unreadable"] * 2


def test_a_mistake_that_gives_exactly_zero_is_named():
    # With priors for their logarithms, the constant is -4/5 + 9/10 - 1/10.
    given = {"means": [[-4, 1], [3, -4]], "covariance": [[3, -2], [-2, 3]], "priors": ["9/10", "1/10"]}
    marks = OneSheet("linear", given).marks(decision_function="-2.2x1 + 0.2x2")
    assert "priors_not_logged" in marks["decision_function"].reasons
