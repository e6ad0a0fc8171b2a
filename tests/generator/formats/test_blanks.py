"""Canvas and Blackboard, which both compare text."""

import re
from decimal import Decimal

import pytest
from lxml import etree
from making import SOURCE_PROBLEM
from quizzes import (
    AWKWARD,
    AWKWARD_ASSIGNMENT,
    FAMILIES,
    NAMES,
    SCHEMAS,
    boxes,
    export,
    family_export,
    is_right,
    text_nodes,
    visible,
)

import exgen

SOURCE = {"family": "linear", "given": SOURCE_PROBLEM}


def canvas_file(exported, name=None):
    quiz = f"exgen_{exported.key.set}"
    return etree.fromstring(exported.files[f"{quiz}/{name or quiz}.xml"])


def canvas_questions(exported):
    """Each question's HTML, and the accepted texts by blank."""
    for item in canvas_file(exported).iter("{*}item"):
        blanks = {
            blank.findtext("{*}material/{*}mattext"): [
                "".join(label.itertext()) for label in blank.iter("{*}response_label")
            ]
            for blank in item.iter("{*}response_lid")
        }
        yield item.findtext("{*}presentation/{*}material/{*}mattext"), blanks


def blackboard_questions(exported):
    for content in exported.files.values():
        for line in content.decode().split("\r\n"):
            kind, stem, answers = line.split("\t", 2)
            assert kind == "FIB_PLUS" and stem.isascii() and "\n" not in line
            yield stem, {name: texts for name, *texts in (one.split("\t") for one in answers.split("\t\t"))}


READERS = {"canvas": canvas_questions, "blackboard": blackboard_questions}


def three_digit_values(window):
    """By brute force over each decade that the window reaches."""
    decades = {Decimal(repr(end)).adjusted() for end in (window.low, window.high)}
    numbers = (Decimal(digits).scaleb(decade - 2) for decade in decades for digits in range(100, 1000))
    return [f"{sign * one:f}" for one in numbers for sign in (1, -1) if window.accepts(float(sign * one))]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("form", READERS)
def test_each_blank_lists_what_the_stated_rounding_allows_and_nothing_wrong(form, family):
    try:
        exported = family_export(form, family)
    except exgen.ExgenError as refusal:
        assert form == "blackboard" and int(re.search(r"needs (\d+) blanks", str(refusal))[1]) > 10
        return
    found = list(READERS[form](exported))
    for (stem, blanks), (code, (problem, variant)) in zip(found, exported.variants().items(), strict=True):
        assert stem.startswith(f"<p>{code} ") and "Answer." not in stem
        assert re.findall(r"\[(box\w+)\]", stem) == list(blanks)
        for texts, (question, part, place, field) in zip(
            blanks.values(), boxes(problem, variant), strict=True
        ):
            assert 0 < len(texts) <= 100
            assert all(is_right(exported.key, problem, question, part, place, text) for text in texts)
            if not question.form.is_numeric:
                assert texts[0] == field.options[field.right[0]]
            elif field.value and not any("left out" in note for note in exported.notes):
                assert set(three_digit_values(field.window)) <= set(texts)


@pytest.mark.parametrize("form", READERS)
def test_the_usual_spellings_of_the_source_problems_answers(form):
    parts = ["decision_function", "posterior", "decision"]
    ((_, blanks),) = READERS[form](export(form, {"problem": [SOURCE | {"parts": parts}]}, n=3))
    assert {"-4", "-4.0", "-4.00"} <= set(blanks["box_1a_1"])
    assert {"5.31", "5.30", "5.3", "5.307"} <= set(blanks["box_1a_4"])
    assert {"0.183", ".183", "0.1835", "0.18"} <= set(blanks["box_1b_1"])
    assert {"2", "ω2", "w2"} <= set(blanks["box_1c_1"])


