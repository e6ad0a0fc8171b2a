"""Student Analysis reports, built by the rules of Canvas's source. All the people are made up."""

import pytest

from exgen.exercises.errors import ExgenError

LEAD = ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted", "attempt"]
# Worked out from the givens of TTBX-ERP2-1, TTBX-S6P4-1 and TTBX-S6P4-3.
ERP2 = "0.333,-0.5,-0.5,1,0.833,-2,-1.01,0.414,ω2"
S6P4 = "0.333,-0.5,-0.5,1,-1.33,2,0.391,0.801,1"
ERROR = "-0.730,4.42,0.844,0.600"
QUESTIONS = [
    "71: TTBX-S6P4-3 · Problem 3",
    "52: TTBX-ERP2-1 · Problem 1,\n(1a) ",
    "53: TTBX-S6P4-1 · Problem 1",
]


def report(*attempts, lead=LEAD):
    """An attempt is a name, an id, its number, and for each question None or its cell and points."""
    rows = [
        [*lead, *(cell for text in QUESTIONS for cell in (text, "10.0")), "n correct", "n incorrect", "score"]
    ]
    for name, user, number, *answers in attempts:
        cells = [cell for answer in answers for cell in answer or ("", "")]
        rows.append([name, user, f"S{user}", "A", 5, "", "2026-10-01 12:00:00 UTC", number, *cells, 0, 0, 0])
    return rows


CLASS = [
    ("Tess Twice", 104, 3, ("", 0), (ERP2, 10), None),
    ("Alma Testwood", 101, 1, (ERROR, 10), (ERP2, 10), None),
    ("Carla Comma", 102, 1, (r"-0\,730,4\,42,0\,844,0\,600", 0), None, (S6P4.replace("0.333", "1/3"), 8.89)),
    ("Tess Twice", 104, 2, (ERROR, 10), None, (S6P4, 10)),
    ("Bea Blank", 103, 1, (",,0.844,", 2.5), ("", 0), None),
    ("Lee Less", 105, 1, ("x", 0), (ERP2, 10), None),
    ("Tess Twice", 104, 1, ("", 0), ("", 0), None),
]
TOTALS = {"S101": 20, "S102": 20, "S103": 4, "S104": 20, "S105": 10}


@pytest.mark.parametrize("lead", [LEAD, ["Nom", "Nº", "sis_id", "a", "b", "c", "envoyé", "tentative"]])
def test_marks(course, lead):
    results = course.grade(course.write("report.csv", report(*CLASS, lead=lead)))
    assert results.totals == TOTALS
    assert {note.student for note in results.review} == {"S105"}
    assert any("did not ask problem 2" in remark for remark in results.remarks)


def test_a_variant_that_lost_its_code_is_not_taken_for_a_blank(course):
    rows = report(*CLASS[1:3])
    rows[0][rows[0].index(QUESTIONS[2])] = "53: Problem 1, edited"
    results = course.grade(course.write("report.csv", rows))
    assert results.totals == {"S101": 20}
    assert course.notes(results, "unreadable_row")[0].student == "Carla Comma"


@pytest.mark.parametrize(("attempt", "points"), [("first", 0), ("last", 10)])
def test_attempts_go_by_their_numbers(course, attempt, points):
    assert course.grade(course.write("report.csv", report(*CLASS)), attempt=attempt).totals["S104"] == points


def test_the_import_file_and_the_differences(course):
    course.grade(course.write("report.csv", report(*CLASS)))
    assert course.upload("canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Bayes homework"],
        ["Points Possible", "", "", "", "", "30"],
        ["Alma Testwood", "101", "S101", "", "", "20"],
        ["Carla Comma", "102", "S102", "", "", "20"],
        ["Bea Blank", "103", "S103", "", "", "4"],
        ["Tess Twice", "104", "S104", "", "", "20"],
    ]
    carla, bea = course.upload("differences")[1:]
    assert carla[2:5] == ["8.89", "20", "20"]
    assert "1a: Canvas misreads “1/3”" in carla[5]
    assert "equal share" in bea[5]


def test_a_canvas_id_is_not_a_student_number(course):
    rows = [[cell for at, cell in enumerate(row) if at != 2] for row in report(*CLASS[1:3])]
    roster = course.write("roster.csv", [["id", "name"], ["101", "Carla Comma"], ["102", "Someone Else"]])
    results = course.grade(course.write("report.csv", rows), roster=roster)
    assert {script.student.id: script.student.name for script in results.scripts} == {
        "101": "Carla Comma",
        "Canvas 101": "Alma Testwood",
    }


def test_an_anonymous_survey_is_refused(course):
    with pytest.raises(ExgenError, match="names no students"):
        course.grade(course.write("report.csv", [row[3:] for row in report(*CLASS)]))


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("Name,ID,SISID,Attempt,ItemID,ItemType,TTBX-ERP2-1 (1a) Find,EarnedPoints,Status", "New Quizzes"),
        ("Username,Question ID 1,Question 1,Answer 1,Possible Points 1,Auto Score 1", "Blackboard's test"),
        ("Org Defined ID,Username,Q #,Q Text,Answer,Answer Match,Score", "Brightspace's attempt"),
    ],
)
def test_layouts_that_cannot_be_read_for_certain_are_refused(course, header, cause):
    titles = header.split(",")
    with pytest.raises(ExgenError, match=cause):
        course.grade(course.write("report.csv", [titles, ["1"] * len(titles)]))
