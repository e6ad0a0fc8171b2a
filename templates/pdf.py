"""Blocks as Typst, and Typst as PDF."""

import io
import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import typst

from ..exercises.errors import ExgenError
from .markup import Block, Blocks, Figure, Items, Maths, Paragraph, Span, Spans, Table
from .printing import Printer, Source, code_point, is_tall, is_wordy, one_line
from .scripts import font_for
from .typst_maths import most_width, string, text_width, typst_maths
from .wording import Wording

_LINE_EMS = 44
_BEYOND_CYRILLIC = "\u0530"
_DEVANAGARI = re.compile("[\u0900-\u0963]")
_DEVANAGARI_FONTS = ("Nirmala UI", "Kohinoor Devanagari", "Devanagari Sangam MN", "Lohit Devanagari")
_STAMPS = re.compile(rb"/CreationDate\(D:[^)]*\)|/ID\[<\w+><\w+>\]")
_SPANS = {"text": "#{};", "bold": "#strong({});", "code": "#raw({});"}


class Typst(Printer):
    """`signs` are those of the users' text. The machine's fonts are read only if it needs them."""

    SUFFIX = ".typ"

    def __init__(self, wording: Wording, signs: Collection[str]) -> None:
        super().__init__(wording)
        foreign = sorted(sign for sign in signs if sign >= _BEYOND_CYRILLIC and sign.isalpha())
        self._stand_ins = {ord(sign): code_point(sign) for sign in unprintable(signs)}
        self._own_files = [f"templates/{file}" for file in wording.overrides if file.endswith(self.SUFFIX)]
        self._system = bool(foreign or self._own_files or _lacking(frozenset(signs), system=False))
        # Left to itself, Typst takes any font that has the letter, even a typewriter's Arabic.
        self._jinja.globals["fonts"] = list(filter(None, dict.fromkeys(map(_proper_font, foreign))))
        language = re.match(r"[a-z]{2,3}\b", wording.label("language").lower())
        self._jinja.globals["language"] = Source(language[0] if language else "en")
        self._jinja.filters["string"] = lambda text: Source(self._string(text))

    def pdf(self, title: str, body: Source) -> bytes:
        # Evaluated from a string, equal content has equal source positions, so Typst reuses its layout from
        # sheet to sheet. That halves the time.
        source = f'#eval({string(self.document(title, body))}, mode: "markup")'
        try:
            return _compile(source, self._system)
        except typst.TypstError as error:
            place = ", ".join(self._own_files) or "pdf"
            cause = " ".join(error.message.split())
            raise ExgenError(f"{place}: Typst cannot typeset it: {cause}") from None

    def kept_with_next(self, source: str) -> str:
        return f"#lead[{source}]"

    def text(self, text: str) -> str:
        return self.span(Span("text", text))

    def span(self, span: Span) -> str:
        if span.kind == "maths":
            formula = f"${self._maths(span.text)}$"
            return f"#box({formula});" if most_width(span.text) < _LINE_EMS / 2 else formula
        return _SPANS[span.kind].format(self._string(span.text))

    def block(self, block: Block) -> str:
        match block:
            case Paragraph(line, "answer"):
                shown = self._full_size if _most_width(line) < _LINE_EMS else self.span
                return f"#answer[{''.join(map(shown, line))}]"
            case Paragraph(line, role):
                return f"#step[{self.spans(line)}]" if role == "heading" else self.spans(line)
            case Maths(pieces):
                wide = _wide(sum(most_width(piece) + 2 for piece in pieces))
                return f"#formulas({wide}{', '.join(f'$ {self._maths(piece)} $' for piece in pieces)})"
            case Items(items):
                return f"#list({', '.join(f'[{self.spans(item)}]' for item in items)})"
            case Table():
                return self._table(block)
            case Figure(svg, caption):
                return f"#drawing({string(svg)})[{self.spans(caption)}]"

    def _table(self, table: Table) -> str:
        columns = list(zip_longest(*table.rows, fillvalue=()))
        wide = _wide(sum(max(map(_most_width, column)) + 1.5 for column in columns))
        cells = (self._cell(cell) for row in zip(*columns, strict=True) for cell in row)
        caption = f"[{self.spans(table.caption)}]" if table.caption else "none"
        return f"#ruled({wide}{caption}, {len(columns)}, {', '.join(cells)})"

    def _cell(self, cell: Spans) -> str:
        return f"{'wrapped' * is_wordy(cell)}[{''.join(map(self._full_size, cell))}]"

    def _full_size(self, span: Span) -> str:
        return f"#tall(${self._maths(span.text)}$);" if is_tall(span) else self.span(span)

    def _maths(self, latex: str) -> str:
        return typst_maths(latex).translate(self._stand_ins) if self._stand_ins else typst_maths(latex)

    def _string(self, text: str) -> str:
        return string(one_line(text).translate(self._stand_ins))


