import re

import pytest
import typst
from pdfs import MARKUP, assignment, least_margin, page_size, pages, roster, squeezed

import exgen
from exgen.cli.solve import solve
from exgen.exercises.catalogue import built_in_names
from exgen.generator.formats import paper
from exgen.templates import pdf


def make(folder, *given, **options):
    options = {"seed": 1, "formats": ["pdf"], "out": folder / "set"} | options
    if "roster" not in options:
        options.setdefault("n", 1)
    return exgen.make(*given, **options)


def sheet_file(made, index=0, folder="students"):
    return made.path / folder / f"{made.key.sheets[index].code}.pdf"


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(pdf, "_compiler", lambda system: typst.Compiler(ignore_system_fonts=True))
    monkeypatch.setattr(pdf, "installed_fonts", frozenset)
    pdf._lacking.cache_clear()
    yield
    pdf._lacking.cache_clear()


@pytest.mark.parametrize("family", built_in_names())
def test_every_family_prints(tmp_path, family):
    made = make(tmp_path, families=[family], roster=roster(tmp_path, "Zoë Quill"))
    code = made.key.sheets[0].code
    for folder in ("students", "solutions"):
        texts = pages(sheet_file(made, folder=folder))
        for number, text in enumerate(texts, 1):
            assert "Zoë Quill" in text and code in text and f"Page {number} of {len(texts)}" in text
        whole = " ".join(texts)
        questions = made.key.problems[0].questions
        assert all(f"({question.id})" in whole for question in questions)
        assert whole.count("Answer.") == (len(questions) if folder == "solutions" else 0)
        assert "such as [" not in whole and "Save answer file" not in whole
        assert least_margin(sheet_file(made, folder=folder)) > 18


def test_the_givens_are_printed(tmp_path):
    given = {
        "means": [[0, -7], [13, 2]],
        "covariance": [[11, -3], [-3, 17]],
        "priors": [0.35, 0.65],
        "x": [4, -9],
    }
    made = make(tmp_path, {"problem": [{"family": "linear", "given": given}]})
    text = re.sub(r"[^\w−=.]", "", pages(sheet_file(made))[0])
    for printed in ("μ1=0−7", "μ2=132", "Σ=11−3−317", "Pω1=0.35", "Pω2=0.65", "x0=4−9"):
        assert printed in text


@pytest.mark.parametrize("families", [["risk", "risk", "risk"], ["error"], ["risk"]])
def test_each_sheet_of_the_combined_file_starts_a_leaf(tmp_path, families):
    made = make(tmp_path, n=3, families=families)
    expected = []
    for index in range(3):
        own = pages(sheet_file(made, index))
        expected += own + [""] * (len(own) % 2)
    assert pages(made.path / "print/sheets.pdf") == expected


def test_one_seed_gives_the_same_bytes(tmp_path):
    first, second = (make(tmp_path, families=["linear"], out=tmp_path / name).path for name in "ab")
    files = [path.relative_to(first) for path in first.glob("*/*")]
    assert len(files) == 5
    assert all((first / file).read_bytes() == (second / file).read_bytes() for file in files)


def test_a_large_set_comes_in_volumes(tmp_path, monkeypatch):
    monkeypatch.setattr(paper, "VOLUME", 2)
    made = make(tmp_path, n=3, families=["linear"])
    codes = [sheet.code for sheet in made.key.sheets]
    for places, held in (("1-2", codes[:2]), ("3-3", codes[2:])):
        for stem in ("sheets", "answer-key"):
            text = " ".join(pages(made.path / f"print/{stem}-{places}.pdf"))
            assert [code for code in codes if code in text] == held
    assert "print/sheets-1-2.pdf to print/sheets-3-3.pdf" in " ".join(made.next_steps)


def test_added_sheets_print_alone(tmp_path):
    made = make(tmp_path, n=2, families=["linear"])
    before = {path: path.read_bytes() for path in made.path.glob("*/*")}
    added = exgen.add(made.path, n=1)
    assert all(path.read_bytes() == content for path, content in before.items())
    text = " ".join(pages(made.path / "print/sheets-3-3.pdf"))
    assert [sheet.code for sheet in added.key.sheets if sheet.code in text] == list(added.new_codes)


def test_text_stays_text(tmp_path):
    problem = {"family": "linear", "title": MARKUP, "class_names": ["#x $y", "]] //z"]}
    spec = {
        "title": MARKUP,
        "introduction": f"= a\n\n- b\n\n{MARKUP}",
        "instructions": MARKUP,
        "problem": [problem],
    }
    made = make(tmp_path, spec, roster=roster(tmp_path, MARKUP))
    text = squeezed(pages(sheet_file(made))[0])
    assert text.count(squeezed(MARKUP)) == 5
    assert "=a-b" in text and "(#x$y)" in text and "(]]//z)" in text
    assert squeezed(pages(made.path / "print/answer-key.pdf")[0]).count(squeezed(MARKUP)) == 2


