"""What a set promises: different, fair, balanced and repeatable variants."""

from collections import Counter

import numpy as np
import pytest
from making import SOURCE_PROBLEM, made_set
from scipy import integrate, stats
from sweep import numbers

import exgen
from exgen.exercises.catalogue import DEFAULT_FAMILIES, built_in_names
from exgen.exercises.codes import ALPHABET, sheet_codes


def variants(key, problem=0):
    return [sheet.problems[problem] for sheet in key.sheets]


def givens(variant):
    return {name: numbers(value) for name, value in variant.given.items()}


def answer(variant, name):
    return next(part.values for part in variant.parts if part.name == name)


def joints(given, x):
    classes = zip(given["means"], given["covariances"], given["priors"], strict=True)
    return np.array(
        [prior * stats.multivariate_normal(mean, matrix).pdf(x) for mean, matrix, prior in classes]
    )


@pytest.fixture(scope="module")
def key():
    return made_set(*({"family": name} for name in DEFAULT_FAMILIES), n=120, seed=5).key


@pytest.mark.parametrize("family", built_in_names())
def test_two_thousand_variants_all_differ(family):
    made = made_set({"family": family}, n=2000)
    assert len({str(variant.given) for variant in variants(made.key)}) == 2000
    assert made.notes == ()


def test_one_seed_gives_one_set_and_more_sheets_keep_the_earlier(key):
    problems = [{"family": name} for name in DEFAULT_FAMILIES]
    assert made_set(*problems, n=7, seed=5).key.sheets == key.sheets[:7]
    assert made_set(*problems, n=7, seed=6).key.sheets[0].problems != key.sheets[0].problems


def test_without_a_seed_sets_differ():
    first, second = (made_set({"family": "linear"}, seed=None).key for _ in range(2))
    assert first.seed != second.seed and len(first.seed) == 32


def test_linear_keys_agree_with_scipy_and_are_fair(key):
    decisions, shortcut_fails = Counter(), 0
    for variant in variants(key, 0):
        given = givens(variant)
        weights = joints(given, given["x"])
        assert answer(variant, "posterior")[0] == pytest.approx(weights[0] / weights.sum())
        assert np.dot(answer(variant, "decision_function"), [*given["x"], 1]) == pytest.approx(
            np.log(weights[0] / weights[1])
        )
        assert 0.05 <= abs(weights[0] / weights.sum() - 0.5) <= 0.45
        assert 1 < round(np.linalg.det(given["covariances"][0])) <= 16
        assert np.all(given["means"] % 1 == 0) and np.all(2 * given["x"] % 1 == 0)
        decisions[weights.argmax()] += 1
        shortcut_fails += np.linalg.norm(given["means"] - given["x"], axis=1).argmin() != weights.argmax()
    assert (decisions, shortcut_fails) == ({0: 60, 1: 60}, 60)


def test_risk_keys_agree_with_scipy_and_are_fair(key):
    decisions, map_classes, shortcut_fails = Counter(), Counter(), 0
    for variant in variants(key, 1):
        given = givens(variant)
        posteriors = joints(given, given["x"]) / joints(given, given["x"]).sum()
        risks = given["costs"] @ posteriors
        assert answer(variant, "risks") == pytest.approx(risks)
        assert answer(variant, "decision") == (risks.argmin(),)
        assert np.sort(risks)[0] <= 0.9001 * np.sort(risks)[1]
        decisions[risks.argmin()] += 1
        map_classes[posteriors.argmax()] += 1
        shortcut_fails += risks.argmin() != posteriors.argmax()
    assert (decisions, shortcut_fails) == ({0: 40, 1: 40, 2: 40}, 60)
    assert max(map_classes.values()) <= 54


def test_error_keys_agree_with_integration(key):
    grid = np.linspace(-18, 18, 360_001)
    for variant in variants(key, 2)[:10]:
        given = givens(variant)
        weights = joints(given, grid)
        offsets = (grid - given["means"]) ** 2 / given["covariances"][:, 0]
        chosen = (np.log(given["priors"])[:, None] - offsets / 2).argmax(axis=0)
        assert answer(variant, "thresholds") == pytest.approx(grid[np.flatnonzero(np.diff(chosen))], abs=2e-4)
        assert answer(variant, "p_correct")[0] == pytest.approx(
            integrate.trapezoid(weights.max(axis=0), grid)
        )
        risk = integrate.trapezoid((given["costs"][chosen].T * weights).sum(axis=0), grid)
        assert answer(variant, "overall_risk")[0] == pytest.approx(risk, abs=2e-4)


