import base64
import math
import re
from fractions import Fraction

import pytest
from lxml import etree
from making import SOURCE_PROBLEM
from quizzes import (
    AWKWARD,
    AWKWARD_ASSIGNMENT,
    FAMILIES,
    NAMES,
    boxes,
    cloze,
    export,
    family_export,
    is_right,
    probes,
    text_nodes,
    visible,
)

import exgen

SOURCE = {"family": "linear", "given": SOURCE_PROBLEM}


def questions(exported):
    return etree.fromstring(exported.files["moodle.xml"]).findall("question[@type='cloze']")


def read(question):
    return cloze(question.findtext("questiontext/text"))


def check_gaps(exported):
    variants = exported.variants()
    for question in questions(exported):
        text, gaps = read(question)
        problem, variant = variants[re.match(r"<p>([-\w]+) ", text)[1]]
        earned = dict.fromkeys(problem.questions, 0)
        for gap, (asked, part, place, field) in zip(gaps, boxes(problem, variant), strict=True):
            earned[asked] += Fraction(gap.weight, sum(one.weight for one in gaps))
            if gap.kind == "MULTICHOICE":
                assert tuple(visible(one.answer) for one in gap.alternatives) == asked.form.options
                for option, one in zip(asked.form.options, gap.alternatives, strict=True):
                    assert (one.percent == 100) == is_right(exported.key, problem, asked, part, place, option)
                continue
            for typed, right in probes(field):
                assert (gap.matching(typed).percent == 100) == right
                # The grader takes any multiple of a function, so it forgives more there.
                if right or asked.form.kind != "function":
                    assert is_right(exported.key, problem, asked, part, place, repr(typed)) == right
        assert earned == {q: Fraction(q.max_points) / Fraction(problem.max_points) for q in problem.questions}


@pytest.mark.parametrize("family", FAMILIES)
def test_each_gap_accepts_what_the_grader_does_and_weighs_what_the_key_says(family):
    exported = family_export("moodle", family)
    assert [question.findtext("idnumber") for question in questions(exported)] == list(exported.variants())
    check_gaps(exported)


@pytest.mark.parametrize("tolerance", [{"relative": 0.05}, {"absolute": 1e-7}])
def test_a_lecturers_tolerance_and_uneven_points(tolerance):
    check_gaps(
        export("moodle", {"problem": [{"family": "linear", "tolerance": tolerance, "points": 3.33}]}, 2)
    )


def test_weights_fit_moodles_column():
    parts = {"inverse_covariance": 1234.567, "decision_function": 0.5, "posterior": 9999}
    _, gaps = read(questions(export("moodle", {"problem": [SOURCE | {"parts": parts}]}))[0])
    total = sum(gap.weight for gap in gaps)
    assert total < 100_000
    assert gaps[-1].weight / total == pytest.approx(9999 / sum(parts.values()), abs=1e-4)


def test_the_source_problem_is_one_question_with_its_published_answers():
    (question,) = questions(export("moodle", {"problem": [SOURCE]}, n=4))
    *numbers, decision = read(question)[1]
    right = [4, 0, 0, 0, 4, 0, 0, 0, 4, -4, -4, -4, 6 - math.log(2), 1 - 0.816550]
    assert [gap.matching(value).percent for gap, value in zip(numbers, right, strict=True)] == [100] * 14
    assert [float(gap.alternatives[0].answer.split(":")[0]) for gap in numbers] == pytest.approx(
        right, rel=1e-3
    )
    assert [one.percent for one in decision.alternatives] == [0, 100]

    assert "leaving out the priors" in numbers[12].matching(6).feedback
    assert r"\(\Sigma^{-1}\) belongs" in numbers[0].matching(0.25).feedback
    assert numbers[13].matching(0.817).percent == 0 and numbers[13].matching(0.817).feedback
    # Moodle sizes a box by its longest answer.
    assert len({max(len(one.answer.split(":")[0]) for one in gap.alternatives) for gap in numbers}) == 1


@pytest.mark.parametrize("family", FAMILIES)
def test_the_solution_and_its_figures_are_feedback_and_not_in_the_text(family):
    for question in questions(family_export("moodle", family)):
        text, solution = read(question)[0], question.findtext("generalfeedback/text")
        assert "Answer." in solution and "Answer." not in text
        assert not re.search("NUMERICAL|MULTICHOICE|consistent with", text)
        assert ("0.9997" in text) == (r"\Phi" in text)
        files = {file.get("name"): file.text for file in question.findall("generalfeedback/file")}
        assert re.findall(r'src="@@PLUGINFILE@@/(.*?)"', solution) == list(files)
        assert all(etree.fromstring(base64.b64decode(svg)).tag.endswith("svg") for svg in files.values())


def test_a_figure_is_attached():
    assert questions(family_export("moodle", "error"))[0].find("generalfeedback/file") is not None


def test_a_lecturers_text_stays_text():
    exported = export("moodle", AWKWARD_ASSIGNMENT)
    check_gaps(exported)
    text, gaps = read(questions(exported)[0])
    assert [visible(one.answer) for one in gaps[-1].alternatives] == NAMES
    assert all(f"{start} {AWKWARD}" in visible(text) for start in "PIQN")
    assert "{#" not in text and "(n)" not in text
    assert not [node for node in text_nodes(text) if "$$" in node or r"\(z" in node]
    # Moodle's maths filter escapes any tag between braces.
    assert not re.search(r"\{[^}]*<", text)
    path = etree.fromstring(exported.files["moodle.xml"]).findtext("question/category/text")
    *_, quiz, problem = names = [name.strip().replace("//", "/") for name in re.split("(?<!/)/(?!/)", path)]
    assert len(names) == 4
    assert (visible(quiz), visible(problem)) == (
        f"{exported.key.set} T {AWKWARD}/",
        f"Problem 1. P {AWKWARD}",
    )


@pytest.mark.parametrize("form", ["moodle", "canvas", "qti21", "blackboard"])
def test_an_answer_with_no_box_is_refused_before_anything_is_written(form, tmp_path):
    given = {"means": [[0], [0]], "covariances": [[[1]], [[4]]], "priors": ["1/10", "9/10"]}
    with pytest.raises(exgen.ExgenError, match="the answer to 1a is 'none'"):
        exgen.make(
            {"problem": [{"family": "error", "given": given}]}, n=1, formats=[form], out=tmp_path / "s"
        )
    assert not list(tmp_path.iterdir())
