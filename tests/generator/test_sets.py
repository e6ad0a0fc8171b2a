"""The set on disk, and the assignment that describes it."""

import json
import re

import pytest
from making import made_set

import exgen
from exgen.exercises.key import load_key
from exgen.generator.formats import html


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_default_set():
    made = exgen.make(n=2)
    codes = made.new_codes
    assert set(files(made.path)) == {"key.json", "overrides.csv"} | {
        name.format(code)
        for code in codes
        for name in ("students/{}.html", "students/{}.txt", "solutions/{}.html")
    }
    stored = json.loads((made.path / "key.json").read_text(encoding="utf-8"))
    first = stored["sheets"][0]
    assert stored["format"] == 1 and re.fullmatch(rf"{made.path.name}-\w{{4}}", first["code"])
    assert [[part["name"] for part in problem["parts"]] for problem in first["problems"]] == [
        ["inverse_covariance", "decision_function", "posterior", "decision"],
        ["posteriors", "map_class", "risks", "decision"],
        ["thresholds", "p_correct", "overall_risk"],
    ]


def test_students_pages_differ_only_in_their_statements():
    made = exgen.make(n=2, seed="a-secret-seed")
    pages = [(made.path / "students" / f"{code}.html").read_text(encoding="utf-8") for code in made.new_codes]
    for page, sheet in zip(pages, made.key.sheets, strict=True):
        assert "a-secret-seed" not in page and not re.search(r"(src|href)=\"(?!data:)|url\((?!data:)", page)
        assert f"{sheet.problems[0].parts[2].values[0]:.4f}" not in page.partition('class="phi"')[0]
    bare = [re.sub(r"<math.*?</math>|\w{4}-\w{4}", "", page) for page in pages]
    assert bare[0] == bare[1]


def test_an_issued_set_is_never_touched(tmp_path):
    first = exgen.make(n=2, seed=1)
    before = files(first.path)
    second = exgen.make(n=2, seed=1)
    assert second.path != first.path and files(second.path) == before
    with pytest.raises(exgen.ExgenError, match="holds an issued set"):
        exgen.make(n=3, out=first.path)
    assert files(first.path) == before


def test_an_interrupted_run_leaves_nothing(tmp_path, monkeypatch):
    def interrupted(job):
        job.path("students/half.html").write_text("half")
        raise KeyboardInterrupt

    monkeypatch.setattr(html, "write", interrupted)
    with pytest.raises(KeyboardInterrupt):
        exgen.make(n=2)
    assert files(tmp_path) == {} and list(tmp_path.glob("sets/*")) == []