@pytest.mark.parametrize(
    "costs", [[[0, 1], ["1/2", 0]], [[-1, 4], [2, 0]], [[3, 0], [0, 1]], [[0, 0], [1, 1]], [[2, 5], [2, 1]]]
)
@pytest.mark.parametrize("variances", [[1, 1], ["1/4", 4]])
@pytest.mark.parametrize("priors", [["1/2", "1/2"], ["99/100", "1/100"]])
def test_pinned_costs_of_any_kind_give_the_solvers_bayes_risk(costs, variances, priors):
    given = {"means": [1, 0], "covariances": variances, "priors": priors, "costs": costs}
    (variant,) = variants(made_set({"family": "error", "given": given}).key)
    solution = exgen.solve(given)
    assert answer(variant, "bayes_risk")[0] == pytest.approx(solution.bayes_risk, abs=1e-9)
    assert answer(variant, "p_correct")[0] == pytest.approx(solution.p_correct)


def test_a_class_with_no_region_leaves_one_threshold():
    given = {"means": [-1, 0, 1], "covariance": 1, "priors": ["0.45", "0.1", "0.45"]}
    (variant,) = variants(made_set({"family": "error", "given": given}).key)
    assert answer(variant, "thresholds") == (0,)


def test_pinned_givens_stay_and_the_rest_is_drawn():
    made = made_set(
        {"family": "linear", "given": {"priors": ["1/2", "1/2"], "covariance": [[2, 1], [1, 3]]}}, n=30
    )
    found = variants(made.key)
    assert {str((v.given["priors"], v.given["covariances"][1])) for v in found} == {
        str((["1/2", "1/2"], [["2", "1"], ["1", "3"]]))
    }
    assert len({str(variant.given) for variant in found}) == 30


def test_a_fully_pinned_problem_is_on_every_sheet_with_an_exact_key():
    made = made_set({"family": "linear", "given": SOURCE_PROBLEM}, n=5)
    assert {variant.parts[1].answer for variant in variants(made.key)} == {
        "-4*x1 - 4*x2 - 4*x3 + 6 + ln(1/2)"
    }
    assert any("the same on every sheet" in note for note in made.notes)


def test_whole_sheets_differ_after_the_variants_run_out():
    problem = {
        "family": "linear",
        "given": {name: SOURCE_PROBLEM[name] for name in ("means", "covariance", "x")},
    }
    made = made_set(problem, problem, problem, n=40)
    pool = len({str(variant.given) for variant in variants(made.key)})
    assert 3 < pool < 40 and any(f"only {pool} fair variants" in note for note in made.notes)
    assert len({str(variant.given) for variant in variants(made.key)[:pool]}) == pool
    assert len({str(sheet.problems) for sheet in made.key.sheets}) == 40


def test_a_wide_tolerance_is_used_and_its_cost_is_named():
    made = made_set({"family": "risk", "tolerance": {"absolute": 0.4}}, n=3)
    assert "at your tolerance" in made.notes[0]


def test_a_rule_that_nothing_meets_is_named(tmp_path):
    (tmp_path / "never.py").write_text(
        "from exgen.exercises.chain import Ask, Family\n"
        "from exgen.exercises.answers import number\n"
        "family = Family('never')\n"
        "@family.given\n"
        "def a(draw): return draw.integers(1, 9)\n"
        "@family.step\n"
        "def twice(a): return 2 * a\n"
        "family.ask(Ask('twice', number))\n"
        "family.rule('twice it is odd', lambda twice: twice % 2 == 1)\n"
    )
    with pytest.raises(exgen.ExgenError, match=r"problem 1: no fair variant .* twice it is odd"):
        made_set({"family": str(tmp_path / "never.py")})


def test_no_typo_of_one_letter_or_one_swap_is_another_code():
    codes = set(sheet_codes("K7Q2", "seed"))
    assert len(codes) == 31**3
    for code in sorted(codes)[::997]:
        typos = {code[:at] + letter + code[at + 1 :] for at in range(5, 9) for letter in ALPHABET}
        swaps = {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(5, 8)}
        assert (typos | swaps) & codes == {code}


def test_a_wide_tolerance_keeps_the_classes_balanced():
    key = made_set({"family": "linear", "tolerance": {"relative": 0.15}}, n=20).key
    assert Counter(answer(variant, "decision") for variant in variants(key)) == {(0,): 10, (1,): 10}


def test_givens_that_no_asked_part_uses_are_not_variety():
    made = made_set({"family": "linear", "parts": ["inverse_covariance"]}, n=20)
    assert len({str(variant.given["covariances"]) for variant in variants(made.key)}) == 20
