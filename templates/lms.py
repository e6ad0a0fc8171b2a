"""A variant as the HTML of one LMS question: its code, its statement, and a box for each number or choice."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from ..exercises.errors import ExgenError
from ..exercises.forms import Form
from ..exercises.key import Key, Question
from ..exercises.tolerance import ANSWER_DIGITS, WORKING_DIGITS
from . import tex
from .documents import Documents, ProblemWording, VariantText
from .html import Html, Pages
from .markup import (
    Blocks,
    Figure,
    Maths,
    Paragraph,
    Span,
    Spans,
    Table,
    literal,
    parse,
    plain_blocks,
    spans,
    text_of,
)

# What starts a gap, a blank, maths, or an emoticon such as (n). A browser shows an entity as the sign itself.
_SIGN = re.compile(r"[{}[\]\\$]|\((?=[a-z]+\))")
# MathJax reads the page after entities are decoded, but finds no delimiter that a tag cuts in two.
_OPENER = re.compile(r"&#(?:36|91|92);")
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Without tabs, line ends, or anything that XML cannot hold."""
    return _NOT_IN_XML.sub("", " ".join(text.split()))


def inert(text: str) -> str:
    """Text as HTML in which an LMS finds no markup of its own."""
    return _SIGN.sub(lambda sign: f"&#{ord(sign[0])};", escape(_NOT_IN_XML.sub("", text), quote=False))


@lru_cache(maxsize=4096)
def _running_text(kind: str, text: str) -> str:
    html = _OPENER.sub(r"<span>\g<0></span>", inert(text))
    tag = {"bold": "strong", "code": "code"}.get(kind)
    return f"<{tag}>{html}</{tag}>" if tag else html


class LmsHtml(Html):
    """For an LMS that runs MathJax. It has no style sheet of ours, and figures are files beside the text."""

    TABLE = (
        '<table class="table table-sm table-bordered" style="width:auto;text-align:center" cellpadding="4">'
    )
    GRID = '<table style="width:auto;border:solid;border-width:0 2px;margin-bottom:1em" cellpadding="4">'
    CENTRED = '<p style="text-align:center">'
    UNBROKEN = '<span style="white-space:nowrap">'

    def __init__(self, figure_folder: str = "") -> None:
        self._figure_folder = figure_folder
        self._figures: list[str] = []
        self._name = ""

    def with_figures(self, blocks: Blocks, name: str) -> tuple[str, dict[str, str]]:
        """The HTML, and the SVG of each file that it points to."""
        self._name, self._figures = name, []
        html = self.blocks(blocks)
        return html, {f"{name}-{number}.svg": svg for number, svg in enumerate(self._figures, 1)}

    def inline(self, latex: str) -> str:
        # Moodle escapes every tag that follows a brace which is never closed.
        balanced = re.sub(r"\\[\\{}]", _brace, latex) if r"\{" in latex or r"\}" in latex else latex
        return rf"\({escape(balanced, quote=False)}\)"

    def display(self, block: Maths) -> str:
        pieces = (self.inline(rf"\displaystyle {piece}") for piece in block.pieces)
        return self.CENTRED + " &#8195; ".join(pieces) + "</p>"

    def figure(self, block: Figure) -> str:
        self._figures.append(block.svg)
        source = f"{self._figure_folder}/{self._name}-{len(self._figures)}.svg"
        alt = inert(text_of(block.caption)).replace('"', "&quot;")
        return f'{self.CENTRED}<img src="{source}" alt="{alt}"/><br/>{self.spans(block.caption)}</p>'

    def table(self, block: Table) -> str:
        head, *body = [[self.spans(cell) for cell in row] for row in block.rows]
        top = "".join(f'<th scope="col">{cell}</th>' for cell in head)
        rest = "".join(
            f'<tr><th scope="row">{first}</th><td>{"</td><td>".join(others)}</td></tr>'
            for first, *others in body
        )
        caption = f"<p>{self.spans(block.caption)}</p>" if block.caption else ""
        return f"{caption}{self.TABLE}<thead><tr>{top}</tr></thead><tbody>{rest}</tbody></table>"

    def paragraph(self, block: Paragraph) -> str:
        html = self.spans(block.spans)
        return f"<p><strong>{html}</strong></p>" if block.role == "heading" else f"<p>{html}</p>"

    def spans(self, spans: Spans) -> str:
        return "".join(
            [self.inline(text) if kind == "maths" else _running_text(kind, text) for kind, text in spans]
        )

    def text(self, text: str) -> str:
        return self.spans((Span("text", one_line(text)),))

    def appendix(self, heading: str, content: str) -> str:
        return f"<p><strong>{heading}</strong></p>{content}"

    def boxes(self, form: Form, boxes: Sequence[str]) -> str:
        """The boxes of one part, laid out as its answer is written."""
        if form.kind == "matrix" and form.size > 1:
            rows = (boxes[start : start + form.size] for start in range(0, len(boxes), form.size))
            cells = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
            return f"{self.GRID}<tbody>{cells}</tbody></table>"
        if form.kind == "function":
            terms = (
                f"{self.UNBROKEN}{box} {self.inline(tex.monomial(term, form.size))}</span>" if term else box
                for term, box in zip(form.monomials, boxes, strict=True)
            )
            return f"<p>{' + '.join(terms)}</p>"
        if form.kind == "thresholds":
            boxes = [
                f"{self.UNBROKEN}{self.inline(f't_{{{number}}}')} = {box}</span>"
                for number, box in enumerate(boxes, 1)
            ]
        row = " , ".join(boxes)
        return f"<p>( {row} )</p>" if form.kind == "vector" and form.size > 1 else f"<p>{row}</p>"


