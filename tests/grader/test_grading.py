"""Whole runs on a small set. All the people here are made up."""

import csv
import datetime
import io
import os
import shutil
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest
import xlsxwriter
from lxml import html

import exgen
from exgen.cli.grade import _summary
from exgen.exercises.errors import ExgenError
from exgen.exercises.key import load_key
from exgen.exercises.tables import read_tables
from exgen.grader.assessment import assess
from exgen.grader.register import Register
from exgen.grader.reports import folder
from exgen.grader.reports.pages import feedback_pages
from exgen.grader.submissions import Submission, Work
from exgen.templates.documents import Documents
from exgen.templates.html import Pages

ROSTER = """id,name,email
007,Alma Testwood,alma@example.com
008,Bo Comma,bo@example.com
009,Cy Third,cy@example.com
"""
SET = Path("sets/one")
GRADES = SET / "grades"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("made")
    (root / "roster.csv").write_text(ROSTER)
    exgen.make(roster=root / "roster.csv", seed="grading", out=root / "named")
    exgen.make(n=3, seed="anonymous", out=root / "unnamed")
    return root


@pytest.fixture
def sheets(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(made / "named", SET)
    return load_key(SET).sheets


@pytest.fixture
def unissued(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(made / "unnamed", SET)
    return load_key(SET).sheets


def text(sheet, changes=None, *, student=None, code=None):
    answers = {part.id: part.answer for variant in sheet.problems for part in variant.parts} | (changes or {})
    fields = {
        "sheet": sheet.code if code is None else code,
        "student": sheet.student or "" if student is None else student,
    }
    return "".join(f"{label}: {value}\n" for label, value in (fields | answers).items())


def put(path, content, time=None):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    if time:
        os.utime(path, (time, time))


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def rows(name):
    with (GRADES / name).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def full(sheet, without=()):
    parts = [part for variant in sheet.problems for part in variant.parts]
    return sum(Decimal(str(part.points)) for part in parts if part.id not in without)


def concerns(results):
    return [(note.concern, note.student) for note in results.review if note.concern != "missing"]


def snapshot():
    return {path: path.read_bytes() for path in GRADES.rglob("*") if path.is_file()}


def typo(code):
    return code[:-1] + ("2" if code[-1] != "2" else "3")


def test_every_file_is_graded_ignored_or_listed(sheets):
    alma, bo, _ = sheets
    put("in/a/answers.txt", text(alma))
    put(
        "in/b.zip",
        zipped({"inner.zip": zipped({"../../answers.txt": text(bo, {"1c": ""})}), "__MACOSX/._x": "x"}),
    )
    put("in/.DS_Store", b"\0\1")
    bad = {
        "scan.pdf": b"%PDF",
        "cut.zip": b"PK\3\4",
        "empty.txt": b"",
        "noise": bytes(range(256)),
        "key.json": b"{}",
    }
    for name, content in bad.items():
        put(f"in/{name}", content)
    results = exgen.grade("in")
    assert results.totals == {"007": full(alma), "008": full(bo, ["1c"])}
    review = rows("review.csv")
    assert {row["source"] for row in review if row["source"]} >= {
        f"in/{name}" for name in bad if name != "key.json"
    }
    assert [row["student"] for row in review if row["concern"] == "missing"] == ["009"]
    assert "Ignored 2 system files." in results.remarks
    assert sorted(path.name for path in Path().iterdir()) == ["in", "sets"]
    for total in rows("totals.csv"):
        marks = [Decimal(row["points"]) for row in rows("marks.csv") if row["student"] == total["student"]]
        assert sum(marks) == Decimal(total["points"])
        assert (GRADES / total["feedback"]).is_file()


def test_a_workbook_with_lost_zeros_and_a_date(sheets):
    alma = sheets[0]
    with xlsxwriter.Workbook("answers.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 0, ["Student", "1a", "1c"])
        sheet.write_row(3, 0, [7, alma.problems[0].parts[0].answer])
        sheet.write_datetime(3, 2, datetime.date(2027, 3, 1), book.add_format({"num_format": "d-mmm"}))
    results = exgen.grade("answers.xlsx")
    assert [row["status"] for row in rows("marks.csv")[:3]] == ["correct", "blank", "unreadable"]
    assert concerns(results) == [("unreadable_answer", "007")]
    assert "into a date" in results.review[0].detail


def test_a_member_past_the_limit_does_not_stop_the_rest(sheets):
    put("in.zip", zipped({"big.txt": b"0" * 100_000_001, "answers.txt": text(sheets[0])}))
    results = exgen.grade("in.zip")
    assert list(results.totals) == ["007"]
    assert "limit of 100 MB" in results.review[0].detail


def test_a_copy_of_the_set_among_the_submissions_earns_nobody_anything(sheets):
    put("in/answers.txt", text(sheets[0]), time=1000)
    exgen.grade("in")
    shutil.copytree(SET, "in/set")
    results = exgen.grade("in")
    assert results.totals == {"007": full(sheets[0])}
    assert {concern for concern, _ in concerns(results)} == {"set_aside"}


def test_blank_files_and_worked_solutions_never_displace_work(sheets):
    alma, bo, cy = sheets
    put("in/answers.txt", text(alma, {"1c": ""}), time=1000)
    for path in f"students/{alma.code}.txt", f"students/{bo.code}.txt", f"solutions/{cy.code}.html":
        shutil.copy(SET / path, "in")
    results = exgen.grade("in")
    assert results.totals == {"007": full(alma, ["1c"]), "008": 0}
    assert concerns(results) == [("unreadable_file", ""), ("no_answers", "008"), ("set_aside", "")]


@pytest.mark.parametrize("signature", ["", "7", "ALMA@example.com", "alma", "Testwood, Alma"])
def test_any_identifier_finds_the_student(sheets, signature):
    put("a.txt", text(sheets[0], student=signature))
    results = exgen.grade("a.txt")
    assert (list(results.totals), concerns(results)) == (["007"], [])


def test_a_mistyped_code_is_graded_only_if_the_signature_confirms_it(sheets):
    alma, bo, _ = sheets
    put("in/a.txt", text(alma, code=typo(alma.code)))
    put("in/b.txt", text(bo, code=typo(bo.code), student=""))
    results = exgen.grade("in")
    assert results.totals == {"007": full(alma)}
    assert concerns(results) == [("unknown_sheet", ""), ("mistyped_sheet", "007")]
    assert f"likely {bo.code}" in results.review[0].detail
    put("in/b.txt", text(bo, student=""))
    assert concerns(exgen.grade("in")) == [("mistyped_sheet", "007")]


@pytest.mark.parametrize("signer", ["008", "stranger@example.com"])
def test_work_on_another_students_sheet_leaves_the_owners_mark_alone(sheets, signer):
    alma = sheets[0]
    put("in/a.txt", text(alma, {"1c": ""}), time=1000)
    put("in/b.txt", text(alma, student=signer))
    results = exgen.grade("in")
    assert results.totals == {"007": full(alma, ["1c"]), signer: full(alma)}
    assert concerns(results) == [("wrong_sheet", signer)]
    assert len({row["feedback"] for row in rows("totals.csv")}) == 2


def test_the_later_of_two_submissions_counts(sheets):
    alma = sheets[0]
    put("in/a.txt", text(alma, {"1c": ""}), time=2000)
    put("in/z.txt", text(alma), time=1000)
    results = exgen.grade(["in", "in/a.txt"])
    assert results.totals == {"007": full(alma, ["1c"])}
    assert [note.source for note in results.review if note.concern == "duplicate"] == ["in/z.txt"]


def test_unissued_sheets_go_by_signature_or_else_by_code(unissued):
    first, second, third = unissued
    put("in/1.txt", text(first))
    put("in/2.txt", text(second, student="Wei"))
    put("in/3.txt", text(third, student="wei"))
    shutil.copy(SET / f"students/{second.code}.txt", "in")
    assert set(exgen.grade("in").totals) == {first.code, f"Wei ({second.code})", f"Wei ({third.code})"}


def test_variants_that_an_lms_drew_may_be_on_anyones_sheet(sheets):
    key = load_key(SET)
    _, bo, cy = sheets
    first, second = bo.problems[0].parts[2], cy.problems[1].parts[0]
    boxes = tuple(map(str, second.values))
    work = (Work(bo.code, 1, {first.id: first.answer}), Work(cy.code, 2, {second.id: boxes}))
    attempt = Submission("quiz.csv, row 2", work, account={"email": "alma@example.com"}, drawn=True)
    (script,), notes = assess(key, Register(key), [attempt])
    assert (script.student.id, float(script.points)) == ("007", first.points + second.points)
    assert {note.concern for note in notes} == {"missing"}
    (page,) = feedback_pages(Documents(key), Pages(Documents(key).wording), [script], solutions=True)
    assert page.count("No work was found for this problem") == 1


def test_a_roster_given_at_grading_is_remembered(unissued):
    put("in/roster.csv", ROSTER)
    put("in/1.txt", text(unissued[0], student="bo@example.com"))
    put("late.txt", text(unissued[0], student="Cy Third"))
    assert concerns(exgen.grade("in", roster="in/roster.csv")) == []
    results = exgen.grade("late.txt")
    assert concerns(results) == [("shared_sheet", "008"), ("shared_sheet", "009")]
    assert results.review[-1].student == "007"


def test_late_files_of_one_name_join_the_class(sheets):
    for sheet in sheets:
        put("answers.txt", text(sheet))
        results = exgen.grade("answers.txt")
    assert list(results.totals) == ["007", "008", "009"]
    assert [(change.student, change.before) for change in results.changes] == [("009", None)]
    assert list(exgen.grade("answers.txt", fresh=True).totals) == ["009"]
    assert len(list((GRADES / "feedback").iterdir())) == 1


def test_a_correction_replaces_its_earlier_self_for_good(sheets):
    alma, bo, _ = sheets
    put("in/a.txt", text(alma, {"1c": "((("}))
    put("in/b.txt", text(bo))
    assert concerns(exgen.grade("in")) == [("unreadable_answer", "007")]
    put("corrected.txt", text(alma), time=1000)
    results = exgen.grade("corrected.txt")
    assert [(change.student, change.parts) for change in results.changes] == [("007", ("1c",))]
    for results in exgen.grade("in"), exgen.grade("in"):
        assert results.totals == {"007": full(alma), "008": full(bo)}
        assert concerns(results) == [("duplicate", "007")]
        assert "corrected.txt was graded later" in results.review[0].detail


def test_a_late_copy_of_a_file_does_not_replace_the_original(sheets):
    put("answers.txt", text(sheets[0]))
    exgen.grade("answers.txt")
    put("answers.txt", text(sheets[0], student="008"))
    results = exgen.grade("answers.txt")
    assert list(results.totals) == ["007", "008"]
    assert concerns(results) == [("wrong_sheet", "008"), ("file_gone", "007")]


@pytest.mark.parametrize("late", ["late", "late/answers.txt"])
def test_a_signature_that_was_left_in_can_be_corrected(sheets, late):
    alma = sheets[0]
    put("in/a.txt", text(alma))
    exgen.grade("in")
    put("late/answers.txt", text(alma, {"1c": "7"}))
    assert concerns(exgen.grade(late)) == [("duplicate", "007")]
    put("late/answers.txt", text(alma, {"1c": "7"}, student="008"))
    for results in exgen.grade(late), exgen.grade("in"):
        assert results.totals == {"007": full(alma), "008": full(alma, ["1c"])}
        assert concerns(results) == [("wrong_sheet", "008")]


def test_a_corrected_signature_in_a_folder_takes_the_marks_with_it(sheets):
    for student in "007", "008":
        put("in/b.txt", text(sheets[0], student=student))
        assert list(exgen.grade("in").totals) == [student]


def test_a_student_can_go_back_to_their_first_version(sheets):
    for version, changes in enumerate([{}, {"1c": "7"}, {}], 1):
        put(f"in/{version}.txt", text(sheets[0], changes), time=1000 * version)
        for _ in range(2):
            assert exgen.grade("in").totals == {"007": full(sheets[0], changes)}


def test_a_corrected_signature_leaves_no_second_student(unissued):
    put("answers.txt", text(unissued[0], student="alna@example.com"))
    exgen.grade("answers.txt")
    put("answers.txt", text(unissued[0], student="alma@example.com"))
    assert list(exgen.grade("answers.txt").totals) == ["alma@example.com"]


def test_work_whose_file_is_gone_is_kept_and_listed(sheets):
    put("in/a.txt", text(sheets[0]))
    put("in/b.txt", text(sheets[1]))
    exgen.grade("in")
    Path("in/b.txt").unlink()
    results = exgen.grade("in")
    assert (list(results.totals), concerns(results)) == (["007", "008"], [("file_gone", "008")])


def test_a_second_download_is_no_duplicate(sheets):
    files = {
        "a.txt": text(sheets[0]),
        "b.txt": text(sheets[1], code="ZZZZ-2222", student=""),
        "c.pdf": "%PDF",
    }
    put("in.zip", zipped(files))
    put("in (1).zip", zipped(files))
    assert concerns(exgen.grade("in.zip")) == concerns(exgen.grade("in (1).zip"))


def test_grading_again_writes_the_same_bytes(sheets):
    exgen.simulate(SET, Path("in"))
    exgen.grade("in")
    before = snapshot()
    assert exgen.grade("in").changes == ()
    assert snapshot() == before


def test_a_tolerance_holds_until_it_is_taken_back(sheets):
    alma = sheets[0]
    posterior = alma.problems[0].parts[2]
    put("a.txt", text(alma, {"1c": f"{posterior.values[0] * 0.9:.6f}"}))
    strict, lenient = {"007": full(alma, ["1c"])}, {"007": full(alma)}
    assert exgen.grade("a.txt", tolerance="2:15%").totals == strict
    assert exgen.grade("a.txt", tolerance="1:relative=0.15").totals == lenient
    assert exgen.grade("a.txt", fresh=True).totals == lenient
    assert exgen.grade("a.txt", tolerance="default").totals == strict


@pytest.mark.parametrize("setting", ["2", "9:2%", "150%", "", "absolute=-1"])
def test_a_faulty_tolerance_is_refused(sheets, setting):
    put("a.txt", text(sheets[0]))
    with pytest.raises(ExgenError, match="--tolerance"):
        exgen.grade("a.txt", tolerance=setting)


def test_overrides(sheets):
    alma, bo, _ = sheets
    put("in/a.txt", text(alma, {"1c": "((("}))
    put("in/b.txt", text(bo))
    overrides = (
        "Student;Part;Points;Comment\n"
        "alma@example.com;1C;0,5;on appeal\n"
        "*;1c;0;withdrawn\n"
        f"{bo.code};1a;;neat\n"
        "009;2a;full;on paper\n"
        "nobody;1a;1;\n008;9z;1;\n008;1b;99;\n008;1b;-1;\n;1b;0;\n"
    )
    put(SET / "overrides.csv", overrides)
    results = exgen.grade("in")
    touched = {
        (row["student"], row["part"]): (row["status"], row["points"])
        for row in rows("marks.csv")
        if row["comment"]
    }
    assert touched == {
        ("007", "1c"): ("overridden", "0.5"),
        ("008", "1c"): ("overridden", "0"),
        ("009", "1c"): ("overridden", "0"),
        ("008", "1a"): ("correct", f"{bo.problems[0].parts[0].points:g}"),
        ("009", "2a"): ("overridden", f"{bo.problems[1].parts[0].points:g}"),
    }
    assert {note.source for note in results.review} == {
        f"overrides.csv, row {number}" for number in range(6, 11)
    }
    assert (SET / "overrides.csv").read_text() == overrides


def test_an_interrupted_run_leaves_the_earlier_results(sheets, monkeypatch):
    put("in/a.txt", text(sheets[0]))
    exgen.grade("in")
    before = snapshot()
    put("in/b.txt", text(sheets[1]))

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(folder, "write_workbook", interrupt)
    with pytest.raises(KeyboardInterrupt):
        exgen.grade("in")
    assert snapshot() == before


def test_the_lecturers_own_files_survive(sheets):
    put("a.txt", text(sheets[0]))
    put("b.txt", text(sheets[1]))
    put("out/marks.csv", "mine")
    with pytest.raises(ExgenError, match="no record of writing"):
        exgen.grade("a.txt", out="out")
    Path("out/marks.csv").rename("out/mine.csv")
    put("out/feedback/mine.html", "mine")
    exgen.grade("a.txt", out="out")
    exgen.grade("b.txt", out="out", fresh=True)
    assert Path("out/mine.csv").read_text() == Path("out/feedback/mine.html").read_text() == "mine"


def test_students_text_stays_text(unissued):
    typed = {"1a": "=SUM(A1)", "1b": "<script>alert(1)</script>", "1c": "-0.5", "1d": "-1+2"}
    put("a.txt", text(unissued[0], typed, student="@../<b>me</b>"))
    exgen.grade("a.txt")
    assert [row["typed"] for row in rows("marks.csv")[:4]] == ["'=SUM(A1)", typed["1b"], "-0.5", "'-1+2"]
    assert read_tables((GRADES / "totals.xlsx").read_bytes())[0].rows[1].cells[0] == "@../<b>me</b>"
    for page in GRADES / "report.html", GRADES / f"feedback/{unissued[0].code}.html":
        source = page.read_text(encoding="utf-8")
        assert "&lt;script&gt;alert" in source
        assert "<script>alert" not in source and "<b>me" not in source


def test_the_set_is_found_by_its_codes(sheets, made):
    shutil.copytree(made / "unnamed", "sets/other")
    put("sets/broken/key.json", "{")
    put("a.txt", text(sheets[0]))
    assert exgen.grade("a.txt").set_dir == SET
    shutil.copytree(SET, "sets/again", ignore=shutil.ignore_patterns("grades"))
    results = exgen.grade("a.txt")
    assert results.set_dir == SET and "sets/again" in results.remarks[0].replace("\\", "/")
    key = Path("sets/again/key.json")
    key.write_bytes(key.read_bytes().replace(b"Alma Testwood", b"Someone Else"))
    with pytest.raises(ExgenError, match="different sheets under the same codes"):
        exgen.grade("a.txt")


def test_a_run_that_can_grade_nothing_says_why_and_writes_nothing(sheets):
    put("in/scan.pdf", "%PDF")
    with pytest.raises(ExgenError, match=r"in/scan\.pdf: a PDF"):
        exgen.grade("in", set_dir=SET)
    assert not GRADES.exists()


def test_a_damaged_record_is_never_taken_for_an_empty_class(sheets):
    put("a.txt", text(sheets[0]))
    exgen.grade("a.txt")
    put(GRADES / "exgen-record.json", "{")
    with pytest.raises(ExgenError, match="--fresh"):
        exgen.grade("a.txt")
    assert list(exgen.grade("a.txt", fresh=True).totals) == ["007"]


def test_a_trial_with_made_up_answers_leaves_no_marks_for_absentees(sheets):
    exgen.simulate(SET, "trial")
    assert len(exgen.grade("trial").totals) == 3
    Path("real").mkdir()
    for sheet in sheets[:2]:
        Path("real", f"{sheet.code}.txt").write_text(f"sheet: {sheet.code}\n1d: 1\n")
    alone = exgen.grade(f"real/{sheets[0].code}.txt")
    assert "made_up" in [note.concern for note in alone.review]
    assert set(exgen.grade("real").totals) == {"007", "008"}


@pytest.fixture
def resit(sheets):
    exgen.add(SET, resits=["007"])
    return load_key(SET).sheets[-1]


def only(sheet, *labels):
    """An answer file with just the lines that start like one of `labels`."""
    return "".join(line for line in text(sheet).splitlines(True) if line.startswith(("s", *labels)))


def details(results, concern):
    return [note.detail for note in results.review if note.concern == concern]


@pytest.mark.parametrize("is_resit", [False, True])
def test_the_first_folder_does_not_undo_a_late_file_of_one_problem(sheets, resit, is_resit):
    put("in/a.txt", text(sheets[0], {"1a": "", "1b": ""}))
    put("late.txt", only(resit if is_resit else sheets[0], "1"), time=1000)
    exgen.grade("in")
    for paths in "late.txt", "in", "late.txt", ["in", "late.txt"], "in":
        assert exgen.grade(paths).totals == {"007": full(resit)}


@pytest.mark.parametrize("late", ["late.txt", "in/a.txt"])
def test_a_late_file_of_one_part_keeps_the_other_parts(sheets, late):
    alma = sheets[0]
    put("in/a.txt", text(alma, {"1c": "7"}))
    exgen.grade("in")
    put(late, only(alma, "1c") + "2d:\n")
    results = exgen.grade(late)
    assert results.totals == {"007": full(alma, ["2d"])}
    (detail,) = details(results, "duplicate")
    assert detail.startswith("this counts for 1a, 1b, 1d, 2a, 2b, 2c, 3a, 3b, 3c;")
    assert detail.endswith("counts for 1c, 2d. Answered here, but blank in what counts: 2d")


def test_one_problem_never_mixes_two_sheets(sheets, resit):
    put("a.txt", only(sheets[0], "1"))
    put("b.txt", only(resit, "1c"))
    exgen.grade("a.txt")
    (detail,) = details(exgen.grade("b.txt"), "duplicate")
    assert [row["status"] for row in rows("marks.csv")[:4]] == ["blank", "blank", "correct", "blank"]
    assert detail.endswith("blank in what counts: 1a, 1b, 1d")


def test_an_edit_can_be_undone_and_no_stale_download_undoes_it(sheets):
    alma = sheets[0]
    for changes in {"1c": "((("}, {}, {"1c": "((("}, {"1d": ""}:
        put("in/a.txt", text(alma, changes))
        results = exgen.grade("in")
        assert (results.totals, details(results, "duplicate")) == ({"007": full(alma, changes)}, [])
    put("again.zip", zipped({"a.txt": text(alma, {"1c": "((("})}))
    results = exgen.grade("again.zip")
    assert results.changes == () and any("Left out 1 submission" in line for line in results.remarks)


def test_a_second_file_in_the_folder_is_listed_and_can_be_removed(sheets):
    alma = sheets[0]
    put("in/a.txt", text(alma), time=1000)
    exgen.grade("in")
    for _ in range(2):
        put("in/b.txt", text(alma, {"1c": "7"}), time=2000)
        results = exgen.grade("in")
        assert (results.totals, concerns(results)) == ({"007": full(alma, ["1c"])}, [("duplicate", "007")])
        Path("in/b.txt").unlink()
        results = exgen.grade("in")
        assert (results.totals, concerns(results)) == ({"007": full(alma)}, [])


@pytest.mark.parametrize("order", [("in", "resit.txt"), ("resit.txt", "in")])
def test_the_first_sitting_never_displaces_a_resit(sheets, resit, order):
    put("in/a.txt", text(sheets[0], {"1c": "((("}))
    put("resit.txt", text(resit, {"1d": ""}), time=1000)
    runs = [exgen.grade(path) for path in order][1:]
    put("in/a.txt", text(sheets[0]))
    for results in *runs, exgen.grade("in"), exgen.grade(order, fresh=True):
        assert (results.totals, concerns(results)) == ({"007": full(resit, ["1d"])}, [("duplicate", "007")])
        assert "resit.txt is the resit" in results.review[0].detail


def test_an_override_under_a_code_stays_with_that_sheet(sheets, resit):
    alma = sheets[0]
    put("a.txt", text(alma))
    put("resit.txt", only(resit, "1"))
    put(SET / "overrides.csv", f"student,part,points\n{alma.code},1c,0\n{alma.code},2d,0\n007,1d,0\n")
    results = exgen.grade("a.txt")
    assert (results.totals, concerns(results)) == ({"007": full(alma, ["1c", "2d", "1d"])}, [])
    results = exgen.grade("resit.txt")
    assert results.totals == {"007": full(alma, ["2d", "1d"])}
    by_code, by_id = sorted(details(results, "override"), reverse=True)
    assert by_code.startswith("not applied") and resit.code in by_code
    assert by_id.startswith("applied") and alma.code in by_id


def test_marks_from_paper_are_on_the_sheet_that_the_override_names(sheets, resit):
    put("b.txt", text(sheets[1]))
    put(SET / "overrides.csv", f"student,part,points\n{sheets[0].code},1c,1\n")
    assert exgen.grade("b.txt").totals["007"] == 1
    assert rows("totals.csv")[0]["sheet"] == sheets[0].code


def test_swapped_sheets_share_neither_overrides_nor_feedback(sheets):
    alma, bo, cy = sheets
    put("in/a.txt", text(bo, student="007"))
    put("in/b.txt", text(alma, student="008"))
    put("in/c.txt", text(cy, student="stranger@example.com"))
    put(SET / "overrides.csv", f"student,part,points\n{alma.code},1c,0\n")
    results = exgen.grade("in")
    assert set(results.totals.values()) == {full(alma)}
    assert "issued to 007, but 008 answered it" in details(results, "override")[0]
    assert "Alma Testwood" in (GRADES / f"feedback/{alma.code}.html").read_text(encoding="utf-8")
    assert "Bo Comma" in (GRADES / f"feedback/{bo.code}.html").read_text(encoding="utf-8")
    assert not list(GRADES.glob(f"feedback/{cy.code}*"))


@pytest.mark.parametrize("real", [1, 2])
@pytest.mark.parametrize("kind", ["named", "unnamed"])
def test_a_trial_never_touches_real_marks(made, sheets, kind, real):
    shutil.copytree(made / kind, "set")
    for sheet in load_key(Path("set")).sheets[:real]:
        put(f"in/{sheet.code}.txt", only(sheet, "1"), time=1000)
    before = exgen.grade("in", set_dir="set").totals
    shutil.rmtree("in")
    exgen.simulate("set", "in")
    for _ in range(2):
        results = exgen.grade("in", set_dir="set")
        assert before.items() <= results.totals.items()
        assert len(results.totals) == (2 if real == 2 else 3)
        assert "not graded" in details(results, "made_up")[-1]


def test_a_made_up_late_file_joins_a_made_up_class(sheets):
    alma = sheets[0]
    exgen.simulate(SET, "in")
    before = exgen.grade("in").totals
    put("late.txt", text(alma) + Path(f"in/{alma.code}.txt").read_text(encoding="utf-8").splitlines()[-1])
    assert before["007"] != full(alma)
    for path in "late.txt", "in":
        assert exgen.grade(path).totals == before | {"007": full(alma)}


def test_an_untouched_row_is_nothing_handed_in(sheets):
    alma, bo, cy = sheets
    answer = alma.problems[0].parts[2].answer
    put("in/answers.csv", f"sheet,student,1c,1d\n{alma.code},007,{answer},\n{bo.code},008,,\n")
    shutil.copy(SET / f"students/{cy.code}.txt", "in")
    put(SET / "overrides.csv", "student,part,points\n*,2a,1\n")
    results = exgen.grade("in", gradebook="moodle")
    earned = alma.problems[0].parts[2].points + 1
    assert results.totals == {"007": earned, "009": 1}
    assert [note.student for note in results.review if note.concern == "missing"] == ["008"]
    assert "bo@" not in (GRADES / "gradebook/moodle.csv").read_text(encoding="utf-8")
    assert f"mean {earned:.1f}," in next(_summary(results))
    assert f"{earned:.1f}mean" in html.parse(GRADES / "report.html").getroot().text_content()


def test_a_tolerance_that_takes_marks_away_says_so(sheets):
    alma = sheets[0]
    put("a.txt", text(alma, {"1c": f"{alma.problems[0].parts[2].values[0] * 1.0005:.6f}"}))
    (remark,) = exgen.grade("a.txt", tolerance="1:0.01%").remarks
    assert "takes marks away from 1 student (007) in 1c" in remark
    assert exgen.grade("a.txt", tolerance="1:2%").remarks == ()


def test_the_review_list_has_names_and_no_backticks(sheets):
    put("in/a.txt", text(sheets[0], {"1c": "`<b>` +*"}))
    put("in/b.txt", "1a: 1")
    exgen.grade("in")
    items = [item.text_content() for item in html.parse(GRADES / "report.html").xpath("//details//li")]
    assert any(item.startswith("008 Bo Comma") for item in items)
    assert any("such as sheet: ABCD-2345," in item for item in items)
    assert any("“`<b>` +*”" in item for item in items)
