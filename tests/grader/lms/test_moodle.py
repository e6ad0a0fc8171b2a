"""Real downloads from Moodle. Each expected mark follows from what was typed and docs/marking.md."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exgen.exercises.errors import ExgenError
from exgen.grader.lms.moodle import split_response

TOTALS = {
    "alma@example.com": 30,
    "fran@example.com": 30,  # 1/3 and -1/2
    "joerg@example.com": 30,  # decimal commas, in German
    "jose@example.com": 26,  # −0.5; costs transposed in 2c (4 points), and 2d follows
    "xiaoming@example.com": 26,  # in Chinese; no priors in 1b (4 points), and 1c and 1d follow
    "tess@example.com": 30,  # three attempts, with one, three and two problems answered
    "sam@example.com": 24,  # `7; part 2: 2` in 1a (2 points) and `<0.5` in 3b (4 points)
    "bea@example.com": 10,  # problem 2 blank; `a<b` and `c>d` in problem 3
}
STARTED, GRADE, QUESTION = 4, 7, 8


def rows_of(rows, name):
    return [row for row in rows if row[2] == f"{name}@example.com"]


@pytest.mark.parametrize("name", ["responses.csv", "responses.xlsx", "responses.ods", "responses-de.csv"])
def test_every_download_gives_the_same_marks(course, name):
    results = course.grade(name)
    assert results.totals == TOTALS
    assert {(note.concern, note.student.partition("@")[0], note.part) for note in results.review} == {
        ("unfinished_attempt", "ivan", ""),
        ("not_uploaded", "bea", ""),
        *(("unreadable_answer", "sam", part) for part in ("1a", "3b")),
        *(("unreadable_answer", "bea", part) for part in ("3a", "3b", "3c")),
    }


def test_mistakes_are_named_and_followed_through(course):
    scripts = {script.student.id: script for script in course.grade("responses.csv").scripts}
    jose = {mark.part: mark for mark in scripts["jose@example.com"].marks}
    assert (jose["1a"].status, jose["2c"].status, jose["2d"].status) == ("correct", "wrong", "follow_through")
    assert "priors_ignored" in scripts["xiaoming@example.com"].marks[1].reasons


def test_differences_from_moodle_have_their_causes(course):
    course.grade("responses.csv")
    assert [(row[0].partition("@")[0], *row[2:6]) for row in course.upload("differences")[1:]] == [
        ("fran", "9.5", "10", "10", "1a: Moodle misreads “1/3”"),
        ("jose", "8", "8.67", "10", "1a: Moodle misreads “−0.5”; 2d: follow-through from 2c"),
        ("sam", "8.5", "8", "10", "1a: not readable in the report"),
        ("xiaoming", "8.56", "8.67", "10", "1b: Moodle credits each box alone; 1c: follow-through from 1b"),
    ]


def test_a_difference_that_the_answers_do_not_explain_is_put_down_to_moodle(course):
    rows = course.read("responses.csv")
    rows_of(rows, "alma")[0][GRADE] = "7.00"
    course.grade(course.write("changed.csv", rows))
    assert "changed in Moodle" in course.upload("differences")[1][5]


@pytest.mark.parametrize(("attempt", "points"), [("first", 10), ("best", 30), ("LAST", 20)])
def test_the_chosen_attempt_counts_and_the_choice_holds(course, attempt, points):
    assert course.grade("responses.csv", attempt=attempt).totals["tess@example.com"] == points
    assert course.grade("responses.xlsx").totals["tess@example.com"] == points


@pytest.mark.parametrize(
    "dates",
    [
        ("30 December 2026  11:00 PM", "2 January 2027  11:30 AM", "2 January 2027  1:00 PM"),
        ("28. Februar 2027  09:00", "1. März 2027  09:00", "1. April 2027  08:00"),
        ("2027年01月9日 19:12", "2027年01月10日 09:12", "2027年02月1日 09:12"),
    ],
)
def test_attempts_go_by_date_however_the_rows_are_sorted(course, dates):
    header, *rows = course.read("responses.csv")
    for row, date in zip(rows_of(rows, "tess"), dates, strict=True):
        row[STARTED] = date
    name = course.write("sorted.csv", [header, *sorted(rows, key=lambda row: row[GRADE])])
    assert course.grade(name, attempt="first").totals["tess@example.com"] == 10
    assert course.grade(name, attempt="last").totals["tess@example.com"] == 20


def test_dates_that_could_be_in_either_order_are_refused(course):
    rows = course.read("responses.csv")
    for row, day in zip(rows_of(rows, "tess"), ["1/2", "2/1", "3/1"], strict=True):
        row[STARTED] = f"{day}/2027 10:00"
    with pytest.raises(ExgenError, match="cannot tell the last attempt"):
        course.grade(course.write("resaved.csv", rows), attempt="last")


def test_an_attempt_that_might_have_been_the_best_is_listed(course):
    rows = course.read("responses.csv")
    rows_of(rows, "tess")[1][QUESTION + 1] = rows_of(rows, "tess")[1][QUESTION + 3] = "part 1: ad"
    results = course.grade(course.write("lost.csv", rows))
    assert results.totals["tess@example.com"] == 20
    (note,) = [note for note in results.review if note.student == "tess@example.com"]
    assert "might beat" in note.detail


def test_a_later_download_settles_an_attempt_in_progress(course):
    course.grade("responses.csv")
    rows = course.read("responses.csv")
    rows_of(rows, "ivan")[0][3:] = rows_of(rows, "alma")[0][3:]
    results = course.grade(course.write("responses (1).csv", rows))
    assert results.totals == TOTALS | {"ivan@example.com": 30}
    assert not course.notes(results, "unfinished_attempt")


def test_an_attempt_in_progress_is_not_graded_even_with_responses(course):
    rows = course.read("responses.csv")
    rows_of(rows, "ivan")[0][QUESTION:] = rows_of(rows, "alma")[0][QUESTION:]
    assert course.grade(course.write("interactive.csv", rows)).totals == TOTALS


def untitled(rows):
    """As in a language that exgen has no word of."""
    titles = [f"Ж{'ж' * at}/10,00" if "/" in title else f"Ж{'ж' * at}" for at, title in enumerate(rows[0])]
    return [titles, *rows[1:]]


def test_titles_need_not_be_understood(course):
    results = course.grade(course.write("other.csv", untitled(course.read("responses.csv"))))
    assert results.totals == TOTALS
    assert results.scripts[0].student.name == "Alma Testwood"


def test_a_quiz_with_no_grade_column(course):
    rows = [row[:GRADE] + row[GRADE + 1 :] for row in course.read("responses.csv")]
    assert course.grade(course.write("ungraded.csv", rows)).totals == TOTALS


@pytest.mark.parametrize("retitle", [list, untitled])
def test_right_answers_are_never_taken_for_responses(course, retitle):
    rows = course.read("responses-de.csv")
    rows = [[cell for at, cell in enumerate(row) if at not in (9, 12, 15)] for row in rows]
    with pytest.raises(ExgenError, match="tick 'responses'"):
        course.grade(course.write("key.csv", retitle(rows)))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("no-question-text.csv", "tick 'question text'"),
        ("grades-report.csv", "download Results > Responses"),
        ("gradebook.csv", "give it as --roster"),
    ],
)
def test_the_wrong_download_says_what_to_do(course, name, cause):
    with pytest.raises(ExgenError, match=cause):
        course.grade(name)


def test_other_questions_are_left_alone_and_so_is_the_quiz_grade(course):
    header, *rows = course.read("responses.csv")
    rows = [[*header, "Question 4", "Response 4"], *([*row, "Explain.", "Because"] for row in rows)]
    results = course.grade(course.write("mixed.csv", rows))
    assert results.totals == TOTALS
    assert [listing.name for listing in results.listings] == ["gradebook/moodle.csv"]
    assert course.upload("moodle")[0][1:] == ["Bayes homework (out of 30)", "Bayes homework (out of 100)"]


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        (QUESTION, "Edited, and now with no code", "does not start with its variant code"),
        (QUESTION + 2, "TTBX-KJR6-1 · Problem 1, drawn twice", "two questions of problem 1"),
        (2, "fran@example.com", "does not tell this student from another"),
    ],
)
def test_a_doubtful_row_is_not_graded(course, column, text, cause):
    rows = course.read("responses.csv")
    rows_of(rows, "alma")[0][column] = text
    results = course.grade(course.write("edited.csv", rows))
    assert "Alma Testwood" not in [script.student.name for script in results.scripts]
    assert cause in course.notes(results, "unreadable_row")[0].detail


def test_drawn_variants_are_nobody_elses_sheet(course):
    key = Path("sets/quiz/key.json")
    text = key.read_text(encoding="utf-8")
    for name in ("alma", "fran", "nora"):
        text = text.replace('"student":null', f'"student":"{name}@example.com"', 1)
    key.write_text(text, encoding="utf-8")
    results = course.grade("responses.csv")
    assert results.totals == TOTALS
    assert not {"wrong_sheet", "shared_sheet", "duplicate"} & {note.concern for note in results.review}


@pytest.mark.parametrize(
    ("response", "count", "boxes"),
    [
        ("part 1: 1;2; part 2: ; part 3:", 3, ["1;2", "", ""]),
        ("partie 1\xa0: 0,5; partie 2\xa0: <2", 2, ["0,5", "<2"]),
        ("子问题 1：-1; 子问题 2：ω2", 2, ["-1", "ω2"]),
        ("1. zatia: 2. zatia; 2. zatia: 3", 2, ["2. zatia", "3"]),
        ("part 1: part 2: 5; part 2: 6", 2, ["part 2: 5", "6"]),
        ("Teil 1: 1; part 2: 5; Teil 2: 6", 2, ["1; part 2: 5", "6"]),
        ("part 1: 1; part 2: 7; part 2: 2; part 3: 3", 3, [None, None, "3"]),
        ("part 1: ad; part 3: 3", 3, None),
        ("part 1: 1; part 2: 2; part 3: 3", 2, None),
        ("0.5", 1, None),
    ],
)
def test_splitting(response, count, boxes):
    assert split_response(response, count) == boxes


PIECES = st.sampled_from(
    ["; part 1:", "; part 2: ", "; part 3:", "; part 4: ", "part 2:", ";", ",", " ", "7"]
)


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.lists(PIECES, max_size=3).map("".join), min_size=1, max_size=4))
def test_a_box_is_read_as_it_was_typed_or_not_at_all(typed):
    response = "; ".join(f"part {number}: {text}" for number, text in enumerate(typed, 1)).strip()
    boxes = split_response(response, len(typed)) or [None] * len(typed)
    assert all(box in (None, text.strip()) for box, text in zip(boxes, typed, strict=True))