class FigurelessHtml(LmsHtml):
    """For an LMS that takes no SVG. A solution can do without its figures, but a statement cannot."""

    def figure(self, block: Figure) -> str:
        raise ExgenError("a statement has a figure, which Canvas and Blackboard uploads cannot carry")


def _brace(match: re.Match[str]) -> str:
    return {r"\{": r"\lbrace ", r"\}": r"\rbrace "}.get(match[0], match[0])


class _PartHtml(NamedTuple):
    prompt: Markup
    boxes: Markup


class QuizText:
    """What a whole quiz says once or in every question. `matches_text` is for an LMS with only text boxes."""

    def __init__(self, key: Key, documents: Documents, html: LmsHtml, *, matches_text: bool = False) -> None:
        self.html, self.matches_text = html, matches_text
        self.pages = Pages(documents.wording)
        self._documents = documents
        values = {"working_digits": WORKING_DIGITS, "answer_digits": ANSWER_DIGITS}
        values |= {"matches_text": matches_text, "own_tolerance": any(p.tolerance for p in key.problems)}
        rules = documents.wording.section("lms instructions").render(values)
        self.introduction = html.blocks(documents.introduction)
        self._instructions = html.blocks(plain_blocks(key.instructions) + parse(rules))

    def closing(self, needs_phi: bool) -> str:
        """The instructions, and the Φ table if it is needed."""
        if not needs_phi:
            return self._instructions
        heading = self.html.text(self._documents.wording.label("phi heading"))
        return self._instructions + self.html.appendix(heading, self.html.blocks(self._documents.phi_table))


def heading_of(wording: ProblemWording) -> str:
    return one_line(f"{wording.wording.label('problem', number=wording.problem.number)}. {wording.title}")


class QuestionHtml:
    """Renders the variants of one problem. One that `stands_alone` repeats what the whole quiz says."""

    def __init__(self, quiz: QuizText, wording: ProblemWording, *, stands_alone: bool = True) -> None:
        self._quiz, self._wording, html = quiz, wording, quiz.html
        self._shared = {
            "heading": Markup(html.text(heading_of(wording))),
            "points": Markup(html.text(self._points(float(wording.problem.max_points)))),
            "introduction": Markup(quiz.introduction if stands_alone else ""),
            "closing": Markup(quiz.closing(wording.needs_phi) if stands_alone else ""),
        }
        self._prompts: dict[str, tuple[Blocks, Markup]] = {}

    def render(
        self, code: str, text: VariantText, boxes: Sequence[Sequence[str]]
    ) -> tuple[str, dict[str, str]]:
        """`boxes` holds the LMS's markup for each box of each part. Also gives the statement's figures."""
        html = self._quiz.html
        statement, figures = html.with_figures(text.statement, f"{code}-given")
        parts = [
            _PartHtml(
                self._prompt(asked.question, asked.prompt), Markup(html.boxes(asked.question.form, own))
            )
            for asked, own in zip(text.questions, boxes, strict=True)
        ]
        shown = {"code": code, "statement": Markup(statement), "parts": parts}
        return self._quiz.pages.render("lms_question.html", **shown, **self._shared).strip(), figures

    def _prompt(self, question: Question, prompt: Blocks) -> Markup:
        """Most prompts are the same in every variant, so the last is kept."""
        kept = self._prompts.get(question.id)
        if kept is None or kept[0] != prompt:
            lead = (Span("bold", f"({question.id})"), Span("text", " "))
            first, *rest = prompt or (Paragraph(()),)
            opening = (
                [Paragraph(lead + first.spans)] if isinstance(first, Paragraph) else [Paragraph(lead), first]
            )
            hint = (*self._hint(question.form), Span("text", f" ({self._points(question.points)})"))
            *blocks, last = *opening, *rest
            closing = (
                [Paragraph((*last.spans, Span("text", " "), *hint))]
                if isinstance(last, Paragraph)
                else [last, Paragraph(hint)]
            )
            kept = self._prompts[question.id] = prompt, Markup(self._quiz.html.blocks((*blocks, *closing)))
        return kept[1]

    def _hint(self, form: Form) -> Spans:
        names = [f"boxes {form.kind}", *["typed options"] * (self._quiz.matches_text and not form.is_numeric)]
        values = self._wording.values | {"form": form, "options": list(map(literal, form.options))}
        return spans(" ".join(self._wording.wording.section(name).render(values) for name in names))

    def _points(self, points: float) -> str:
        return self._wording.wording.label("points", points=f"{points:.10g}")
