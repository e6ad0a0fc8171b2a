"""Small sets in the LMS formats, and readers of those formats that share no code with the writers."""

import html
import re
import tempfile
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lxml import html as lxml_html

import exgen
from exgen.exercises.catalogue import built_in_names
from exgen.exercises.fields import fields_of
from exgen.exercises.key import Key
from exgen.grader.marking import Marker

FAMILIES = built_in_names()
SCHEMAS = Path(__file__).parents[2] / "shared" / "data" / "lms" / "schemas"

AWKWARD = r'<b>a</b> & {1:NM:=5} {#1} ~ # [x] [box_1a_1] $$ y $$ \(z\) ]]> "q" (n) a/b \ {'
NAMES = ["=<i>a</i> & {b}~#\\", "%50% [x] $$ &"]
AWKWARD_ASSIGNMENT = {
    "title": f"T\t{AWKWARD}\x01/",
    "introduction": f"I\t{AWKWARD}",
    "instructions": f"N {AWKWARD}",
    "problem": [
        {"family": "linear", "title": f"P\t{AWKWARD}", "introduction": f"Q {AWKWARD}", "class_names": NAMES}
    ],
}


@dataclass(frozen=True)
class Export:
    key: Key
    files: dict[str, bytes]
    """Those of `lms/`, or of the zip there."""
    notes: tuple[str, ...]

    def variants(self):
        """By code: the problem and its variant."""
        return {
            f"{sheet.code}-{problem.number}": (problem, variant)
            for sheet in self.key.sheets
            for problem, variant in zip(self.key.problems, sheet.problems, strict=True)
        }


def export(form, assignment, n=1):
    with tempfile.TemporaryDirectory() as folder:
        made = exgen.make(assignment, n=n, seed=7, formats=[form], out=Path(folder, "set"))
        paths = sorted((made.path / "lms").iterdir())
        if paths[0].suffix != ".zip":
            return Export(made.key, {path.name: path.read_bytes() for path in paths}, made.notes)
        with zipfile.ZipFile(paths[0]) as archive:
            return Export(made.key, {name: archive.read(name) for name in archive.namelist()}, made.notes)


@cache
def family_export(form, family):
    return export(form, {"problem": [{"family": family}]}, n=3)


def boxes(problem, variant):
    """Each box in order, as (question, its part, its place in the part, its field)."""
    return [
        (question, part, place, field)
        for question, part in zip(problem.questions, variant.parts, strict=True)
        for place, field in enumerate(fields_of(problem, question, part))
    ]


def right_text(field):
    return field.options[field.right[0]] if hasattr(field, "options") else repr(field.value)


def is_right(key, problem, question, part, place, typed):
    """Whether our grader gives full marks for `typed` in one box, with the key in the others."""
    cells = [right_text(field) for field in fields_of(problem, question, part)]
    cells[place] = typed
    return Marker(key).is_right(problem, question, part, tuple(cells))


def probes(field):
    """Numbers on, and just past, every edge of a box's window, each with whether it is right."""
    low, high, shorts = field.window
    step = 1e-6 * max(abs(low), abs(high)) or 1e-9
    outside = [low - step, high + step, *(short + side * step for short in shorts for side in (-1, 1))]
    return [(value, True) for value in (field.value, low, high, *shorts)] + [(v, False) for v in outside]


def visible(markup):
    return " ".join(lxml_html.fragment_fromstring(markup, create_parent="div").text_content().split())


def text_nodes(markup):
    """MathJax looks for delimiters within each of these."""
    return list(lxml_html.fragment_fromstring(markup, create_parent="div").itertext())


@dataclass(frozen=True)
class Alternative:
    percent: float
    answer: str
    feedback: str


@dataclass(frozen=True)
class Gap:
    weight: int
    kind: str
    alternatives: list[Alternative]

    def matching(self, typed):
        """The first alternative that takes this number, edges included, as in Moodle."""
        for alternative in self.alternatives:
            centre, reach = map(float, alternative.answer.split(":"))
            if abs(typed - centre) <= reach + 1e-14 * max(reach, abs(centre)):
                return alternative
        return Alternative(0, "", "")


_GAP = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"(=|%(-?\d+)%)?(.+?)(?:(?<![\\&])(?<!&amp;)#(.*))?", re.DOTALL)


def cloze(text):
    """The text without its gaps, and the gaps."""
    gaps = []
    for weight, kind, body in _GAP.findall(text):
        found = [_ALTERNATIVE.fullmatch(piece).groups("") for piece in body.split("~")]
        alternatives = [
            Alternative(100 if sign == "=" else float(percent or 0), *map(html.unescape, rest))
            for sign, percent, *rest in found
        ]
        gaps.append(Gap(int(weight), kind, alternatives))
    return _GAP.sub("_____", text), gaps
