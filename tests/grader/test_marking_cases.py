"""Runs the tables of docs/answers.md."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from making import SOURCE_PROBLEM, made_set, marks_for

from exgen.exercises.forms import Form
from exgen.exercises.key import Tolerance
from exgen.grader.comparison import Expected, compare
from exgen.grader.notation import Unreadable, read

PAGE = (Path(__file__).parents[2] / "docs" / "answers.md").read_text(encoding="utf-8")


def cases(setting_name):
    for comment, table in re.findall(r"<!-- (.*?) -->\n\n((?:\|.*\n)+)", PAGE):
        setting = dict(pair.split(": ") for pair in comment.split("; "))
        for line in table.splitlines()[2:] if setting_name in setting else ():
            cells = [
                cell.strip().replace("`", "").replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)
            ]
            yield pytest.param(setting, *cells[1:4], id=line[2:70])


def test_no_row_is_left_out():
    rows = [line for line in PAGE.splitlines() if line.startswith("| `")]
    assert len(rows) == len([*cases("kind"), *cases("part")]) > 100


@pytest.mark.parametrize(("setting", "right", "typed", "result"), list(cases("kind")))
def test_one_answer(setting, right, typed, result):
    value = np.array(json.loads(right), dtype=float, ndmin=1)
    is_function = setting["kind"] == "function"
    form = Form(setting["kind"], size=2 if is_function else len(value), degree=2 if value.size == 6 else 1)
    tolerance = Tolerance(absolute=float(setting["absolute"])) if "absolute" in setting else None
    expected = Expected(value.ravel().tolist(), (0.001 * abs(value.ravel())).tolist(), tolerance)
    try:
        credit = compare(form, read(typed, form), expected).credit
    except Unreadable:
        assert result == "unreadable"
    else:
        assert result == ("correct" if credit == 1 else "partial" if credit else "wrong")


@pytest.fixture(scope="module")
def key():
    return made_set({"family": "linear", "given": SOURCE_PROBLEM}).key


@pytest.mark.parametrize(("setting", "typed", "result", "named"), list(cases("part")))
def test_the_source_problem(key, setting, typed, result, named):
    mark = marks_for(key, {setting["part"]: typed})[setting["part"]]
    assert (mark.status, set(mark.reasons)) == (result, set(re.findall(r"\w+", named)))
    assert mark.read_as
