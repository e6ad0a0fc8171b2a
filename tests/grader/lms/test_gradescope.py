"""The autograder zip, unpacked into a stand-in for Gradescope's folders. The students are made up."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from making import SOURCE_PROBLEM

import exgen
from exgen.grader.lms.gradescope import run

ALMA = {"email": "Alma@Example.com", "name": "Alma", "id": 1}
BO = {"email": "bo@example.com", "name": "Bo", "id": 2, "sid": None}
RIGHT = "1a: diag(4, 4, 4)\n1b: 6 - ln2 - 4(x1 + x2 + x3)\n1c: 0.183\n1d: 2\n"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gradescope")
    roster = folder / "roster.csv"
    roster.write_text("id,email,name\n007,alma@example.com,Alma\n008,bo@example.com,Bo\n")
    assignment = {"problem": [{"family": "linear", "given": SOURCE_PROBLEM}]}
    made = exgen.make(assignment, roster=roster, seed=1, formats=["gradescope"], out=folder / "set")
    with zipfile.ZipFile(made.path / "lms" / "gradescope.zip") as archive:
        archive.extractall(folder / "source")
    return made


@pytest.fixture
def upload(made, tmp_path):
    """`ALMA` and `BO` in a file stand for the codes of their sheets."""

    def upload(files, users=(ALMA,), runner=run):
        root = tmp_path / str(len(list(tmp_path.iterdir())))
        (root / "submission").mkdir(parents=True)
        (root / "source").symlink_to(made.path.parent / "source")
        (root / "submission_metadata.json").write_text(json.dumps({"id": 5, "users": users}))
        for name, text in files.items():
            text = text.replace("ALMA", made.key.sheets[0].code).replace("BO", made.key.sheets[1].code)
            (root / "submission" / name).write_text(text)
        runner(root)
        return json.loads((root / "results" / "results.json").read_text(encoding="utf-8"))

    return upload


def shown(results):
    (test,) = [test for test in results["tests"] if test["visibility"] != "after_published"]
    return test


def test_the_zip_has_executable_scripts_pinned_libraries_and_only_the_package(made):
    with zipfile.ZipFile(made.path / "lms" / "gradescope.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111 == 0o111
            assert archive.read(script).startswith(b"#!") and b"\r" not in archive.read(script)
        requirements = archive.read("requirements.txt").decode()
        assert "numpy==" in requirements and "pytest" not in requirements
        assert archive.read("key.json") == (made.path / "key.json").read_bytes()
        assert not [name for name in archive.namelist() if "tests/" in name or name.endswith(".pyc")]


@pytest.mark.skipif(os.name == "nt", reason="the scripts are for bash")
def test_run_autograder_marks_with_the_copy_in_the_zip(upload):
    def script(root):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        settings = os.environ | {"AUTOGRADER": str(root), "PATH": path, "PYTHONVERBOSE": "1"}
        command = ["bash", root / "source" / "run_autograder"]
        log = subprocess.run(command, env=settings, check=True, capture_output=True, text=True).stderr
        assert "source/exgen/grader/marking.py" in log

    results = upload({"answers.txt": f"sheet: ALMA\n{RIGHT}"}, runner=script)
    assert results["score"] == 10
    assert [(test["score"], test["max_score"]) for test in results["tests"][1:]] == [
        (2, 2),
        (4, 4),
        (3, 3),
        (1, 1),
    ]
    assert shown(results)["status"] == "passed" and "Found answers.txt" in shown(results)["output"]


def test_what_is_shown_at_once_is_the_same_for_right_and_wrong_answers(upload):
    right, wrong = (upload({"a.txt": f"sheet: ALMA\n1c: {typed}\n"}) for typed in ("0.183", "0.817"))
    assert (right["score"], wrong["score"]) == (3, 0)
    assert json.dumps(shown(right)).replace("0.183", "0.817") == json.dumps(shown(wrong))
    assert "score" not in shown(right) and "output" not in right and right["stdout_visibility"] == "hidden"
    assert "consistent with" in wrong["tests"][3]["output"]


def test_an_unreadable_answer_is_reported_at_once(upload):
    receipt = shown(upload({"a.txt": "sheet: ALMA\n1c: 0.1 or 0.2\n1d: 2\n"}))
    assert receipt["status"] == "failed"
    assert all(line in receipt["output"] for line in ("1a: Not answered", "1c: Could not be read", "1d: ω2"))


@pytest.mark.parametrize("files", [{}, {"scan.pdf": "%PDF-1.4"}, {"a.txt": f"sheet: ZZZZ-ZZZZ\n{RIGHT}"}])
def test_an_upload_with_nothing_to_mark_says_so(upload, files):
    results = upload(files)
    assert results["score"] == 0 and shown(results)["status"] == "failed"
    assert all(name in shown(results)["output"] for name in ("No answers", *files))


@pytest.mark.parametrize(
    "user", [BO, {"email": "cy@example.com", "name": "Alma"}, {"email": "alma@example.org"}]
)
def test_someone_elses_sheet_earns_nothing_however_it_is_signed(upload, user):
    results = upload({"a.txt": f"sheet: ALMA\nstudent: alma@example.com\n{RIGHT}"}, [user])
    assert results["score"] == 0 and len(results["tests"]) == 1
    assert f"not issued to {user['email']}" in shown(results)["output"]
    assert "alma@example.com" not in shown(results)["output"]


@pytest.mark.parametrize(
    "users", [[BO, ALMA], [{"email": "a@example.org", "sid": "007"}], [{"email": "007@example.org"}], []]
)
def test_a_sheet_is_known_by_a_group_member_a_student_id_or_a_login(upload, users):
    results = upload({"a.txt": f"sheet: ALMA\n{RIGHT}"}, users)
    assert results["score"] == 10
    assert ("No student is attached" in shown(results)["output"]) == (not users)


def test_the_students_own_sheet_counts_when_two_are_uploaded_or_none_is_named(upload):
    assert upload({"a.txt": "sheet: ALMA\n1d: 2\n", "b.txt": f"sheet: BO\n{RIGHT}"})["score"] == 1
    assert upload({"a.txt": RIGHT})["score"] == 10


def test_the_lecturer_hears_when_sheets_belong_to_nobody(made, tmp_path):
    unnamed = exgen.make(n=1, families=["linear"], formats=["gradescope"], out=tmp_path / "set")
    assert any("--roster" in note for note in unnamed.notes)
    assert not any("--roster" in note for note in made.notes)
