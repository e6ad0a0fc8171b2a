"""Blocks as HTML, and self-contained pages."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from html import escape
from typing import Any

import jinja2
from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from ..exercises.errors import ExgenError
from .font import maths_font
from .markup import Block, Blocks, Figure, Items, Maths, Paragraph, Spans, Table, text_of
from .wording import Wording, template_faults

_converter = LatexToMathML(fancy_error=False)


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool) -> str:
    try:
        return _converter.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise ExgenError(f"a template's maths cannot be typeset: {error} in {latex[:80]!r}") from None


class Html:
    """For a browser. An LMS format subclasses it to change how maths, figures and tables are carried."""

    def inline(self, latex: str) -> str:
        return mathml(latex, False)

    def display(self, block: Maths) -> str:
        return f'<div class="maths">{"".join(mathml(piece, True) for piece in block.pieces)}</div>'

    def figure(self, block: Figure) -> str:
        svg = block.svg.replace("<svg ", f'<svg role="img" aria-label="{escape(text_of(block.caption))}" ', 1)
        return f"<figure>{svg}<figcaption>{self.spans(block.caption)}</figcaption></figure>"

    def table(self, block: Table) -> str:
        head, *body = [[self.spans(cell) for cell in row] for row in block.rows]
        caption = f"<caption>{self.spans(block.caption)}</caption>" if block.caption else ""
        top = "".join(f'<th scope="col">{cell}</th>' for cell in head)
        rest = "".join(
            f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in others)}</tr>'
            for first, *others in body
        )
        table = f"<table>{caption}<thead><tr>{top}</tr></thead><tbody>{rest}</tbody></table>"
        return f'<div class="scroll">{table}</div>'

    def paragraph(self, block: Paragraph) -> str:
        start, end = _ROLES[block.role]
        return start + self.spans(block.spans) + end

    def spans(self, spans: Spans) -> str:
        return "".join(
            self.inline(text) if kind == "maths" else _SPANS[kind].format(escape(text, quote=False))
            for kind, text in spans
        )

    def block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return self.paragraph(block)
            case Maths():
                return self.display(block)
            case Items():
                return f"<ul>{''.join(f'<li>{self.spans(item)}</li>' for item in block.items)}</ul>"
            case Table():
                return self.table(block)
            case Figure():
                return self.figure(block)

    def blocks(self, blocks: Blocks) -> str:
        return "\n".join(map(self.block, blocks))


_ROLES = {"text": ("<p>", "</p>"), "heading": ("<h3>", "</h3>"), "answer": ('<p class="answer">', "</p>")}
_SPANS = {"text": "{}", "bold": "<strong>{}</strong>", "code": "<code>{}</code>"}


class Pages:
    """Renders `templates/pages/`. A page has `label(section)` and the filters `blocks`, `spans`, `points`."""

    def __init__(self, wording: Wording) -> None:
        self._jinja = jinja2.Environment(
            loader=jinja2.FunctionLoader(wording.source),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
            auto_reload=False,
        )
        html = Html()
        self._jinja.filters |= {
            "blocks": _trusted(_remembered(html.blocks)),
            "spans": _trusted(html.spans),
            "points": lambda points: f"{float(points):.10g}",
        }
        self._jinja.globals |= {
            "label": cache(wording.label),
            "maths_font": cache(lambda: Markup(maths_font())),
        }

    def render(self, page: str, /, **values: Any) -> str:
        with template_faults(f"templates/{page}"):
            return self._jinja.get_template(page).render(values)

    def stream(self, page: str, /, **values: Any) -> Iterator[str]:
        """For a file too large to hold."""
        with template_faults(f"templates/{page}"):
            pieces = self._jinja.get_template(page).stream(values)
            pieces.enable_buffering(1000)
            yield from pieces


def _trusted(render: Callable[[Any], str]) -> Callable[[Any], Markup]:
    return lambda content: Markup(render(content))


def _remembered(render: Callable[[Blocks], str]) -> Callable[[Blocks], str]:
    """The same blocks, such as the Φ table, stand on page after page. Hashing them would cost as much."""
    recent: dict[int, tuple[Blocks, str]] = {}

    def remembering(blocks: Blocks) -> str:
        entry = recent.pop(id(blocks), None) or (blocks, render(blocks))
        recent[id(blocks)] = entry
        if len(recent) > 256:
            del recent[next(iter(recent))]
        return entry[1]

    return remembering
