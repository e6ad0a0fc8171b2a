import random
import re
from functools import cache

import pytest
from lxml import etree
from making import SOURCE_PROBLEM
from pyslet.qtiv2.variables import ItemSessionState
from pyslet.qtiv2.xml import QTIDocument
from quizzes import (
    AWKWARD,
    AWKWARD_ASSIGNMENT,
    FAMILIES,
    NAMES,
    SCHEMAS,
    boxes,
    export,
    family_export,
    probes,
    right_text,
)

from exgen.grader.marking import Marker

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pyslet")

SOURCE = {"problem": [{"family": "linear", "given": SOURCE_PROBLEM}]}


@cache
def schema(name):
    if not SCHEMAS.exists():
        pytest.skip("the QTI schemas are not in ../shared")
    return etree.XMLSchema(file=str(SCHEMAS / name))


def validate(exported):
    for name, content in exported.files.items():
        if name.endswith(".xml"):
            kind = "imscp_v1p1.xsd" if name == "imsmanifest.xml" else "qtiv2p1/imsqti_v2p1.xsd"
            schema(kind).assertValid(etree.fromstring(content))


class Player:
    """pyslet's engine, driven with what a student sees: a text for each box, in order."""

    def __init__(self, xml):
        document = QTIDocument()
        document.read(src=xml)
        self.item = document.root
        self.item.render_html = lambda *args, **kwargs: None  # It cannot draw a text box.
        self.boxes = etree.fromstring(xml).xpath("//*[@responseIdentifier]")

    def score(self, typed):
        state = ItemSessionState(self.item)
        state.begin_session()
        state.begin_attempt()
        for box, text in zip(self.boxes, typed, strict=True):
            if text:
                options = {option.text: option.get("identifier") for option in box}
                state[box.get("responseIdentifier")].set_value(options[text] if options else float(text))
        state.end_attempt()
        return state["SCORE"].value


def our_score(key, problem, variant, typed):
    """Each part alone, since the items have no follow-through."""
    cells = {}
    for (question, *_), text in zip(boxes(problem, variant), typed, strict=True):
        cells[question.id] = (*cells.get(question.id, ()), text)
    alone = (Marker(key).mark(problem, variant, {part: own}) for part, own in cells.items())
    return float(sum(mark.points for marks in alone for mark in marks))


def choices(question, field):
    if hasattr(field, "options"):
        return ["", *field.options]
    # The grader takes any multiple of a function, so just outside one coefficient's window is not yet wrong.
    near = [value for value, right in probes(field) if right or question.form.kind != "function"]
    return ["", "0", "987.6", *map(repr, near)]


def check_scores(exported):
    rng = random.Random(1)
    code, (problem, variant) = next(iter(exported.variants().items()))
    player, asked = Player(exported.files[f"{code}.xml"]), boxes(problem, variant)
    right = [right_text(field) for *_, field in asked]
    assert player.score(right) == pytest.approx(float(problem.max_points))
    assert player.score([""] * len(right)) == 0
    options = [choices(question, field) for question, *_, field in asked]
    # Every choice of every box once, and then right answers with a few others among them.
    attempts = [[own[turn % len(own)] for own in options] for turn in range(max(map(len, options)))]
    attempts += [
        [rng.choice(own) if rng.random() < 0.3 else text for own, text in zip(options, right, strict=True)]
        for _ in range(8)
    ]
    for typed in attempts:
        assert player.score(typed) == pytest.approx(
            our_score(exported.key, problem, variant, typed), abs=1e-3
        )


@pytest.mark.parametrize("family", FAMILIES)
def test_the_package_is_valid(family):
    validate(family_export("qti21", family))


@pytest.mark.parametrize("family", FAMILIES)
def test_pyslet_scores_as_our_grader_does(family):
    check_scores(family_export("qti21", family))


def test_the_source_problem_scores_its_published_answers_and_not_a_page_of_zeros():
    exported = export("qti21", SOURCE)
    check_scores(exported)
    player = Player(exported.files[f"{exported.key.sheets[0].code}-1.xml"])
    assert player.score([*"400040004", "-4", "-4", "-4", "5.31", "0.183", "ω2"]) == 10
    assert player.score([*"0" * 14, ""]) == 0
    assert player.score([*"400040001", *[""] * 6]) == pytest.approx(2 * 2 / 3)


def test_thresholds_count_in_any_order_but_each_once():
    exported = export("qti21", {"problem": [{"family": "error", "parts": {"thresholds": 3}}]})
    ((code, (_, variant)),) = exported.variants().items()
    player, (first, second) = Player(exported.files[f"{code}.xml"]), map(repr, variant.parts[0].values)
    assert (player.score([second, first]), player.score([first, first])) == (3, 1.5)


def test_the_test_picks_one_item_a_problem_and_the_manifest_lists_every_file():
    exported = export("qti21", {"problem": [{"family": "linear"}, {"family": "error"}]}, n=3)
    sections = etree.fromstring(exported.files["test.xml"]).findall(".//{*}assessmentSection")
    assert [section.find("{*}selection").get("select") for section in sections] == ["1", "1"]
    assert [[ref.get("href") for ref in section.findall("{*}assessmentItemRef")] for section in sections] == [
        [f"{sheet.code}-{number}.xml" for sheet in exported.key.sheets] for number in (1, 2)
    ]
    listed = {
        file.get("href") for file in etree.fromstring(exported.files["imsmanifest.xml"]).iter("{*}file")
    }
    assert listed == exported.files.keys() - {"imsmanifest.xml"}
    for code in exported.variants():
        item = etree.fromstring(exported.files[f"{code}.xml"])
        body = "".join(item.find("{*}itemBody").itertext()).strip()
        assert body.startswith(f"{code} ") and "Answer." not in body
        assert {image.get("src") for image in item.iter("{*}img")} <= listed


def test_a_lecturers_text_stays_text():
    exported = export("qti21", AWKWARD_ASSIGNMENT)
    item = etree.fromstring(exported.files[f"{exported.key.sheets[0].code}-1.xml"])
    body = re.sub(r"\s+", " ", "".join(item.find("{*}itemBody").itertext()))
    assert all(f"{start} {AWKWARD}" in body for start in "PIQN")
    assert [option.text for option in item.iter("{*}inlineChoice")] == NAMES
    assert etree.fromstring(exported.files["test.xml"]).get("title") == f"T {AWKWARD}/"
    validate(exported)
