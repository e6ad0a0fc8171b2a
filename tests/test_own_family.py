"""The example in docs/own-family.md, and the slips that a lecturer would make in it."""

import importlib
import math
import re
from pathlib import Path

import pytest
from sweep import numbers

import exgen
from exgen.exercises.catalogue import built_in_names, find_family
from exgen.exercises.vetting import vet
from exgen.generator.formats import FORMATS

PAGE = (Path(__file__).parents[1] / "docs" / "own-family.md").read_text(encoding="utf-8")
ASSIGNMENT, EXAMPLE = (re.search(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)[1] for kind in ("toml", "python"))


def made(folder, source=EXAMPLE):
    (folder / "mine.py").write_text(source, encoding="utf-8")
    (folder / "assignment.toml").write_text(ASSIGNMENT, encoding="utf-8")
    return exgen.make(folder / "assignment.toml", n=6, seed=1, out=folder / "set")


@pytest.fixture
def issued(tmp_path, monkeypatch):
    """A set whose family is left only in its key."""
    result = made(tmp_path)
    (tmp_path / "mine.py").unlink()
    monkeypatch.setattr("exgen.exercises.catalogue._loaded", {})
    return result


def test_a_simulated_class_is_graded(issued, tmp_path):
    exgen.simulate(issued.path, tmp_path / "answers")
    scripts = exgen.grade(tmp_path / "answers", set_dir=issued.path).scripts
    assert len(scripts) == 6
    assert max(script.points for script in scripts) == 10


def test_a_mistake_is_named_and_charged_once(issued, tmp_path):
    sheet = issued.key.sheets[0]
    lives, priors, t = map(numbers, sheet.problems[0].given.values())
    assert sheet.problems[0].parts[0].values == pytest.approx([math.exp(-t / m) / m for m in lives])
    wrong = [m * math.exp(-m * t) for m in lives]
    first, second = priors * wrong / (priors @ wrong)
    answers = f"1a: [{wrong[0]:.4g}, {wrong[1]:.4g}]\n1b: [{first:.4g}, {second:.4g}]\n"
    (tmp_path / "a.txt").write_text(f"sheet: {sheet.code}\nstudent: a@example.com\n{answers}")
    results = exgen.grade(tmp_path / "a.txt", set_dir=issued.path)
    likelihoods, posteriors, _ = results.scripts[0].marks
    assert (likelihoods.points, likelihoods.reasons) == (0, ("mean_as_rate",))
    assert (posteriors.points, posteriors.status) == (4, "follow_through")
    assert any("using the mean life" in page.read_text("utf-8") for page in results.out.glob("feedback/*"))


@pytest.mark.parametrize("name", FORMATS)
def test_every_format(issued, name):
    exgen.export(issued.path, [name])
    written = list(issued.path.glob(importlib.import_module(f"exgen.generator.formats.{name}").WRITES))
    assert written
    assert all(path.stat().st_size for path in written)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("def likelihoods(lives", "def likelihoods(live", re.search(r"problem 1: (mine.py: .*)", PAGE)[1]),
        ("np.exp(-t / lives)", "np.exp(-t / live)", "mine.py, line 34: NameError: name 'live'"),
        ("def t(draw):", "def t(draw)", "mine.py, line 31: expected ':'"),
        ("maths.largest(posteriors)", "1 if posteriors[0] > 0.5 else 2", "line 38: a value holds many"),
        ("maths.largest(posteriors)", "posteriors", "needs 2 true-or-false values, but the step gives 2 num"),
        ("answers.probabilities", "answers.probability", "needs one number, but the step gives 2 numbers"),
        ("answers.probabilities", "'vector'", "Ask 'posteriors': give a form"),
        ("=== ask posteriors", "=== ask posterior", "the section '=== ask posteriors' is missing"),
        ("<< t|given >>", "<< time|given >>", "section 'statement': 'time' is undefined"),
        ("<< t|given >>", "<< lives|given >>", "the filter 'given' cannot write ["),
        ('template=r"""', 'template="""\\frac', "the template has lost a backslash"),
        ("likelihoods(lives, t)", "likelihoods(lives, t, posteriors)", "likelihoods needs posteriors needs"),
        ("mean_as_rate(lives, t)", "mean_as_rate(lives, t, posteriors)", "'mean_as_rate' goes round in a"),
        ("def lives(draw)", "def lives(draw, t)", "given 'lives' needs 't', which must be defined above"),
        ("maths.dot(priors, likelihoods)", "(priors * likelihoods).sum()", "from that variant alone"),
        ("draw.integers(1, 20) / 2", "3", "given 't': take it from `draw`"),
        ("return np.exp(-t", "np.exp(-t", "step 'likelihoods': it must return an array"),
        ('@family.mistake("likelihoods")', "@family.mistake", "mistake 'mean_as_rate': name its step"),
        ("lives * np.exp(-lives * t)", "t", "gives one number, but 'likelihoods' is 2 numbers"),
        ("lives[0] != lives[1]", "lives[0]", "must be a comparison"),
        ("lambda decision: decision", "'decision'", "balance: give a function"),
    ],
)
@pytest.mark.filterwarnings("ignore:invalid escape sequence")
def test_a_slip_gets_one_clear_line(tmp_path, right, wrong, message):
    assert EXAMPLE.count(right) == 1
    with pytest.raises(exgen.ExgenError, match=re.escape(message)) as error:
        made(tmp_path, EXAMPLE.replace(right, wrong))
    assert "\n" not in str(error.value)
    assert not (tmp_path / "set").exists()


@pytest.mark.parametrize("name", built_in_names())
def test_a_copy_of_a_built_in_family_would_not_be_refused(name):
    vet(find_family(name))
