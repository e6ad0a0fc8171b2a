"""Reading PDFs back, for the tests of the paper formats. The people are made up."""

import csv
import unicodedata

from pypdfium2 import PdfDocument

MARKUP = r"""z #a $b$ @c <d> \e _f_ *g* //h "i" 'j' -- ~^&{}[k] 5% `l` ]) \end{document}"""


def pages(pdf):
    """The text of each page, with maths letters as plain ones."""
    with PdfDocument(pdf) as document:
        return [unicodedata.normalize("NFKC", page.get_textpage().get_text_range()) for page in document]


def squeezed(text):
    return "".join(text.split())


def page_size(pdf):
    with PdfDocument(pdf) as document:
        return tuple(map(round, document.get_page_size(0)))


def least_margin(pdf):
    """How near any letter comes to the left or right edge, in millimetres."""
    with PdfDocument(pdf) as document:
        gaps = []
        for page in document:
            text, width = page.get_textpage(), page.get_width()
            boxes = map(text.get_rect, range(text.count_rects()))
            gaps += [min(left, width - right) for left, _, right, _ in boxes]
        return min(gaps) * 25.4 / 72


def roster(folder, *names):
    path = folder / "roster.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        rows = [(f"s{number}@example.com", name) for number, name in enumerate(names)]
        csv.writer(stream).writerows([("email", "name"), *rows])
    return path


def assignment(folder, templates, text='[[problem]]\nfamily = "linear"'):
    (folder / "templates").mkdir()
    for name, source in templates.items():
        (folder / "templates" / name).write_text(source, encoding="utf-8")
    (folder / "exam.toml").write_text(text, encoding="utf-8")
    return folder / "exam.toml"
