"""All the people here are made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exgen.exercises.errors import ExgenError
from exgen.grader.intake.contents import read_contents
from exgen.grader.review import Note

CLEAN = "sheet: K7Q2-9XWM\nstudent: alma@example.com\n\n# 1a expects number\n1a: -0.5\n1b: 6 - 4x1\n2a: ω₂\n"
ANSWERS = {"1a": "-0.5", "1b": "6 - 4x1", "2a": "ω₂"}


def read(text, name="answers.txt", encoding="utf-8"):
    return read_contents(text.encode(encoding), name)


def answers(submission):
    return {part: typed for work in submission.work for part, typed in work.answers.items()}


def doubts(submission):
    return {part: cause for work in submission.work for part, cause in work.doubts.items()}


def assert_is_clean(found):
    (submission,) = found
    assert answers(submission) == ANSWERS
    assert not doubts(submission)
    assert {work.sheet for work in submission.work} == {"K7Q2-9XWM"}
    assert submission.signed[0] == "alma@example.com"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_encodings_and_line_ends(encoding, line_end):
    assert_is_clean(read(CLEAN.replace("\n", line_end), encoding=encoding))


@pytest.mark.parametrize(
    "mark", [":", " : ", " = ", ") ", ". ", "\t", " ", " - ", " – ", "：", " -> ", ".) ", "): "]
)
def test_punctuation_after_a_label(mark):
    assert_is_clean(read(CLEAN.replace(": ", mark)))


@pytest.mark.parametrize(
    "label", ["1A:", "(1a)", "1(a)", "1.a:", "1 a)", "Q1a:", "Part 1a:", "- 1a:", "**1a:**", "１ａ："]
)
def test_spellings_of_a_label(label):
    assert_is_clean(read(CLEAN.replace("1a:", label)))


@pytest.mark.parametrize(
    "text",
    [
        "Sheet 3 answers\n===\n\n" + CLEAN,
        CLEAN.replace("sheet: K7Q2-9XWM", "SHEET CODE: k7q2 9xwm"),
        CLEAN.replace("sheet: K7Q2-9XWM", "Homework K7Q2-9XWM"),
        CLEAN.replace("2a:", "\nProblem 2: least risk\n(a)"),
        CLEAN.replace("1b: ", "1b:\n\n  "),
        CLEAN.replace("-0.5", "-0.5  # I think"),
        CLEAN.replace("1a:", "1a:\n1a:"),
        CLEAN + "\nName: Alma Testwood\n",
        "<html><head><title>1c: x</title></head><body><p>"
        + CLEAN.replace("\n", "<br>").replace(" ", "&nbsp;"),
    ],
)
def test_edits_that_change_nothing(text):
    assert_is_clean(read(text))


@pytest.mark.parametrize("name", ["answers.txt.txt", "answers", "ANSWERS.TXT", "answers.csv"])
def test_any_file_name(name):
    assert_is_clean(read(CLEAN, name))


@pytest.mark.parametrize("rest", ["0 4", "4x2 - 3", "2e-3", "4 I", "- 2x1", "[0, 4]]"])
def test_an_answer_over_several_lines(rest):
    (submission,) = read(f"1a: 4 0\n{rest}\n1b: 2")
    assert answers(submission) == {"1a": f"4 0\n{rest}", "1b": "2"}


def test_a_raised_power_in_a_page_stays_a_power():
    (submission,) = read("<p>1a: x<sub>1</sub><sup>2</sup> &lt; 3</p>")
    assert answers(submission) == {"1a": "x1^(2) < 3"}


def test_closing_words_are_reported_rather_than_joined_to_the_last_answer():
    submission, note = read(CLEAN + "\nThanks, Alma\n")
    assert answers(submission) == ANSWERS
    assert (note.concern, note.detail[-12:]) == ("stray_text", "Thanks, Alma")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1a: 1\n1a: 2", "more than one"), ("1a - 3\n1b 4", "minus sign"), ("1a: " + "1" * 6000, "longer than")],
)
def test_answers_in_doubt(text, cause):
    assert cause in doubts(read(text)[0])["1a"]


def test_files_pasted_together_stay_apart():
    first, second = read(CLEAN + "student: bo@example.com\nsheet: K7Q2-AAAA\n1a: 7")
    assert_is_clean([first])
    assert (second.signed, second.work[0].sheet, answers(second)) == (
        ("bo@example.com",),
        "K7Q2-AAAA",
        {"1a": "7"},
    )


@pytest.mark.parametrize(
    "table",
    [
        "sheet,student,1a,1b,2a\nK7Q2-9XWM,alma@example.com,-0.5,6 - 4x1,ω₂",
        "Sheet 1a results\n\n2A;Student;Q1(a);1b;SHEET\n;;;;\nω₂;alma@example.com;-0.5;6 - 4x1;k7q2-9xwm",
        "Timestamp,Email Address,Your sheet code,1a. Posterior,1a. Posterior [Score],"
        "1b: Use 1a,Decision (2a)\n"
        "4/1/2027 10:00,alma@example.com,K7Q2-9XWM,-0.5,0 / 1,6 - 4x1,ω₂",
        "ID,Start time,Completion time,Email,Name,Blatt,1a,Points - 1a,Feedback - 1a,1b,2a\n"
        "1,1/4/27,1/4/27,alma@example.com,Alma Testwood,K7Q2-9XWM,-0.5,0,,6 - 4x1,ω₂",
        "sheet,K7Q2-9XWM\nstudent,alma@example.com\n1a,-0.5\n1b,6 - 4x1\n2a,ω₂",
    ],
    ids=["plain", "untidy", "Google Forms", "Microsoft Forms", "two columns"],
)
@pytest.mark.parametrize("name", ["table.csv", "table.txt"])
def test_tables(table, name):
    assert_is_clean(read(table, name))


@pytest.mark.parametrize(
    "date", ["03-Jan", "Jan-03", "1. Mrz", "01/03/2027", "2027-03-01 00:00:00", "1月3日"]
)
def test_a_fraction_that_became_a_date_is_in_doubt(date):
    (submission,) = read(f"sheet,1a,1b\nK7Q2-9XWM,{date},1/3", "table.csv", "utf-8-sig")
    assert list(doubts(submission)) == ["1a"]


def test_a_row_whose_cells_have_shifted_is_not_graded():
    shifted, whole = read("sheet,1a,1b\nK7Q2-9XWM,0,5,2\nK7Q2-AAAA,0.5,2", "table.csv")
    assert (shifted.concern, shifted.source) == ("unreadable_row", "table.csv, row 2")
    assert answers(whole) == {"1a": "0.5", "1b": "2"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Dear lecturer, I was ill.", "found no answers"),
        ("{\\rtf1 1a: 3}", "word processor"),
        ("%PDF-1.7", "a PDF"),
        ("student,1a,points,max_points\nalma,1,1,2", "table of marks"),
        ("email,Homework 1a\nalma@example.com,7", "found no answers"),
        ("sheet,1a,1a again\nK7Q2-9XWM,1,2", "two columns are for part 1a"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ExgenError, match=cause):
        read(text, "file.csv")


PIECES = ["1a", "2B", "sheet", "student", "K7Q2-9XWM", "<p>", "<![", "Problem 1", "a)", *':,;"\n\t -#(0ω\0']


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(["a.txt", "a.csv"]))
def test_any_text_is_read_or_refused(text, name):
    try:
        found = read(text, name)
    except ExgenError as error:
        assert "\n" not in str(error)
    else:
        assert found and all(isinstance(one, Note) or one.work for one in found)
