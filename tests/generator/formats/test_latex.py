import shutil
import subprocess

import pytest
from pdfs import MARKUP, least_margin, pages, roster, squeezed

import exgen
from exgen.exercises.catalogue import built_in_names
from exgen.templates.latex import runs
from exgen.templates.pdf import installed_fonts


def compiled(source, engine="pdflatex"):
    if not shutil.which(engine):
        pytest.skip(f"{engine} is not installed")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", source.name]
    run = subprocess.run(command, cwd=source.parent, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]
    return source.with_suffix(".pdf")


def make(folder, *given, **options):
    return exgen.make(*given, seed=1, formats=["latex"], out=folder / "set", **options)


def test_every_family_compiles(tmp_path):
    made = make(tmp_path, families=built_in_names(), roster=roster(tmp_path, "Ann Ash"))
    assert not [note for note in made.notes if note.startswith("latex")]
    code = made.key.sheets[0].code
    parts = [question.id for problem in made.key.problems for question in problem.questions]
    for folder, answers in (("students", 0), ("solutions", len(parts))):
        pdf = compiled(made.path / folder / f"{code}.tex")
        texts = pages(pdf)
        assert all("Ann Ash" in text and code in text for text in texts)
        assert all(f"({part})" in " ".join(texts) for part in parts)
        assert " ".join(texts).count("Answer.") == answers
        assert least_margin(pdf) > 18
    assert "shading" in " ".join(texts) and any(made.path.glob("figures/*.pdf"))
    assert code in pages(compiled(made.path / "print/answer-key.tex"))[0]


def test_each_sheet_of_the_combined_source_starts_a_leaf(tmp_path):
    made = make(tmp_path, n=3)
    texts = pages(compiled(made.path / "print/sheets.tex"))
    for sheet in made.key.sheets:
        own = [number for number, text in enumerate(texts) if sheet.code in text]
        assert own[0] % 2 == 0
        assert all(f"Page {page}" in texts[number] for page, number in enumerate(own, 1))


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_text_stays_text(tmp_path, engine):
    latin = "".join(map(chr, range(0xA1, 0x250))) + "–—‘’‚“”„‹›…•€−"
    native = " ".join(sign for sign in latin if next(runs(sign))[0] is None)
    problem = {"family": "linear", "class_names": ["[x] & y", "*z"], "introduction": native}
    spec = {"title": MARKUP, "introduction": MARKUP, "problem": [problem]}
    made = make(tmp_path, spec, roster=roster(tmp_path, MARKUP))
    assert not made.notes
    text = squeezed(pages(compiled(made.path / "print/sheets.tex", engine))[0])
    assert text.count(squeezed(MARKUP)) == 3
    assert "([x]&y)" in text


def test_other_scripts_name_their_engine_and_font(tmp_path):
    made = make(tmp_path, families=["linear"], roster=roster(tmp_path, "Zoë Łuk", "김민준"))
    latin, korean = (made.path / "students" / f"{sheet.code}.tex" for sheet in made.key.sheets)
    [note] = made.notes
    assert "김민준" in note and "xelatex" in note and "Noto Serif CJK KR" in note and "Zoë" not in note
    assert latin.read_text(encoding="utf-8").startswith("% !TeX program = pdflatex")
    assert korean.read_text(encoding="utf-8").startswith("% !TeX program = xelatex")
    assert "[U+AE40]" in squeezed(pages(compiled(korean))[0])
    if "Noto Serif CJK KR" not in installed_fonts():
        pytest.skip("the font Noto Serif CJK KR is not installed")
    assert "김민준" in squeezed(pages(compiled(korean, "xelatex"))[0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann שרה כהן Ash", [(None, "Ann "), ("Noto Sans Hebrew", "שרה כהן"), (None, " "), (None, "Ash")]),
        ("प्रिया शर्मा", [("Noto Sans Devanagari", "प्रिया शर्मा")]),
        ("Nguyễn, An", [("Noto Serif", "Nguyễn"), (None, ", An")]),
        ("ω_1%", [("Noto Serif", "ω"), (None, "_1%")]),
    ],
)
def test_runs_of_one_font(text, expected):
    assert [(font and font.family, run) for font, run in runs(text)] == expected


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_table_of_phi_has_one_page_with_its_heading(tmp_path, monkeypatch, paper):
    monkeypatch.setenv("EXGEN_PAPER", paper)
    made = make(tmp_path, families=["error"], n=1)
    last = pages(compiled(made.path / "students" / f"{made.new_codes[0]}.tex"))[-1]
    assert all(text in last for text in ("standard normal", "two decimals", "0.5000", "3.9 1.0000"))
