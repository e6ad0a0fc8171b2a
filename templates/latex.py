"""Blocks as LaTeX that pdflatex, lualatex and xelatex all compile."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import zip_longest

from .html import mathml
from .markup import Block, Figure, Items, Maths, Paragraph, Span, Spans, Table
from .printing import Printer, code_point, is_tall, is_wordy, one_line
from .scripts import Font, font_for
from .wording import Wording

# What every engine can set in Latin Modern.
_NATIVE = re.compile(r"[ -~\xa0-\xff\u0100-\u017eȘșȚț–—‘’‚“”„‹›…•€−](?<![ĦħĸĿŀŉŦŧ])")
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "−": r"\textminus{}", "\xa0": "~", "\xad": r"\-"}
    | {'"': r"\textquotedbl{}", "'": r"\textquotesingle{}", "`": r"\textasciigrave{}"}
)
_LIGATURE = re.compile(r"([-,<>])(?=\1)")
_SPANS = {"text": "{}", "bold": r"\textbf{{{}}}", "code": r"\mbox{{\texttt{{{}}}}}"}
_ROLES = {"text": "{}", "heading": r"\step{{{}}}", "answer": r"\answer{{{}}}"}


class Latex(Printer):
    """`keep_figure` stores an SVG as a PDF, and gives the path by which the source finds it."""

    SUFFIX = ".tex"

    def __init__(self, wording: Wording, keep_figure: Callable[[str], str]) -> None:
        super().__init__(wording)
        self._keep_figure = keep_figure

    def kept_with_next(self, source: str) -> str:
        return source + r"\par\nopagebreak"

    def text(self, text: str) -> str:
        text = one_line(text)
        if text.isascii():
            return _escaped(text)
        return "".join(_foreign(font, run) if font else _escaped(run) for font, run in runs(text))

    def span(self, span: Span) -> str:
        if span.kind == "maths":
            return f"${_checked(span.text)}$"
        return _SPANS[span.kind].format(self.text(span.text))

    def block(self, block: Block) -> str:
        match block:
            case Paragraph(line, role):
                return _ROLES[role].format(self.spans(line))
            case Maths(pieces):
                shown = "".join(f"\\formula{{{_checked(piece)}}}" for piece in pieces)
                return f"\\formulas{{{shown}}}"
            case Items(items):
                lines = "".join(f"\\item {self.spans(item)}\n" for item in items)
                return f"\\begin{{itemize}}\n{lines}\\end{{itemize}}"
            case Table(rows, caption):
                columns = list(zip_longest(*rows, fillvalue=()))
                head, *body = (
                    " & ".join(map(self._cell, row)) + " \\\\\n" for row in zip(*columns, strict=True)
                )
                layout = "l" + "c" * (len(columns) - 1)
                return f"\\ruled{{{self.spans(caption)}}}{{{layout}}}{{\n{head}\\midrule\n{''.join(body)}}}"
            case Figure(svg, caption):
                return f"\\drawing{{{self._keep_figure(svg)}}}{{{self.spans(caption)}}}"

    def _cell(self, cell: Spans) -> str:
        shown = "".join(
            f"\\tall{{{_checked(span.text)}}}" if is_tall(span) else self.span(span) for span in cell
        )
        return f"\\wrapped{{{shown}}}" if is_wordy(cell) else shown


def runs(text: str) -> Iterator[tuple[Font | None, str]]:
    """Each stretch of the text with the font that it needs, or None if it needs no other."""
    font, run = None, ""
    for word in re.findall(r"\w+|.", text):
        # A word with one Vietnamese letter is set in one font throughout.
        latin = font_for("a") if not all(map(_NATIVE.match, word)) and word[0].isalpha() else None
        for sign in word:
            wanted = font_for(sign) if not _NATIVE.match(sign) else latin if sign.isalpha() else None
            joins = unicodedata.category(sign) in ("Mn", "Me", "Cf") or sign == " "
            if wanted != font and not (font and joins):
                yield from _ended(font, run)
                font, run = wanted, ""
            run += sign
    yield from _ended(font, run)


def _ended(font: Font | None, run: str) -> Iterator[tuple[Font | None, str]]:
    """Spaces join words into one run, which keeps them in order from right to left. A last one does not."""
    words = run.rstrip(" ") if font else run
    yield from ((own, text) for own, text in ((font, words), (None, run[len(words) :])) if text)


def _foreign(font: Font, run: str) -> str:
    stand_in = "".join(sign if _NATIVE.match(sign) else code_point(sign) for sign in run)
    breakable = r"\allowbreak " if "CJK" in font.family else ""
    shown = breakable.join(run)
    shown = f"\\righttoleft{{{shown}}}" if font.right_to_left else shown
    stand_in = _escaped(stand_in).replace("{]}", r"{]}\allowbreak{}")
    return f"\\foreign{{{font.family}}}{{{font.script}}}{{{shown}}}{{{stand_in}}}"


def _escaped(text: str) -> str:
    return _LIGATURE.sub(r"\1\\kern0pt{}", text.translate(_ESCAPES))


def _checked(latex: str) -> str:
    """A slip in a template is reported now, and not by TeX in every file."""
    mathml(latex, True)
    return latex
