import subprocess
import sys

import pytest

from exgen.exercises.errors import ExgenError
from exgen.grader.checking import check_file

FILE = """sheet: k7q2-9xwm
student:

# 1a expects vector, size 3
1a: (1, 2)
# 1b expects number
1b: 0,25
# 1c expects number
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "answers.txt"


def statuses(path):
    return {line.label: line.status for line in check_file(path)}


def test_each_part_is_read_as_the_form_that_the_file_names(path):
    path.write_text(FILE)
    assert statuses(path) == {
        "sheet": "read",
        "student": "blank",
        "1a": "unreadable",
        "1b": "read",
        "1c": "blank",
    }
    assert [line.text for line in check_file(path) if line.status == "read"] == ["K7Q2-9XWM", "0.25"]


def test_without_the_comments_any_form_will_do(path):
    path.write_text("1a: (1, 2)\n1b: 2 +* 3\n")
    assert statuses(path) == {"sheet": "unreadable", "student": "blank", "1a": "read", "1b": "unreadable"}


@pytest.mark.parametrize("typed", ["sea bass", "2 length - 3 width + 1", "(1,1)", "0,25"])
def test_without_the_comments_names_and_commas_are_left_open(path, typed):
    path.write_text(f"1a: {typed}\n1b: (1,2,3)\n1c: 0.25\n1d: ln(2) +* 3\n")
    assert list(statuses(path).values())[2:] == ["unsure", "read", "read", "unreadable"]


def test_a_file_without_answers_is_an_error(path):
    path.write_text("Hello")
    with pytest.raises(ExgenError, match=r"answers\.txt: found no answers"):
        check_file(path)


def test_the_command_fails_on_an_unreadable_answer_and_loads_nothing_heavy(path):
    path.write_text(FILE)
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "exgen", "check", path], capture_output=True, text=True
    )
    assert run.returncode == 1
    assert "Put right before you hand in: 1a." in run.stdout
    assert not {"numpy", "sympy", "jinja2"} & {
        line.split("|")[-1].strip() for line in run.stderr.splitlines()
    }
