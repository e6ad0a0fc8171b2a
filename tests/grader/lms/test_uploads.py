"""Gradebook import files. All the people are made up."""

from pathlib import Path

import pytest

from exgen.exercises.errors import ExgenError

GRADEBOOK = Path("sets/quiz/grades/gradebook")
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Bayes homework (77),HW 2 (78),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,15.00,"1,000.00",(read only)
"Testwood, Alma",101,S1,alma,A,,,0
"Never, Nora",102,S2,nora,A,3.00,,0
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Bayes homework [Total Pts: 15 Score] |66"
"Testwood"\t"Alma"\t"alma"\t"007"\t""
"Never"\t"Nora"\t"nora"\t"008"\t"3"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Bayes homework Points Grade <Numeric MaxPoints:15>,End-of-Line Indicator
#007,#alma,,#
#008,#nora,3,#
"""


def grade_files(course, roster, encoding="utf-8", **options):
    """Alma earns 2 of 30, Nora sends nothing, and a stranger signs a file."""
    Path("roster.csv").write_text(roster, encoding=encoding)
    for name in ("alma", "stranger@example.com"):
        Path(f"{name}.txt").write_text(course.answer_file(name))
    return course.grade("alma.txt", "stranger@example.com.txt", roster="roster.csv", **options)


def test_moodle_gets_the_quizs_own_scale_and_no_row_without_a_sure_mark(course):
    course.grade("responses.csv", roster="gradebook.csv")
    marks = {
        "alma": "10",
        "jose": "8.67",
        "fran": "10",
        "tess": "10",
        "sam": "8",
        "joerg": "10",
        "xiaoming": "8.67",
    }
    assert course.upload("moodle") == [
        ["Email address", "Bayes homework (out of 10)"],
        *([f"{name}@example.com", mark] for name, mark in marks.items()),
    ]
    overrides = "".join(f"bea@example.com,3{letter},1\n" for letter in "abc")
    Path("sets/quiz/overrides.csv").write_text(f"student,part,points\n{overrides}")
    course.grade("responses.csv")
    assert course.upload("moodle")[-1] == ["bea@example.com", "4.33"]


@pytest.mark.parametrize(
    ("lms", "roster", "encoding", "expected"),
    [
        (
            "canvas",
            CANVAS,
            "utf-8",
            "Student,ID,SIS User ID,SIS Login ID,Section,Bayes homework (77)\n"
            'Points Possible,,,,,15\n"Testwood, Alma",101,S1,alma,,1\n',
        ),
        (
            "blackboard",
            BLACKBOARD,
            "utf-16",
            '"Username","Bayes homework [Total Pts: 15 Score] |66"\n"alma","1"\n',
        ),
        (
            "brightspace",
            BRIGHTSPACE,
            "utf-8",
            "OrgDefinedId,Bayes homework Points Grade,End-of-Line Indicator\n007,1,#\n",
        ),
    ],
)
def test_a_gradebook_export_gets_its_own_import_file(course, lms, roster, encoding, expected):
    results = grade_files(course, roster, encoding)
    assert [path.name for path in GRADEBOOK.iterdir()] == [f"{lms}.csv"]
    assert (GRADEBOOK / f"{lms}.csv").read_text(encoding="utf-8-sig") == expected
    assert [note.student for note in course.notes(results, "not_uploaded")] == ["stranger@example.com"]


def test_a_chosen_column_holds_for_later_runs(course):
    grade_files(course, CANVAS, column="hw 2")
    course.grade("alma.txt")
    assert [row[-1] for row in course.upload("canvas")] == ["HW 2 (78)", "1000", "66.67"]


def test_a_plain_roster_gets_a_file_only_when_asked(course):
    grade_files(course, "username\nalma\nnora\n")
    assert not GRADEBOOK.exists()
    course.grade("alma.txt", gradebook="Blackboard")
    assert course.upload("blackboard") == [["Username", "Bayes homework"], ["alma", "2"]]
    course.grade("alma.txt", gradebook=["brightspace"])
    assert [path.name for path in GRADEBOOK.iterdir()] == ["brightspace.csv"]


def test_a_file_that_cannot_be_written_is_explained_and_costs_no_other(course):
    grade_files(course, "username\nalma\nnora\n", gradebook="moodle")
    remarks = " ".join(course.grade("alma.txt", gradebook="canvas").remarks)
    assert "no file for Canvas's gradebook" in remarks and "--roster" in remarks
    assert [path.name for path in GRADEBOOK.iterdir()] == ["moodle.csv"]
    assert "Removed gradebook/moodle.csv" in " ".join(
        course.grade("alma.txt", gradebook="blackboard").remarks
    )


@pytest.mark.parametrize("asked", [["canvas"], ["canvas", "moodle"]])
def test_a_request_that_was_not_met_is_forgotten(course, asked):
    grade_files(course, "email\nalma@example.com\n", gradebook="moodle")
    assert "Canvas" in " ".join(course.grade("alma.txt", gradebook=asked).remarks)
    for later in (None, "blackboard", None):
        assert "Canvas" not in " ".join(course.grade("alma.txt", gradebook=later).remarks)
        assert [path.name for path in GRADEBOOK.iterdir()] == ["moodle.csv"]


@pytest.mark.parametrize(
    ("roster", "advice"),
    [
        ("name,email\nAl One,al@example.com", "same Email address in both, add --gradebook moodle"),
        ("name,id\nAl One,007", "same ID number in both, add --gradebook moodle"),
        ("name\nAl One", "none is known; give its gradebook export as --roster"),
    ],
)
def test_an_assignment_with_a_registrys_roster_is_told_what_works(course, roster, advice):
    Path("roster.csv").write_text(roster)
    folder = Path("download/Al One_1_assignsubmission_file")
    folder.mkdir(parents=True)
    (folder / "a.txt").write_text(course.answer_file())
    assert advice in " ".join(course.grade("download", roster="roster.csv").remarks)
    course.grade("download", gradebook="moodle")
    assert (GRADEBOOK / "moodle.csv").exists() == ("--gradebook" in advice)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"column": "HW 9"}, "--column: the roster has no column 'HW 9'"),
        ({"gradebook": "canvs"}, "did you mean 'canvas'"),
        ({"attempt": "worst"}, "--attempt: there is no 'worst'"),
    ],
)
def test_faulty_options(course, options, cause):
    with pytest.raises(ExgenError, match=cause):
        grade_files(course, CANVAS, **options)
