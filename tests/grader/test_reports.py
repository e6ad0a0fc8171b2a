"""The report's figures and the feedback pages. All the people here are made up."""

import numpy as np
import pytest
from lxml import html

import exgen
from exgen.exercises.answer_file import answer_file
from exgen.exercises.key import load_key
from exgen.grader.reports.statistics import common_answers, common_mistakes, distribution, part_figures

# The first source problem: g1 - g2 = 6 - ln 2 - 4(x1 + x2 + x3), and P(ω1 | x) = 0.183.
GIVEN = {
    "means": [[0, 0, 0], [1, 1, 1]],
    "covariance": [["1/4", 0, 0], [0, "1/4", 0], [0, 0, "1/4"]],
    "priors": ["1/3", "2/3"],
    "x": ["0.1", "0.8", "0.8"],
}
RIGHT = {"1a": "diag(4, 4, 4)", "1b": "6 - ln2 - 4(x1 + x2 + x3)", "1c": "0.183", "1d": "2"}
# Without the priors g(x) = -0.8, and 1 / (1 + e^0.8) = 0.310.
NO_PRIORS = RIGHT | {"1b": "6 - 4(x1 + x2 + x3)", "1c": "0.310"}
CLASS = [
    *[NO_PRIORS] * 3,
    *[RIGHT] * 4,
    *[RIGHT | {"1c": "0.0123", "1d": ""}] * 2,
    *[RIGHT | {"1c": "0.367"}] * 2,
    {"1a": "diag(4, 4, 4)"},
]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("reports")
    exgen.make({"problem": [{"family": "linear", "given": GIVEN}]}, n=len(CLASS), seed=1, out=root / "set")
    key = load_key(root / "set")
    (root / "in").mkdir()
    for number, (sheet, answers) in enumerate(zip(key.sheets, CLASS, strict=True)):
        text = answer_file(sheet.code, f"s{number:02}@example.com", key.problems[0].questions, answers)
        (root / f"in/{number}.txt").write_text(text, encoding="utf-8")
    return root


@pytest.fixture(scope="module")
def results(root):
    return exgen.grade(root / "in", set_dir=root / "set")


def first_page(results):
    page = html.parse(results.out / f"feedback/{results.scripts[0].sheets[0]}.html")
    return " ".join(page.find(".//main").text_content().split())


def test_distribution_puts_edges_in_the_higher_tenth_and_full_marks_in_the_last():
    assert distribution([0, 2, 3, 29, 30], 30) == [2, 1, 0, 0, 0, 0, 0, 0, 0, 2]


def test_difficulty_and_discrimination(results):
    earned = np.array(
        [[1, 0, 1, 1]] * 3 + [[1, 1, 1, 1]] * 4 + [[1, 1, 0, 0]] * 2 + [[1, 1, 0, 1]] * 2 + [[1, 0, 0, 0]]
    )
    points = earned * [question.points for question in results.key.problems[0].questions]
    figures = part_figures(results.key, results.scripts)
    assert [part.facility for part in figures] == pytest.approx(earned.mean(axis=0))
    assert figures[0].discrimination is None
    for part, own in zip(figures[1:], points.T[1:], strict=True):
        assert part.discrimination == pytest.approx(np.corrcoef(own, points.sum(axis=1) - own)[0, 1])


def test_common_mistakes_and_unexplained_answers(results):
    assert ("priors_ignored", 3, ("1b",)) in [
        (one.code, one.students, one.parts) for one in common_mistakes(results.scripts)
    ]
    assert {(one.part, one.answer, one.students) for one in common_answers(results.scripts)} == {
        ("1c", "0.0123", 2),
        ("1c", "twice the right answer", 2),
    }


def test_the_report_is_self_contained(results):
    page = html.parse(results.out / "report.html")
    assert "Priors ignored" in page.find(".//main").text_content()
    assert page.xpath("//svg") and not page.xpath("//*[@src] | //link[not(starts-with(@href, 'data:'))]")


def test_feedback_explains_the_marks_and_names_nobody_else(results):
    text = first_page(results)
    for expected in (
        NO_PRIORS["1b"],
        "leaving out the priors",
        "your own answer to 1b",
        "Worked solution",
        "0.183",
    ):
        assert expected in text
    for other in results.scripts[1:]:
        assert other.student.id not in text and other.sheets[0] not in text


def test_solutions_stay_withheld_until_they_are_asked_for(root):
    def grade(**options):
        return first_page(exgen.grade(root / "in", set_dir=root / "set", out=root / "withheld", **options))

    for text in grade(solutions=False), grade():
        assert "leaving out the priors" in text
        assert "0.183" not in text and "Worked solution" not in text
    assert "0.183" in grade(solutions=True)
