"""A PDF sheet and solution for each student, and one file of all the sheets for the printer."""

from ...exercises.key import Key
from ...templates.pdf import Typst, for_duplex, unprintable
from ...templates.printing import code_point
from . import HAND_OUT, Job, paper

WRITES = "students/*.pdf"


def caveats(key: Key) -> list[str]:
    return [
        f"no font here can print {paper.users_of(signs, key)}, so {min(signs)} is printed as "
        f"{code_point(min(signs))}; install the font {font}, then run `exgen export` with --format pdf"
        for font, signs in paper.by_font(unprintable(paper.all_text(key))).items()
    ]


def write(job: Job) -> list[str]:
    typst, title = Typst(job.documents.wording, paper.all_text(job.key)), job.key.title
    for places, sheets, each_shown in paper.each_volume(job, "Typesetting"):
        for shown in each_shown:
            for folder, template in (("students", "sheet"), ("solutions", "solution")):
                pdf = typst.pdf(title, typst.render(template, **shown))
                job.path(f"{folder}/{shown['sheet'].code}.pdf").write_bytes(pdf)
        files = (job.path(f"students/{sheet.code}.pdf") for sheet in sheets)
        job.path(f"print/sheets{places}.pdf").write_bytes(for_duplex(files))
        key = typst.pdf(title, paper.answer_key(job, typst, sheets))
        job.path(f"print/answer-key{places}.pdf").write_bytes(key)
    return [
        HAND_OUT,
        f"Print {paper.named(job, 'print/sheets{}.pdf')} double-sided. "
        f"Mark from {paper.named(job, 'print/answer-key{}.pdf')}.",
        paper.write_table(job),
    ]
