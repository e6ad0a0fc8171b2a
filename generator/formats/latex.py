"""LaTeX sources: a sheet and a solution for each student, and one of all the sheets for the printer."""

from hashlib import sha256

from ...exercises.key import Key
from ...templates.latex import Latex, runs
from ...templates.pdf import figure_pdf, installed_fonts
from ...templates.printing import Source
from . import HAND_OUT, Job, paper

WRITES = "students/*.tex"


def caveats(key: Key) -> list[str]:
    texts = (paper.lecturers_text(key), *map(paper.students_text, key.sheets))
    needs: dict[str, set[str]] = {}
    for font, run in (run for text in texts if not text.isascii() for run in runs(text)):
        if font:
            needs.setdefault(font.family, set()).update(sign for sign in run if sign > "ſ")
    return [
        f"{paper.users_of(signs, key)}: compile with xelatex or lualatex, and the font {font}"
        + ("" if font in installed_fonts() else ", which is not installed here")
        for font, signs in needs.items()
    ]


def write(job: Job) -> list[str]:
    def keep_figure(svg: str) -> str:
        name = f"figures/{sha256(svg.encode()).hexdigest()[:16]}.pdf"
        job.path(name).write_bytes(figure_pdf(svg))
        return f"../{name}"

    def save(name: str, body: Source) -> None:
        job.path(name).write_bytes(latex.document(job.key.title, body).encode())

    latex = Latex(job.documents.wording, keep_figure)
    for places, sheets, each_shown in paper.each_volume(job, "Writing LaTeX"):
        together = []
        for shown in each_shown:
            together.append(latex.render("sheet", **shown))
            save(f"students/{shown['sheet'].code}.tex", together[-1])
            save(f"solutions/{shown['sheet'].code}.tex", latex.render("solution", **shown))
        save(f"print/sheets{places}.tex", Source("".join(f"{body}\n\\freshleaf\n" for body in together)))
        save(f"print/answer-key{places}.tex", paper.answer_key(job, latex, sheets))
    return [
        HAND_OUT,
        f"Compile {paper.named(job, 'print/sheets{}.tex')} in its folder, and print it double-sided.",
        paper.write_table(job),
    ]