def test_add_leaves_issued_sheets_and_gives_new_variants(tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text("email\nann@example.com\nbo@example.com\n")
    made = exgen.make(roster=roster, seed=3)
    before = files(made.path)
    roster.write_text("email\nANN@example.com\ncy@example.com\nbo@example.com\n")
    exgen.add(made.path, roster=roster)
    exgen.add(made.path, resits=["bo@example.com"])
    for mistaken in ({"resits": ["b0@example.com"]}, {"students": ["Bo@example.com"]}):
        with pytest.raises(exgen.ExgenError, match="--resit"):
            exgen.add(made.path, **mistaken)
    key = load_key(made.path)
    assert key.sheets[:2] == made.key.sheets
    assert [sheet.student for sheet in key.sheets[2:]] == ["cy@example.com", "bo@example.com"]
    assert len({str(variant.given) for sheet in key.sheets for variant in sheet.problems}) == 12
    after = files(made.path)
    assert len(after) == len(before) + 6
    assert all(after[name] == content for name, content in before.items() if "/" in name)
    assert (
        after["sheets.csv"].decode().splitlines()[-1]
        == f"bo@example.com,,bo@example.com,{key.sheets[3].code}"
    )


def test_add_knows_a_student_however_they_are_named(tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text("id,name\n007,Wei Wang\n008,Wei Wang\n009,Alma Testwood\n")
    path = exgen.make(roster=roster, families=["linear"], formats=()).path
    for mistaken, cause in (
        ({"students": ["7"]}, "007 has a sheet"),
        ({"resits": ["wei wang"]}, "007 or 008"),
    ):
        with pytest.raises(exgen.ExgenError, match=cause):
            exgen.add(path, **mistaken)
    roster.write_text("id\n7\n8\n")
    assert exgen.add(path, roster=roster).new_codes == ()
    key = exgen.add(path, students=["Bo Comma <bo@example.com>"], resits=["Alma Testwood"]).key
    assert [(sheet.student, sheet.name) for sheet in key.sheets[3:]] == [
        ("bo@example.com", "Bo Comma"),
        ("009", "Alma Testwood"),
    ]


def test_templates_override_and_stay_with_the_set(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "linear.md").write_text(
        "=== ask posterior\nBerechnen Sie $P$.\n", encoding="utf-8"
    )
    (tmp_path / "templates" / "common.md").write_text("=== sheet\nBlatt\n", encoding="utf-8")
    (tmp_path / "a.toml").write_text('[[problem]]\nfamily = "linear"\n')
    made = exgen.make("a.toml", n=1)
    page = made.path / "students" / f"{made.new_codes[0]}.html"
    first = page.read_text(encoding="utf-8")
    assert "Berechnen Sie" in first and "Blatt" in first and "Find the decision function" in first
    for path in [page, *(tmp_path / "templates").iterdir()]:
        path.unlink()
    exgen.export(made.path, ["html"])
    assert page.read_text(encoding="utf-8") == first


def test_a_fault_in_a_template_names_its_file_and_section(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "linear.md").write_text("=== statement\n<< meens >>\n")
    (tmp_path / "a.toml").write_text('[[problem]]\nfamily = "linear"\n')
    with pytest.raises(
        exgen.ExgenError, match=r"templates/linear.md, section 'statement': 'meens' is undefined"
    ):
        exgen.make("a.toml", n=1)


def test_the_lecturers_text_stays_text():
    text = "<b>$5 & $6</b> **x** `y` | {{ 7*7 }} << 7*7 >>"
    problem = {
        "family": "risk",
        "classes": 2,
        "class_names": [text, "# b"],
        "title": text,
        "introduction": text,
    }
    made = exgen.make({"title": text, "instructions": text, "problem": [problem]}, n=1)
    escaped = "&lt;b&gt;$5 &amp; $6&lt;/b&gt; **x** `y` | {{ 7*7 }} &lt;&lt; 7*7 &gt;&gt;"
    for folder in ("students", "solutions"):
        page = (made.path / folder / f"{made.new_codes[0]}.html").read_text(encoding="utf-8")
        assert "<b>" not in page and page.count(escaped) >= 7


def test_a_storys_costs_make_missing_the_serious_class_dearer():
    key = made_set({"family": "risk", "story": "screening", "classes": 2}, n=20).key
    assert key.problems[0].questions[3].form.options == ("healthy", "ill")
    assert all(
        int(v.given["costs"][0][1]) > int(v.given["costs"][1][0]) for s in key.sheets for v in s.problems
    )


def test_points_are_shared_exactly():
    problem = made_set({"family": "linear", "points": 7, "parts": ["decision", "posterior"]}).key.problems[0]
    assert [(q.id, q.name, q.points) for q in problem.questions] == [
        ("1a", "posterior", 5.25),
        ("1b", "decision", 1.75),
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('family = "linaer"', "family: there is no 'linaer'; did you mean 'linear'?"),
        ('family = "linear"\npoitns = 3', "poitns: unknown key; did you mean 'points'?"),
        ("points = 3", "family: it is missing"),
        ('family = "linear"\npoints = "3"', "points: expected a number, got text"),
        ('family = "linear"\npoints = 0', "points: expected a number > 0"),
        ('family = "linear"\ndifficulty = "hardd"', "difficulty: there is no 'hardd'; did you mean 'hard'?"),
        ('family = "linear"\nclasses = 3', "classes: linear offers 2, not 3"),
        (
            'family = "linear"\nparts = ["posterio"]',
            "parts: linear has no 'posterio'; did you mean 'posterior'?",
        ),
        ('family = "error"\nparts = ["bayes_risk"]', "parts: 'bayes_risk' is not asked with"),
        ('family = "linear"\nclass_names = ["2", "1"]', "class_names: as name number 1, '2' would"),
        ('family = "linear"\nstory = "spm"', "story: there is no 'spm'; did you mean 'spam'?"),
        ('family = "linear"\ntolerance = { relativ = 0.1 }', "tolerance: relativ: unknown key"),
        ('family = "linear"\ngiven.priors = [0.5, 0.6]', "given: priors: they sum to 1.1, not 1"),
        (
            'family = "linear"\ngiven.covariance = [[1, 2], [2, 1]]',
            "given: covariance: not positive definite",
        ),
        ('family = "linear"\ngiven.covariances = [1, 2]', "it needs that both classes have one covariance"),
        ('family = "linear"\ndimension = 3\ngiven.x = [1, 2]', "dimension: 3 does not fit the pinned givens"),
    ],
)
def test_an_error_names_file_field_and_cause(tmp_path, lines, message):
    (tmp_path / "a.toml").write_text(f"[[problem]]\n{lines}\n")
    with pytest.raises(exgen.ExgenError, match=re.escape(f"a.toml: problem 1: {message}")):
        exgen.make("a.toml")
    assert not (tmp_path / "sets").exists()


def test_a_misspelt_template_is_reported(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "linear.md").write_text("=== ask decison\nWelche?\n=== sheet\nBlatt\n")
    (tmp_path / "templates" / "rsik.md").write_text("=== title\nRisiko\n")
    (tmp_path / "a.toml").write_text('[[problem]]\nfamily = "linear"\n')
    assert [note.partition("; ")[2] for note in exgen.make("a.toml", n=1).notes] == [
        "did you mean 'ask decision'?",
        "did you mean 'risk.md'?",
    ]
