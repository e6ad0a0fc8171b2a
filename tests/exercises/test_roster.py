"""All the people here are made up."""

import pytest

from exgen.exercises.errors import ExgenError
from exgen.exercises.roster import Student, read_roster


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv")

    return read


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("007\n008\n", ["007", "008"]),
        ("id,name\n---,---\n007,Alma\nTotal,1", ["007"]),
        ("No.,id,name\n1,007,Alma\n2,008,Bo\n\nTotal students: 2\nOffice of the Registrar", ["007", "008"]),
        ("id,name\n007,Alma\nTotal students: 1\nPrinted on 1 May 2027\nPage 1 of 1", ["007"]),
        ("name,id\nAlma Testwood,007\nNumber of students,1", ["007"]),
        ("id,name\n007,Alma\nAnzahl Teilnehmer: 1", ["007"]),
        ("007\n008\n2 students", ["007", "008"]),
        ("id,name\nMATH 1,Alma\nMATH 2", ["MATH 1", "MATH 2"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ("Alma Testwood\nCount Page", ["Alma Testwood", "Count Page"]),
        ("alma\n\nbo\n", ["alma", "bo"]),
        ("Student ID\n007\n008", ["007", "008"]),
        ("student\n007\n008", ["007", "008"]),
        ("Class of 2027\n\na@example.com\nb@example.com", ["a@example.com", "b@example.com"]),
        ("a@example.com, b@example.com", ["a@example.com", "b@example.com"]),
        ("Alma Testwood <a@example.com>\nComma, Bo <b@example.com>", ["a@example.com", "b@example.com"]),
        ("Alma Testwood,a@example.com\nBo Comma,b@example.com", ["a@example.com", "b@example.com"]),
        ("Alma Testwood\nBo Comma", ["Alma Testwood", "Bo Comma"]),
        ("Week 3\nNAME;Matrikel-Nr.\nAlma;007\n;\nBo;008", ["007", "008"]),
        ("Etunimi,Sähköposti\nAlma,a@example.com\nBo,b@example.com", ["a@example.com", "b@example.com"]),
        ("ID,Name,Student Number\n1,Alma,007\n2,Bo,008", ["007", "008"]),
        ("Name,Advisor Email\nAlma,t@example.com\nBo,u@example.com", ["Alma", "Bo"]),
        ("Name,Tutor,Address\nAlma,t@example.com,a@example.com", ["a@example.com"]),
        ("id,name\nSection A\n007,Alma\nSection B,\n008,Bo", ["007", "008"]),
        ("Group 1:\na@example.com\nGroup 2:\nb@example.com", ["a@example.com", "b@example.com"]),
        ("Last name,First name\nClass,Anna\nComma,Bo", ["Anna Class", "Bo Comma"]),
        ("Lab B12\n007\nLab II\n008", ["007", "008"]),
        ("Group 1\nGroup 2", ["Group 1", "Group 2"]),
        ("Alma <a@example.com>; Bo <b@example.com>;", ["a@example.com", "b@example.com"]),
        ("Comma, Bo <b@example.com>, Alma <a@example.com>", ["b@example.com", "a@example.com"]),
        ("id,email\n007,a@example.com\n,b@example.com", ["a@example.com", "b@example.com"]),
    ],
)
def test_lists_and_tables(read, text, ids):
    assert [student.id for student in read(text)] == ids


@pytest.mark.parametrize(
    ("text", "student"),
    [
        (
            '"First name","Last name","ID number",Institution,"Email address"\n'
            "Alma,Testwood,007,,a@example.com",
            Student("007", "Alma Testwood", {"id": "007", "email": "a@example.com"}),
        ),
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,HW (1)\n,,,,,Manual Posting\n"
            "    Points Possible,,,,,10\n"
            '"Testwood, Alma",41,S7,alma,A,3\n"Student, Test",99,,f00d,A,',
            Student("S7", "Testwood, Alma", {"sis_user_id": "S7", "sis_login_id": "alma", "canvas_id": "41"}),
        ),
        (
            '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n"Testwood"\t"Alma"\t"alma"\t""',
            Student("alma", "Alma Testwood", {"username": "alma"}),
        ),
        (
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#007,#alma,Testwood,Alma,#",
            Student("007", "Alma Testwood", {"org_defined_id": "007", "username": "alma"}),
        ),
    ],
    ids=["Moodle", "Canvas", "Blackboard", "Brightspace"],
)
def test_gradebook_exports_keep_every_identifier(read, text, student):
    assert read(text) == [student]


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize("column", ["SIS Login ID", "HW (1)"])
def test_a_canvas_header_in_any_letter_case(read, case, column):
    header = case(f"Student,ID,Section,{column}")
    (student,) = read(f'{header}\nPoints Possible,,,\n"Testwood, Alma",41,A,5')
    assert student.identifiers["canvas_id"] == "41"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a@example.com\nb@example.com\nA@Example.com", "rows 1 and 3 both list"),
        ("id,email\n1,a@example.com\n2,a@example.com", "rows 2 and 3 both list a@example.com"),
        ("id,name\n1,Alma\n,Bo", "row 3 has no student id"),
        ("id,name\n1,Alma\n,Bo Comma\nTotal students: 2", "row 3 has no student id"),
        ("id\n2.02701E+11", "row 2: a spreadsheet has rounded"),
        ("group,seat\nA,1\nB,2", "no column identifies"),
        ("name,id\nComma, Bo,8", "row 2 has more cells"),
        ("id,name\n", "lists no students"),
        ("", "lists no students"),
    ],
)
def test_faults_name_the_file_and_the_rows(read, text, cause):
    with pytest.raises(ExgenError, match=rf"roster\.csv: .*{cause}"):
        read(text)
