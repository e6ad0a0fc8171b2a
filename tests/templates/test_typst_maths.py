"""Every formula must print with the signs that the page shows, and with its numbers in order."""

import html
import re
import unicodedata
from collections import Counter

import pytest
import typst
from pdfs import pages, squeezed
from pypdfium2 import PdfDocument

import exgen
from exgen.exercises.catalogue import built_in_names
from exgen.templates.documents import Documents
from exgen.templates.html import mathml
from exgen.templates.markup import Items, Maths, Paragraph, Table
from exgen.templates.typst_maths import most_width, typst_maths

TRAPS = [
    r"x \lt t_1 \gt 2 \le -3",
    r"P(\text{decide } \omega_2 \mid x) = (x - \mu)^\top \Sigma^{-1}",
    r"\begin{pmatrix} 0{,}5 & -\frac{1}{2} \\ 1/3 & \sqrt{3/4} \end{pmatrix}",
    r"\begin{pmatrix} (0, 1] & a; b \end{pmatrix} \frac{a, b}{c; d}",
    r"\begin{aligned} g(x) &= 1 \\ &\quad - 2\,x_1^2 \\ &\approx 1.2 \times 10^{-5} \end{aligned}",
    r"f'(x) + g_1'(2) + x^2(3)",
    r"[0, \infty) \left(-\infty, \frac{1}{2}\right] \{1, 2\} e^{\langle a} x^* 5\% \#",
    r"\arg\,\min_i \operatorname{tr} A \ln\det\Sigma \text{a // b; (c}",
    r"\begin{cases} 1 & x > 0 \\ 0 \end{cases} \sum_{i=1}^{n} \int_0^1 \mathcal{R}_i",
]


def typeset(formulas):
    source = "#set page(width: auto, height: auto, margin: 0pt)\n#set text(size: 10pt)\n"
    source += "#pagebreak()".join(f"$ {typst_maths(formula)} $" for formula in formulas)
    return typst.compile(source.encode(), ignore_system_fonts=True)


def signs(text):
    """Without accents and tall brackets, which are drawn in pieces."""
    plain = unicodedata.normalize("NFKC", text)
    kept = (sign for sign in plain if unicodedata.category(sign)[0] in "LNPS" and sign not in "()[]{}|√ˆ")
    return Counter(sign for sign in kept if not "⎛" <= sign <= "⎷")


def formulas_of(family, folder):
    key = exgen.make(n=3, seed=1, families=[family], out=folder / "set").key
    for (text,) in Documents(key).sheet_texts(key.sheets):
        for block in (
            *text.statement,
            *(b for asked in text.questions for b in asked.prompt),
            *text.solution,
        ):
            match block:
                case Maths(pieces):
                    yield from pieces
                case Paragraph(spans):
                    yield from maths_in([spans])
                case Items(items):
                    yield from maths_in(items)
                case Table(rows):
                    yield from maths_in(cell for row in rows for cell in row)


def maths_in(lines):
    return [text for line in lines for kind, text in line if kind == "maths"]


@pytest.mark.parametrize("family", [None, *built_in_names()])
def test_formulas_print_as_the_page_shows_them(tmp_path, family):
    formulas = list(dict.fromkeys(formulas_of(family, tmp_path))) if family else TRAPS
    pdf = typeset(formulas)
    with PdfDocument(pdf) as document:
        widths = [page.get_width() / 10 for page in document]
    for formula, printed, width in zip(formulas, pages(pdf), widths, strict=True):
        shown = html.unescape(re.sub("<[^>]*>", "", mathml(formula, True)))
        assert signs(printed) == signs(shown), formula
        decimals = re.findall(r"\d+\.\d+", formula)
        assert re.search(".*".join(map(re.escape, decimals)), squeezed(printed)), formula
        assert width <= most_width(formula) + 1, formula


def test_what_has_no_layout_is_refused():
    with pytest.raises(exgen.ExgenError, match="cannot be printed"):
        typst_maths(r"\cancel{x}")
