"""The main job through the installed command, as the README gives it."""

import csv
import json
import subprocess
import sys
from collections import Counter
from decimal import Decimal

import pytest

import exgen


@pytest.fixture
def run(tmp_path):
    def exgen_command(*arguments, python=()):
        command = [sys.executable, *python, "-m", "exgen", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)

    return exgen_command


def table(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_make_simulate_grade(run, tmp_path):
    for arguments in ("make --n 20 --seed 4", "simulate --out submissions", "grade submissions/"):
        assert run(*arguments.split()).returncode == 0
    (grades,) = tmp_path.glob("sets/*/grades")
    marks = table(grades / "marks.csv")
    assert len(marks) == 20 * 11
    assert {"correct", "follow_through", "wrong", "blank"} <= {mark["status"] for mark in marks}
    sums = Counter()
    for mark in marks:
        sums[mark["student"]] += Decimal(mark["points"])
    assert sums == {row["student"]: Decimal(row["points"]) for row in table(grades / "totals.csv")}
    assert "not an empty folder" in run("simulate", "--out", "submissions").stderr


def test_the_assignment_that_init_writes_works_with_every_line_uncommented(run, tmp_path):
    assert run("init").returncode == 0 and run("init").returncode == 1
    path = tmp_path / "assignment.toml"
    lines = path.read_text(encoding="utf-8").splitlines()
    settings = [
        line[2:] if line.startswith(("# [",)) or (" = " in line and line[0] == "#") else line
        for line in lines
    ]
    path.write_text("\n".join(settings), encoding="utf-8")
    assert run("make", "assignment.toml", "--n", "3", "--out", "set").returncode == 0
    problems = json.loads((tmp_path / "set" / "key.json").read_bytes())["sheets"][2]["problems"]
    assert [len(problem["parts"]) for problem in problems] == [2, 3, 3]
    assert problems[2]["given"]["priors"] == ["1/6", "1/2", "1/3"]


def test_families_and_templates(run, tmp_path):
    assert "posteriors (4), map_class (1), risks (4), decision (1)" in run("families").stdout
    assert "costs_transposed: reading the cost table" in run("families", "risk").stdout
    assert "linear.md" in run("templates").stdout
    run("templates", "linear.md")
    assert "=== statement" in (tmp_path / "templates" / "linear.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("make --family linaer", "did you mean 'linear'?"),
        ("make --n 0", "--n must be from 1"),
        ("make --n 99999999", "--n must be from 1"),
        ("make --format word", "there is no 'word'"),
        ("make missing.toml", "missing.toml: No such file"),
        ("export nowhere --format html", "key.json: No such file"),
    ],
)
def test_a_users_error_is_one_line(run, tmp_path, arguments, cause):
    result = run(*arguments.split())
    assert result.returncode == 1 and cause in result.stderr and result.stderr.count("\n") == 1
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_version_and_help_load_no_heavy_library(run):
    assert run("--version").stdout == f"exgen {exgen.__version__}\n"
    imported = run("--help", python=("-X", "importtime")).stderr
    assert "typer" in imported and "numpy" not in imported and "sympy" not in imported
