"""A self-contained page, a blank answer file and a worked solution for each sheet."""

from collections.abc import Iterator, Sequence

from ...exercises.answer_file import answer_file
from ...exercises.cores import on_cores
from ...exercises.key import Key, Sheet
from ...templates.html import Pages
from . import HAND_OUT, Job

WRITES = "students/*.html"


def caveats(key: Key) -> list[str]:
    return []


def write(job: Job) -> list[str]:
    pages = Pages(job.documents.wording)
    questions = [question for problem in job.key.problems for question in problem.questions]

    def write_pages(sheets: Sequence[Sheet]) -> Iterator[None]:
        for sheet, problems in zip(sheets, job.documents.sheet_texts(sheets), strict=True):
            blank = answer_file(sheet.code, sheet.student, questions)
            shown = {"documents": job.documents, "problems": problems, "code": sheet.code}
            shown |= {"student": sheet.student, "name": sheet.name}
            files = {
                f"students/{sheet.code}.html": pages.render("sheet.html", blank=blank, **shown),
                f"students/{sheet.code}.txt": blank,
                f"solutions/{sheet.code}.html": pages.render("solution.html", **shown),
            }
            for name, text in files.items():
                job.path(name).write_bytes(text.encode())
            yield

    on_cores(write_pages, job.sheets, job.progress, "Writing pages")
    return [HAND_OUT]
