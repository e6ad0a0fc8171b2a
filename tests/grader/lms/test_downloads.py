"""Assignment downloads. All the people are made up."""

import zipfile
from pathlib import Path

import pytest


def zipped(files, name="submissions.zip"):
    with zipfile.ZipFile(name, "w") as archive:
        for member, text in files.items():
            archive.writestr(member, text)
    return name


def page(text):
    return "<!DOCTYPE html><html><body><p>" + text.replace("\n", "<br>") + "</p></body></html>"


def test_moodle_folders_outrank_signatures(course):
    files = {
        "Tess OTwice_5_assignsubmission_file/answers.txt": course.answer_file("alma@example.com"),
        "小明 王_3_assignsubmission_onlinetext/onlinetext.html": page(course.answer_file(right=False)),
        "Sam Semi, Jr._12_assignsubmission_file_answers.txt": course.answer_file(),
        "Bea Blank_101_assignsubmission_file/Fran Fraction_1_assignsubmission_file_a": course.answer_file(),
        "Nora Never_7_assignsubmission_file/scan.pdf": "%PDF",
    }
    results = course.grade(zipped(files), roster="gradebook.csv")
    assert results.totals == {"000104": 2, "000108": 0, "000106": 2, "000109": 2}
    assert course.notes(results, "unreadable_file")[0].student == "Nora Never"
    assert course.upload("moodle")[1] == ["tess@example.com", "2", "6.67"]


def test_a_worksheet_tells_namesakes_apart_but_not_another_assignments(course):
    header = ["Identifier", "Full name", "Email address", "Grade", "Maximum grade"]
    people = [(1, "Al Same", "al1"), (2, "Al Same", "al2"), (3, "Bo Third", "bo"), (4, "Cy Fourth", "cy")]
    rows = [[f"Participant {number}", name, f"{user}@example.com", "", "10"] for number, name, user in people]
    files = {
        "Al Same_1_assignsubmission_file/a.txt": course.answer_file(),
        "Al Same_2_assignsubmission_file/a.txt": course.answer_file(right=False),
        "Cy Fourth_3_assignsubmission_file/a.txt": course.answer_file(),
    }
    results = course.grade(zipped(files), roster=course.write("worksheet.csv", [header, *rows]))
    assert results.totals == {"al1@example.com": 2, "al2@example.com": 0, "cy@example.com": 2}


def test_two_logins_are_never_one_student(course):
    Path("roster.txt").write_text("a1@example.com\nb2@example.com\nc3@example.com\n")
    files = {
        "Al One_1_assignsubmission_file/a.txt": course.answer_file("a1@example.com"),
        "Bo Two_2_assignsubmission_file/a.txt": course.answer_file("a1@example.com", right=False),
        "Cy Three_3_assignsubmission_file/a.txt": course.answer_file("c3@example.com"),
    }
    results = course.grade(zipped(files), roster="roster.txt")
    assert results.totals == {"Participant 1": 2, "Participant 2": 0, "c3@example.com": 2}
    assert "--roster" in course.notes(results, "not_uploaded")[0].detail


def test_canvas_names(course):
    files = {
        "testwoodalma_101_9001_answers.txt": course.answer_file("someone@example.com"),
        "muñozpeñajosé_LATE_102_9002_hw_1_2_final.txt": course.answer_file(right=False),
        "otwicetess_104_text.html": page(course.answer_file()),
    }
    assert course.grade(zipped(files)).totals == {"101": 2, "102": 0, "104": 2}
    assert [row[1] for row in course.upload("canvas")[2:]] == ["101", "102", "104"]
    assert course.grade("submissions.zip", roster="gradebook.csv").totals == {
        "000101": 2,
        "000102": 0,
        "000104": 2,
    }


@pytest.mark.parametrize(
    "names",
    [
        ("al_2026_10_05.txt", "bo_2026_10_06.txt"),
        ("hw_1_2001_al.txt", "hw_1_2002_bo.txt"),
        ("al_2001_3_hw.txt", "bo_2002_3_hw.txt"),
    ],
)
def test_names_that_only_look_like_canvass(course, names):
    files = {name: course.answer_file(student) for name, student in zip(names, ["al", "bo"], strict=True)}
    assert course.grade(zipped(files)).totals == {"al": 2, "bo": 2}


def test_students_own_zips_are_not_downloads(course):
    zips = [
        zipped({"answers_2026_10_05.txt": course.answer_file(name)}, f"{name}.zip") for name in ("al", "bo")
    ]
    assert course.grade(*zips).totals == {"al": 2, "bo": 2}