@pytest.mark.parametrize("form", READERS)
def test_a_tolerance_too_wide_to_list_is_reported(form):
    problem = SOURCE | {"parts": ["posterior"], "tolerance": {"absolute": 0.1}}
    assert any("tolerance of 1a" in note for note in export(form, {"problem": [problem]}).notes)


@pytest.mark.parametrize("form", READERS)
def test_a_lecturers_text_stays_text(form):
    exported = export(form, AWKWARD_ASSIGNMENT)
    ((stem, blanks),) = READERS[form](exported)
    assert re.findall(r"\[(.*?)\]", stem) == list(blanks)
    assert blanks["box_1d_1"][0] in NAMES and all(name in visible(stem) for name in NAMES)
    if form == "canvas":
        meta = canvas_file(exported, "assessment_meta")
        assert meta.findtext("{*}title") == f"T {AWKWARD}/"
        stem += meta.findtext("{*}description")
    assert all(f"{start} {AWKWARD}" in visible(stem) for start in "PIQN")
    nodes = text_nodes(stem)
    assert not [node for node in nodes if "$$" in node or r"\(z" in node or "[x]" in node]
    assert "\n".join(nodes).count("[box_1a_1]") == 1


def test_canvas_picks_one_question_a_problem_and_keeps_its_own_score_out_of_the_gradebook():
    exported = export("canvas", {"problem": [{"family": "risk", "points": 2.5}, {"family": "error"}]}, n=3)
    groups = canvas_file(exported).findall("{*}assessment/{*}section/{*}section")
    assert [
        (
            one.findtext(".//{*}selection_number"),
            one.findtext(".//{*}points_per_item"),
            len(one.findall("{*}item")),
        )
        for one in groups
    ] == [("1", "2.5", 3), ("1", "10", 3)]
    meta = canvas_file(exported, "assessment_meta")
    assert (meta.findtext("{*}quiz_type"), meta.findtext("{*}points_possible")) == ("practice_quiz", "12.5")
    assert "0.9997" in meta.findtext("{*}description")
    listed = {
        file.get("href") for file in etree.fromstring(exported.files["imsmanifest.xml"]).iter("{*}file")
    }
    assert listed == exported.files.keys() - {"imsmanifest.xml"}


@pytest.mark.parametrize("family", FAMILIES)
def test_canvas_feedback_has_the_answers_within_its_limit(family):
    for feedback in canvas_file(family_export("canvas", family)).iter("{*}itemfeedback"):
        text = "".join(feedback.itertext())
        assert "Answer." in text and len(text) <= 5120


def test_canvas_follows_the_qti_dtd_but_for_its_own_extension():
    if not SCHEMAS.exists():
        pytest.skip("the QTI schemas are not in ../shared")
    root = canvas_file(family_export("canvas", "risk"))
    etree.strip_elements(root, "{*}selection_extension")
    plain = etree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", etree.tostring(root)))
    etree.DTD(str(SCHEMAS / "qti12" / "ims_qtiasiv1p2p1.dtd")).assertValid(plain)


@pytest.mark.parametrize(
    ("form", "problem", "message"),
    [
        ("blackboard", SOURCE, r"needs 15 blanks \(inverse_covariance 9, decision_function 4"),
        ("canvas", SOURCE | {"introduction": "word " * 3500}, "Canvas allows 16,384"),
    ],
)
def test_what_cannot_be_carried_is_refused_and_nothing_is_written(form, problem, message, tmp_path):
    with pytest.raises(exgen.ExgenError, match=message):
        exgen.make({"problem": [problem]}, n=1, formats=["html", form], out=tmp_path / "set")
    assert not list(tmp_path.iterdir())


def test_blackboard_files_hold_250_questions_at_most():
    exported = export("blackboard", {"problem": [{"family": "linear"}]}, n=251)
    lines = {name: len(content.splitlines()) for name, content in exported.files.items()}
    assert lines == {"blackboard-1.txt": 250, "blackboard-1-2.txt": 1}
