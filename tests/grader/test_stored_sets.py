"""What a lecturer stored must open, and grade the same, in every later release."""

import json
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

import exgen
from exgen.generator.formats import FORMATS

STORED = Path(__file__).with_name("format_1")

# The mistake that student 002 made in each problem: its part, and the points left there.
MISTAKES = {
    "1b": ("priors_swapped", "0"),
    "2c": ("costs_transposed", "1.3333"),  # One risk of three is the same either way.
    "3a": ("priors_ignored", "0"),
    "4a": ("two_pi_dropped", "0"),
    "5a": ("determinant_dropped", "0"),
    "6b": ("cross_term_not_doubled", "0"),
    "7b": ("cost_ratio_as_cut", "0"),
    "8a": ("determinant_term_dropped", "0"),
    "9a": ("alpha_halved", "2"),  # Overridden for everyone.
    "10c": ("other_divisor", "0"),
    "11b": ("priors_ignored", "0"),
}


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "set")


def graded(stored):
    results = exgen.grade(stored / "submissions", set_dir=stored)
    return results, {one.student.id: {mark.part: mark for mark in one.marks} for one in results.scripts}


def test_format_1_grades_the_same(stored):
    results, marks = graded(stored)
    assert results.totals == {"001": 110, "002": Decimal("73.8333"), "003": 110, "004": Decimal("8.25")}
    assert [(note.concern, note.student) for note in results.review] == [
        ("unreadable_answer", "004"),
        ("missing", "005"),
    ]
    for student in ("001", "003"):
        assert {part for part, mark in marks[student].items() if mark.status != "correct"} == {"9a"}
    for part, mark in marks["002"].items():
        if part in MISTAKES:
            code, points = MISTAKES[part]
            assert (code in mark.reasons, mark.points) == (True, Decimal(points)), part
        else:
            # Problem 10 gives half for follow-through.
            assert mark.points == mark.max_points / (2 if part == "10d" else 1), part
    assert {part: (mark.status, mark.points) for part, mark in marks["004"].items() if mark.typed} == {
        "1a": ("correct", 2),
        "1b": ("partial", 2),
        "1c": ("unreadable", 0),
        "1d": ("follow_through", 1),
        "2a": ("overridden", Decimal("1.25")),
    }


def test_format_1_renders_again_with_its_own_wording_and_family(stored):
    exgen.export(stored, [name for name in FORMATS if name != "blackboard"])
    sheet = (stored / "students" / "PCH3-8AV3.html").read_text(encoding="utf-8")
    assert all(text in sheet for text in ("Berechnen Sie", "Component lifetimes", "sea bass", "Student Two"))
    assert (stored / "key.json").read_bytes() == (STORED / "key.json").read_bytes()


def test_format_1_takes_a_late_joiner_and_keeps_its_sheets(stored):
    before = json.loads((stored / "key.json").read_bytes())
    exgen.add(stored, students=["six@example.com"])
    after = json.loads((stored / "key.json").read_bytes())
    assert after["sheets"].pop()["student"] == "six@example.com"
    assert after == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda key: key.replace(b'"format": 1', b'"format": 2'), "newer than this exgen reads"),
        (lambda key: b'{"format": 2, "all": "else is new"}', "newer than this exgen reads"),
        (lambda key: key[: len(key) // 2], "damaged"),
        (lambda key: b"", "damaged"),
        (lambda key: b"\xff" + key, "damaged"),
        (lambda key: key.replace(b'"format": 1,', b""), "damaged.*format"),
        (lambda key: key.replace(b'"values":', b'"value":', 1), "damaged.*values"),
        (lambda key: key.replace(b'"id":"1a"', b'"id":"1z"', 1), "damaged.*parts"),
        (lambda key: key.replace(b"PCH3-MJM5", b"PCH3-8AV3"), "damaged.*one code"),
        (lambda key: key.replace(b'"values":[', b'"values":[1.0,', 1), "damaged.*1a has too"),
        (lambda key: key.replace(b'"means":[[', b'"mean":[[', 1), "damaged.*problem 1"),
        (lambda key: key.replace(b'"1/3"', b'"1/"'), "damaged.*not a number"),
        (lambda key: key.replace(b'"reject"', b'"rejection"'), "damaged"),
    ],
)
def test_a_damaged_or_newer_key_gets_one_clear_line(stored, damage, message):
    key = (stored / "key.json").read_bytes()
    assert damage(key) != key
    (stored / "key.json").write_bytes(damage(key))
    with pytest.raises(exgen.ExgenError, match=f"^[^\n]*key.json: [^\n]*{message}"):
        graded(stored)
    assert not (stored / "grades").exists()
