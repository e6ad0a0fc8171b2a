"""Sheets and solutions: every shape renders, and the sheet works in a real browser."""

import csv
import re
import shutil
from itertools import product

import pytest
from making import made_set
from playwright.sync_api import sync_playwright

import exgen
from exgen.exercises.catalogue import built_in_names, find_family
from exgen.templates import tex
from exgen.templates.documents import Documents
from exgen.templates.html import Html

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.mark.parametrize("name", built_in_names())
def test_every_shape_renders_and_every_mistake_has_a_sentence(name):
    family = find_family(name)
    sizes = list(product(family.dimensions, family.classes))
    problems = [{"family": name, "dimension": dimension, "classes": classes} for dimension, classes in sizes]
    problems += [
        {"family": name, "difficulty": "easy", "story": "radar"},
        {"family": name, "difficulty": "hard"},
    ]
    key = made_set(*problems, n=4).key
    documents = Documents(key)
    for text in (text for texts in documents.sheet_texts(key.sheets) for text in texts):
        page = Html().blocks(text.statement + text.solution + sum((q.prompt for q in text.questions), ()))
        words = re.sub(r"<[^>]*>", "", page)
        assert page.count('class="answer"') == len(text.questions)
        assert not re.search(r"[$\\]|<<|\bnan\b|None", words)
    assert all(documents.problems[0].wording.find(f"mistake {code}") for code in family.mistakes)


def test_the_phi_table_has_the_published_values():
    documents = Documents(made_set({"family": "error"}).key)
    rows = {row[0][0].text: [cell[0].text for cell in row[1:]] for row in documents.phi_table[1].rows}
    assert documents.needs_phi and not Documents(made_set({"family": "linear"}).key).needs_phi
    assert (rows["1.9"][6], rows["1.0"][0], rows["2.5"][8], rows["0.0"][0]) == (
        "0.9750",
        "0.8413",
        "0.9951",
        "0.5000",
    )


@pytest.mark.parametrize(
    ("spell", "value", "text"),
    [
        (tex.number, 1 / 3, r"\frac{1}{3}"),
        (tex.number, -0.6000000000000001, "-0.6"),
        (tex.number, 0.264991234567, "0.2650"),
        (tex.number, -0.0999999999999999, "-0.1"),
        (tex.number, 1e-17, "0"),
        (tex.decimal, 9.358e-14, r"9.358 \times 10^{-14}"),
        (tex.given, 3**0.5, r"\sqrt{3}"),
        (tex.given, 0.123456789, "0.123456789"),
        (tex.given, 1e6, "1000000"),
        (tex.given, 1e-6, "0.000001"),
    ],
)
def test_numbers_in_print(spell, value, text):
    assert spell(value) == text


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_fill_in_reload_save_and_grade(tmp_path):
    made = exgen.make(n=1, seed=8, out=tmp_path / "set")
    (sheet,) = made.key.sheets
    answers = {part.id: part.answer.replace("-", "−") for variant in sheet.problems for part in variant.parts}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 360, "height": 700}, offline=True)
        faults = []
        page.on("pageerror", faults.append)
        page.goto((made.path / "students" / f"{sheet.code}.html").as_uri())
        page.get_by_label("student ID").fill("zoë@example.com")
        for part, answer in answers.items():
            page.get_by_label(f"({part})").fill(answer)
        page.reload()
        assert page.get_by_label("(1b)").input_value() == answers["1b"]
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        with page.expect_download() as download:
            page.get_by_role("button").click()
        download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
        browser.close()
    exgen.grade(tmp_path / "in", set_dir=made.path)
    with (made.path / "grades" / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert faults == [] and len(rows) == 11
    assert {(row["student"], row["status"]) for row in rows} == {("zoë@example.com", "correct")}
