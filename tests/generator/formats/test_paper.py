"""The answer key and the table for typing answers in."""

import csv
import re
import zipfile
from html import escape

import pytest
from making import SOURCE_PROBLEM
from pdfs import pages, roster
from python_calamine import CalamineWorkbook

import exgen
from exgen.exercises.catalogue import built_in_names
from exgen.templates.answer_key import key_lines
from exgen.templates.documents import Documents
from exgen.templates.markup import text_of

NUMBER = r"−?[\d.]+(?:e[−+]\d+)?"
ENTRY = re.compile(rf"({NUMBER})(?:\xa0x\d?²?)*(?:\xa0\[({NUMBER}),\xa0({NUMBER})\])?((?: or\xa0{NUMBER})*)")
SHEET_XML = "xl/worksheets/sheet1.xml"


def rows_of(table):
    return CalamineWorkbook.from_path(table).get_sheet_by_index(0, load_merged_cells=False).to_python()


def type_into(table, answers):
    """Add cells to the workbook as it is. `answers` has a list for each row under the header."""
    with zipfile.ZipFile(table) as book:
        members = {name: book.read(name) for name in book.namelist()}
    head, *rows, end = members[SHEET_XML].decode().split("</row>")
    for index, typed in enumerate(answers):
        rows[index] += "".join(
            f'<c r="{chr(ord("C") + column)}{index + 2}" t="inlineStr"><is><t>{escape(text)}</t></is></c>'
            for column, text in enumerate(typed)
        )
    members[SHEET_XML] = "</row>".join([head, *rows, end]).encode()
    with zipfile.ZipFile(table, "w") as book:
        for name, content in members.items():
            book.writestr(name, content)


def marks(folder):
    with (folder / "grades/marks.csv").open(encoding="utf-8-sig") as stream:
        return list(csv.DictReader(stream))


@pytest.mark.parametrize("named", [True, False])
def test_grade_reads_the_table(tmp_path, named):
    who = {"roster": roster(tmp_path, "Ann Ash", "Bo Birch", "Cy Cedar")} if named else {"n": 3}
    made = exgen.make(seed=1, formats=["latex"], out=tmp_path / "set", **who)
    table = made.path / "print/answers.xlsx"
    header, *rows = rows_of(table)
    assert header == ["sheet", "student", *["1a", "1b", "1c", "1d", "2a", "2b", "2c", "2d", "3a", "3b", "3c"]]
    sheets = sorted(made.key.sheets, key=lambda sheet: sheet.code)
    assert [row[:2] for row in rows] == [[sheet.code, sheet.student or ""] for sheet in sheets]
    type_into(
        table, [[part.answer for variant in sheets[0].problems for part in variant.parts], ["", "", "1/3"]]
    )
    exgen.grade(table, set_dir=made.path)
    graded = marks(made.path)
    assert [mark["status"] for mark in graded if mark["sheet"] == sheets[0].code] == ["correct"] * 11
    assert [m["typed"] for m in graded if m["sheet"] == sheets[1].code and m["typed"]] == ["1/3"]


def test_the_cells_are_text(tmp_path):
    made = exgen.make(n=1, seed=1, formats=["latex"], out=tmp_path / "set")
    with zipfile.ZipFile(made.path / "print/answers.xlsx") as book:
        styles = re.findall(r'<xf numFmtId="(\d+)"', book.read("xl/styles.xml").decode().split("<cellXfs")[1])
        columns = re.findall(
            r'<col min="(\d+)" max="(\d+)"[^>]* style="(\d+)"', book.read(SHEET_XML).decode()
        )
    # ECMA-376 gives the text format, @, the number 49.
    text = [
        n
        for low, high, style in columns
        if styles[int(style)] == "49"
        for n in range(int(low), int(high) + 1)
    ]
    assert text == list(range(1, 14))


def test_a_typed_table_is_never_replaced(tmp_path):
    made = exgen.make(n=2, seed=1, families=["linear"], formats=["latex"], out=tmp_path / "set")
    added = exgen.add(made.path, n=1)
    tables = [made.path / "print/answers.xlsx", made.path / "print/answers-3-3.xlsx"]
    assert [row[0] for row in rows_of(tables[1])] == ["sheet", *added.new_codes]
    for table in tables:
        type_into(table, [["7"]])
    typed = [table.read_bytes() for table in tables]
    exgen.add(made.path, n=1)
    exgen.export(made.path, ["pdf", "latex"])
    assert [table.read_bytes() for table in tables] == typed
    tables[0].unlink()
    exgen.export(made.path, ["latex"])
    assert len(rows_of(tables[0])) == 5


def test_the_key_of_the_lecture_notes_problem(tmp_path):
    problem = {"family": "linear", "given": SOURCE_PROBLEM, "tolerance": {"absolute": 0.01}}
    made = exgen.make({"problem": [problem]}, n=1, formats=["pdf"], out=tmp_path / "set")
    text = " ".join(pages(made.path / "print/answer-key.pdf")[0].split())
    # 6 - ln 2 = 5.306853 and P(ω1 | x) = 0.183450, each give or take 0.01.
    assert "−4 x3 [−4.01, −3.99]; 5.307 [5.2969, 5.3168]" in text
    assert "0.1834 [0.17345, 0.19344]" in text
    assert re.search(r"1d ?ω ?2", text)


@pytest.mark.parametrize("family", built_in_names())
def test_the_grader_accepts_whatever_the_key_does(tmp_path, family):
    """The value, each end of its range, and each short rounding."""
    made = exgen.make(n=8, seed=2, families=[family], out=tmp_path / "set")
    documents, questions = Documents(made.key), made.key.problems[0].questions
    rows = [["sheet", *(question.id for question in questions)]]
    for index, sheet in enumerate(made.key.sheets):
        rows.append([sheet.code])
        for question, part, (_, line) in zip(
            questions, sheet.problems[0].parts, key_lines(documents, sheet), strict=True
        ):
            found = ENTRY.findall(text_of(line)) if question.form.is_numeric else []
            picks = [
                [value, low, high, shorts.rpartition("\xa0")[2]][index % 4] or value
                for value, low, high, shorts in found
            ]
            rows[-1].append(_typed(question.form, picks) if picks else part.answer)
            assert len(picks) == len(part.values) * question.form.is_numeric
    with (tmp_path / "typed.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    exgen.grade(tmp_path / "typed.csv", set_dir=made.path)
    assert [mark["status"] for mark in marks(made.path)] == ["correct"] * 8 * len(questions)


def _typed(form, numbers):
    if form.kind == "function":
        terms = ("".join(f"*x{index + 1}" for index in term) for term in form.monomials)
        return " + ".join(f"({number}){term}" for number, term in zip(numbers, terms, strict=True))
    if form.kind == "matrix":
        return str([numbers[at : at + form.size] for at in range(0, len(numbers), form.size)]).replace(
            "'", ""
        )
    return "; ".join(numbers)
