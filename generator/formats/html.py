"""A self-contained page, a blank answer file and a worked solution for each sheet."""

from ...exercises.answer_file import answer_file
from ...exercises.key import Key
from ...templates.html import Pages
from . import Job

WRITES = "students/*.html"


def caveats(key: Key) -> list[str]:
    return []


def write(job: Job) -> list[str]:
    pages = Pages(job.documents.wording)
    questions = [question for problem in job.key.problems for question in problem.questions]
    texts = job.documents.sheet_texts(job.sheets)
    for sheet, problems in zip(job.progress(job.sheets, "Writing pages"), texts, strict=True):
        blank = answer_file(sheet.code, sheet.student, questions)
        shown = {"documents": job.documents, "code": sheet.code, "student": sheet.student, "name": sheet.name}
        files = {
            f"students/{sheet.code}.html": pages.render(
                "sheet.html", problems=problems, blank=blank, **shown
            ),
            f"students/{sheet.code}.txt": blank,
            f"solutions/{sheet.code}.html": pages.render("solution.html", problems=problems, **shown),
        }
        for name, text in files.items():
            job.path(name).write_bytes(text.encode())
    return ["Hand out the files in students/. Everything else in the set gives answers away."]