@pytest.mark.parametrize(
    ("name", "font"),
    [
        ("王小明", "Noto Serif CJK SC"),
        ("김민준", "Noto Serif CJK KR"),
        ("কমল", "Noto Sans Bengali"),
        ("कमल", "Noto Sans Devanagari"),
        ("สมชาย", "Noto Sans Thai"),
        ("😀", "Noto Emoji"),
    ],
)
class TestScripts:
    def test_a_missing_font_is_named(self, tmp_path, no_system_fonts, name, font):
        made = make(tmp_path, families=["linear"], roster=roster(tmp_path, "Ann Ash", name))
        [note] = made.notes
        assert font in note and f"{name} ({made.key.sheets[1].code})" in note and "Ann" not in note
        assert f"[U+{ord(name[0]):04X}]" in pages(sheet_file(made, 1))[0]

    def test_an_installed_font_is_used(self, tmp_path, name, font):
        if font not in pdf.installed_fonts():
            pytest.skip(f"the font {font} is not installed")
        made = make(tmp_path, families=["linear"], roster=roster(tmp_path, name))
        assert not made.notes
        assert name in pages(sheet_file(made))[0]


def test_the_lecturers_text_is_checked_too(tmp_path, no_system_fonts):
    made = make(tmp_path, {"problem": [{"family": "linear", "class_names": ["猫", "dog"]}]})
    assert "the assignment's own text" in made.notes[0]
    assert "[U+732B]" in pages(sheet_file(made))[0]


def test_paper_sizes(tmp_path, monkeypatch):
    monkeypatch.delenv("EXGEN_PAPER", raising=False)
    made = make(tmp_path, families=["linear"])
    assert page_size(sheet_file(made)) == (595, 842)
    own = make(tmp_path, assignment(tmp_path, {"print.md": "=== paper\nUS Letter"}), out=tmp_path / "own")
    assert page_size(own.path / "print/sheets.pdf") == (612, 792)
    monkeypatch.setenv("EXGEN_PAPER", "letter")
    exgen.export(made.path, ["pdf"])
    assert page_size(sheet_file(made)) == (612, 792)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_table_of_phi_has_one_page_with_its_heading(tmp_path, monkeypatch, paper):
    monkeypatch.setenv("EXGEN_PAPER", paper)
    last = pages(sheet_file(make(tmp_path, families=["error"])))[-1]
    assert all(text in last for text in ("standard normal", "two decimals", "0.5000", "3.9 1.0000"))


def test_without_room_problems_share_pages(tmp_path):
    text = '[[problem]]\nfamily = "linear"\n' * 4
    made = make(tmp_path, assignment(tmp_path, {"print.md": "=== room\n0"}, text))
    assert len(pages(sheet_file(made))) < 4


def test_a_layout_can_be_overridden(tmp_path):
    made = make(tmp_path, assignment(tmp_path, {"sheet.typ": "Only << sheet.code >>"}))
    assert f"Only {made.key.sheets[0].code}" in pages(sheet_file(made))[0]


@pytest.mark.parametrize(
    ("file", "source", "message"),
    [
        ("sheet.typ", "#nonsense()", "templates/sheet.typ: Typst cannot typeset it: unknown variable"),
        ("sheet.typ", "<< nobody >>", "templates/sheet.typ: 'nobody' is undefined"),
        ("print.md", "=== paper\nb5", "section 'paper': there is no 'b5'"),
        ("print.md", "=== room\nlots", "section 'room': give centimetres"),
    ],
)
def test_a_slip_in_a_template_is_named(tmp_path, file, source, message):
    with pytest.raises(exgen.ExgenError, match=message):
        make(tmp_path, assignment(tmp_path, {file: source}))


def test_what_is_too_wide_stays_on_the_page(tmp_path):
    terms = " + ".join(f"{number}.0625" for number in range(30))
    row = "|" + " 0.123456 |" * 16
    pieces = r" \qquad ".join(["W = 1234.5"] * 12)
    statement = f"=== statement\n$$ {terms} $$\n\n{row}\n{row}\n\n$$ {pieces} $$"
    made = make(tmp_path, assignment(tmp_path, {"linear.md": statement}))
    assert "29.0625" in pages(sheet_file(made))[0]
    assert least_margin(sheet_file(made)) > 19


def test_solve_writes_a_pdf(tmp_path):
    problem = tmp_path / "#1 $.toml"
    problem.write_text(
        'means = [[0, 0, 0], [1, 1, 1]]\ncovariance = [["1/4", 0, 0], [0, "1/4", 0], [0, 0, "1/4"]]\n'
        'priors = ["1/3", "2/3"]\nx = [0.1, 0.8, 0.8]'
    )
    solve(problem, out=tmp_path / "solved.PDF")
    text = " ".join(pages(tmp_path / "solved.PDF"))
    # (6 - ln 2) / 4, 1 / (1 + exp(-0.8 - ln 2)) and the Bayes error, from the lecture note's problem.
    assert all(shown in text for shown in ("#1 $.toml", "1.326713", "0.816550", "0.038703"))
