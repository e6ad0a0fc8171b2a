"""What Typst and LaTeX share: filling the templates of `templates/print/`, and what paper asks of a part."""

import os
import unicodedata
from abc import ABC, abstractmethod
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Any

import jinja2
from msgspec.structs import replace

from ..exercises.errors import ExgenError, suggest
from ..exercises.forms import Form
from ..exercises.key import Problem, Question
from .documents import VariantText
from .markup import Block, Blocks, Maths, Paragraph, Span, Spans, Table, spans
from .wording import Wording, template_faults

PAPERS = ("a4", "letter")
MOST_ROOM = 15
_LONGEST_CELL = 28


class Source(str):
    """Typst or LaTeX that is ready. Any other string is text, and is escaped."""


class Printer(ABC):
    """Whatever a template writes with `<< >>` goes through `show`, so nobody's text can become markup."""

    SUFFIX: str

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._label = cache(wording.label)
        # Many blocks, such as the table of Φ, stand on sheet after sheet.
        self._remembered = lru_cache(maxsize=256)(self.block)
        self._jinja = jinja2.Environment(
            *("<%", "%>", "<<", ">>", "<#", "#>"),
            loader=jinja2.FunctionLoader(wording.source),
            finalize=self.show,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
            auto_reload=False,
        )
        self._jinja.filters["points"] = lambda points: f"{float(points):.10g}"
        self._jinja.globals |= {
            "label": self._label,
            "line": cache(self._line),
            "room": self._room,
            "options": _options,
            "box_kind": _box_kind,
            "paper": Source(_paper(wording)),
        }

    def render(self, template: str, /, **values: Any) -> Source:
        with template_faults(f"templates/{template}{self.SUFFIX}"):
            return Source(self._jinja.get_template(template + self.SUFFIX).render(values))

    def document(self, title: str, body: Source) -> Source:
        return self.render("document", title=title, body=body)

    def show(self, value: Any) -> Any:
        match value:
            case Source():
                return value
            case str():
                return self.text(value)
            case tuple() if value and isinstance(value[0], Span):
                return self.spans(value)
            case tuple():
                return self.blocks(value)
        return value

    def spans(self, line: Spans) -> str:
        return "".join(map(self.span, line))

    def blocks(self, blocks: Blocks) -> str:
        sources = map(self._remembered, blocks)
        return "\n\n".join(
            self.kept_with_next(source) if _leads_to(block, following) else source
            for source, block, following in zip_longest(sources, blocks, blocks[1:])
        )

    @abstractmethod
    def kept_with_next(self, source: str) -> str: ...

    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def span(self, span: Span) -> str: ...

    @abstractmethod
    def block(self, block: Block) -> str: ...

    def _line(self, name: str) -> Spans:
        """A section with its maths, or nothing if there is none of that name."""
        section = self.wording.find(name)
        return spans(section.render({})) if section else ()

    def _room(self, problem: Problem, question: Question) -> float:
        """The least room to work above an answer box, in centimetres."""
        share = float(question.max_points / problem.max_points)
        room = self._label("room", kind=question.form.kind, share=share).replace(",", ".")
        if not room.replace(".", "", 1).isdecimal() or float(room) > MOST_ROOM:
            raise ExgenError(
                f"templates/print.md, section 'room': give centimetres from 0 to {MOST_ROOM}, not '{room}'"
            )
        return round(float(room), 2)


def one_line(text: str) -> str:
    """With accents joined to their letters, and spaces for control characters."""
    if text.isascii() and text.isprintable():
        return text
    signs = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(sign) in ("Cc", "Cs", "Zl", "Zp") else sign for sign in signs)


def is_tall(span: Span) -> bool:
    return span.kind == "maths" and ("frac" in span.text or r"\begin" in span.text)


def is_wordy(cell: Spans) -> bool:
    """Such a cell is wrapped, so that long class names do not shrink a table."""
    return sum(len(span.text) for span in cell if span.kind != "maths") > _LONGEST_CELL


def code_point(sign: str) -> str:
    """What is printed for a sign that no font has."""
    return f"[U+{ord(sign):04X}]"


def _leads_to(block: Block, following: Block | None) -> bool:
    """No page ends between a sentence and its formula or table, or just before an answer."""
    if isinstance(following, Paragraph):
        return following.role == "answer"
    return isinstance(block, Paragraph) and isinstance(following, Maths | Table)


def _box_kind(form: Form) -> str:
    return "number" if form.kind in ("vector", "matrix") and form.size == 1 else form.kind


def _options(text: VariantText, question: Question) -> list[Spans]:
    """Each option of a choice, worded as it would be in the solution."""
    part = text.variant.parts[text.problem.questions.index(question)]
    count = len(question.form.options)
    return [text.wording.answer(question, replace(part, values=(index,))) for index in range(count)]


def _paper(wording: Wording) -> str:
    chosen = os.environ.get("EXGEN_PAPER")
    paper = (chosen or wording.label("paper")).lower().removeprefix("us").strip(" -")
    if paper not in PAPERS:
        place = "EXGEN_PAPER" if chosen else "templates/print.md, section 'paper'"
        raise ExgenError(f"{place}: there is no '{paper}'; {suggest(paper, PAPERS)}")
    return paper
