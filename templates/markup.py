"""The small markup that all wording is written in, and the blocks that every output format renders.

    # Heading                 - list item                 | table | row |       : table caption
    $inline maths$            $$ display maths $$         **bold**              `typed text`

Blank lines part blocks. Display maths may break across lines at a `\\qquad`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias


class Span(NamedTuple):
    kind: Literal["text", "maths", "bold", "code"]
    text: str


Spans: TypeAlias = tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    spans: Spans
    role: Literal["text", "heading", "answer"] = "text"


@dataclass(frozen=True, slots=True)
class Maths:
    pieces: tuple[str, ...]
    """LaTeX formulas that stand side by side where there is room."""


@dataclass(frozen=True, slots=True)
class Items:
    items: tuple[Spans, ...]


@dataclass(frozen=True, slots=True)
class Table:
    """The first row and the first column are headers."""

    rows: tuple[tuple[Spans, ...], ...]
    caption: Spans = ()


@dataclass(frozen=True, slots=True)
class Figure:
    svg: str
    caption: Spans


Block: TypeAlias = Paragraph | Maths | Items | Table | Figure
Blocks: TypeAlias = tuple[Block, ...]

# Users' text passes through the parser with its markup signs moved to code points that no text holds.
_SIGNS = "$*`|#-:!\n"
_HIDE = str.maketrans({sign: chr(0xD800 + index) for index, sign in enumerate(_SIGNS)})
_SHOW = str.maketrans({hidden: chr(sign) for sign, hidden in _HIDE.items()})

_DISPLAY = re.compile(r"\$\$(.+?)\$\$", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_INLINE = re.compile(r"\$([^$]+)\$|\*\*(.+?)\*\*|`([^`]+)`")
_CELL = re.compile(r"((?:\$[^$]*\$|[^|])*)\|")
_KINDS = ("text", "maths", "bold", "code")


def literal(text: str) -> str:
    """Text to put into a template, which will come out as it is and never as markup."""
    return text.translate(_HIDE)


def plain_blocks(text: str) -> Blocks:
    """A lecturer's own paragraphs."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in _BLANK_LINE.split(text.replace("\r", "")))
    return tuple(Paragraph((Span("text", paragraph),)) for paragraph in paragraphs if paragraph)


def figure_line(index: int, caption: str) -> str:
    return f"\n\n!{index} {caption}\n\n"


def parse(source: str, figures: Sequence[str] = ()) -> Blocks:
    """`figures` holds the SVG that each `figure_line` points to."""
    blocks: list[Block] = []
    for position, run in enumerate(_DISPLAY.split(source)):
        if position % 2:
            formula = " ".join(run.split())
            blocks.append(Maths((formula,) if "aligned" in formula else tuple(formula.split(r" \qquad "))))
            continue
        for chunk in filter(None, map(str.strip, _BLANK_LINE.split(run))):
            index, _, caption = chunk[1:].partition(" ")
            is_figure = chunk[0] == "!" and index.isdecimal() and int(index) < len(figures)
            blocks.append(Figure(figures[int(index)], spans(caption)) if is_figure else _block(chunk))
    return tuple(blocks)


@lru_cache(maxsize=2048)
def _block(chunk: str) -> Block:
    if chunk.startswith("# "):
        return Paragraph(spans(chunk[2:]), "heading")
    if chunk.startswith("- "):
        return Items(tuple(map(spans, re.split(r"\n\s*- ", chunk[2:]))))
    if chunk.startswith(("|", ": ")):
        lines = [line.strip() for line in chunk.split("\n")]
        rows = tuple(tuple(map(spans, _CELL.findall(line[1:]))) for line in lines if line.startswith("|"))
        return Table(rows, spans(" ".join(line for line in lines if not line.startswith("|"))[2:]))
    return Paragraph(spans(chunk))


@lru_cache(maxsize=8192)
def spans(source: str) -> Spans:
    pieces = _INLINE.split(" ".join(source.split()))
    return tuple(
        Span(_KINDS[position % 4], piece if piece.isascii() else piece.translate(_SHOW))
        for position, piece in enumerate(pieces)
        if piece
    )


def text_of(line: Spans) -> str:
    """For a place that takes neither markup nor maths, such as a title."""
    return "".join(span.text for span in line)
