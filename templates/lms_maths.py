"""Question text for an LMS that may not run MathJax."""

import html
import re
from functools import lru_cache

from .html import mathml
from .lms import FigurelessHtml, LmsHtml, inert
from .markup import Maths
from .plain import plain_maths

_NAMED_ENTITY = re.compile(r"&(?!lt;|gt;|amp;)\w+;")
# MathML Core lets any element set these, but MathML 2 only `mstyle`.
_STYLE = re.compile(r' (?:displaystyle|scriptlevel)="[^"]*"')
_STYLED = re.compile(r"<(?!mstyle)\w+ [^>]*>")


class PlainMathsHtml(FigurelessHtml):
    """Maths as Unicode text, which no editor's filter can turn into another formula."""

    def inline(self, latex: str) -> str:
        return _plain(latex)

    def display(self, block: Maths) -> str:
        return self.CENTRED + " &#8195; ".join(map(_plain, block.pieces)) + "</p>"


@lru_cache(maxsize=4096)
def _plain(latex: str) -> str:
    return inert(plain_maths(latex)).replace("\n", "<br/>")


class QtiHtml(LmsHtml):
    """QTI 2.1's XHTML, which has MathML 2 and no `style`."""

    TABLE, GRID, CENTRED, UNBROKEN = '<table class="table">', '<table class="matrix">', "<p>", "<span>"

    def inline(self, latex: str) -> str:
        return _mathml_2(latex, False)

    def display(self, block: Maths) -> str:
        return "<p>" + " &#8195; ".join(_mathml_2(piece, True) for piece in block.pieces) + "</p>"


@lru_cache(maxsize=4096)
def _mathml_2(latex: str, display: bool) -> str:
    body = mathml(latex, False).partition(">")[2].removesuffix("</math>")
    body = _NAMED_ENTITY.sub(lambda entity: html.unescape(entity[0]), body)
    if "displaystyle" in body or "scriptlevel" in body:
        body = _STYLED.sub(lambda tag: _STYLE.sub("", tag[0]), body)
    body = f'<mstyle displaystyle="true">{body}</mstyle>' if display else body
    return f'<math xmlns="http://www.w3.org/1998/Math/MathML">{body}</math>'
