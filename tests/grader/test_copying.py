import pytest

import exgen
from exgen.exercises.key import load_key
from exgen.grader.assessment import assess
from exgen.grader.copying import copying_notes
from exgen.grader.intake.receiving import receive
from exgen.grader.register import Register
from exgen.grader.submissions import Submission, sheet_work


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copying") / "set"
    exgen.make(n=120, seed="copying", out=folder)
    return folder


def notes(key, submissions):
    return list(copying_notes(key, assess(key, Register(key), submissions)[0]))


def copy(sheet, source, parts):
    """Their own right answers, except for these parts."""
    own, other = (
        {part.id: part.answer for variant in one.problems for part in variant.parts}
        for one in (sheet, source)
    )
    return Submission("file", sheet_work(sheet.code, own | {part: other[part] for part in parts}, {}))


def test_an_honest_class_has_nobody_listed(folder):
    files = exgen.simulate(folder, folder.parent / "honest")
    submissions = [one for file in receive(files).received for one in file.submissions]
    assert len(submissions) == 120
    assert notes(load_key(folder), submissions) == []


def test_copies_are_traced_to_their_sheet(folder):
    key = load_key(folder)
    pairs = list(zip(key.sheets[:20], key.sheets[20:], strict=False))
    found = notes(key, [copy(sheet, source, ["1b", "1c", "2a", "2c"]) for sheet, source in pairs])
    details = {note.sheet: note.detail for note in found}
    assert all(source.code in details[sheet.code] for sheet, source in pairs)


@pytest.mark.parametrize("parts", [["1b"], ["1d", "2b", "2d"], ["1c", "3b"]])
def test_one_answer_or_a_few_choices_and_probabilities_are_no_evidence(folder, parts):
    key = load_key(folder)
    assert notes(key, [copy(sheet, key.sheets[-1], parts) for sheet in key.sheets[:20]]) == []