def _most_width(line: Spans) -> float:
    return sum(most_width(text) if kind == "maths" else text_width(text) for kind, text in line)


def _wide(ems: float) -> str:
    return "wide: true, " * (ems > _LINE_EMS)


def unprintable(signs: Collection[str]) -> frozenset[str]:
    """Those that no font here can set. Typst's own has Devanagari's letters, but not their joins."""
    unjoined = {sign for sign in signs if _DEVANAGARI.match(sign) and not _proper_font(sign)}
    return _lacking(_lacking(frozenset(signs), system=False), system=True) | unjoined


def solved_pdf(blocks: Blocks, name: str) -> bytes:
    """The worked solution of `exgen solve`. `name` is what the problem is called."""
    printer = Typst(Wording({}), one_line(name))
    return printer.pdf(name, printer.render("solved", name=name, blocks=blocks))


def for_duplex(files: Iterable[Path]) -> bytes:
    """The files as one, each on a fresh leaf."""
    from pypdfium2 import PdfDocument

    output = io.BytesIO()
    with PdfDocument.new() as joined:
        for file in files:
            with PdfDocument(file) as sheet:
                joined.import_pages(sheet)
                if len(sheet) % 2:
                    joined.new_page(*sheet.get_page_size(0)).close()
        joined.save(output)
    # One set gives one file, byte for byte. Blanks of the same length leave every offset right.
    return _STAMPS.sub(lambda stamp: b" " * len(stamp[0]), output.getvalue())


def figure_pdf(svg: str) -> bytes:
    page = "#set page(width: auto, height: auto, margin: 0pt)"
    return _compile(f"{page}\n#image(bytes({string(svg)}))", False, pdf_tags=False)


@cache
def installed_fonts() -> frozenset[str]:
    return frozenset(_fonts(True).families())


def _proper_font(sign: str) -> str | None:
    fonts = (font_for(sign).family, *(_DEVANAGARI_FONTS if _DEVANAGARI.match(sign) else ()))
    return next((font for font in fonts if font in installed_fonts()), None)


@cache
def _lacking(signs: frozenset[str], system: bool) -> frozenset[str]:
    """Typst draws a box for a missing sign in silence, but refuses to put one in an archival PDF."""
    unusual = sorted(sign for sign in signs if not sign.isascii())
    try:
        if unusual:
            _compile(f"#{string(' '.join(unusual))}", system, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        if len(unusual) > 1:
            return _lacking(frozenset(unusual[::2]), system) | _lacking(frozenset(unusual[1::2]), system)
        if "could not be displayed" in error.message:
            return frozenset(unusual)
    return frozenset()


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


@cache
def _compiler(system: bool) -> typst.Compiler:
    return typst.Compiler(font_paths=_fonts(system))


def _compile(source: str, system: bool, **options: Any) -> bytes:
    pdf = _compiler(system).compile(source.encode(), **options)
    assert isinstance(pdf, bytes)
    return pdf
