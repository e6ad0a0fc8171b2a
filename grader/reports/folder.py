"""Write the grades folder. Everything is written aside first, and only then moved into place."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...exercises.atomic import staging_beside
from ...exercises.cores import on_cores
from ...exercises.errors import ExgenError
from ...exercises.progress import Progress
from ...templates.documents import Documents
from ...templates.html import Pages
from .. import layout
from ..record import Record
from ..results import Results, Script
from .pages import feedback_pages, report_page
from .spreadsheets import marks_rows, parts_rows, review_rows, totals_rows, write_csv, write_workbook


def write_results(results: Results, record: Record, progress: Progress) -> None:
    """`record` is the new one, except that its `pages` are still the last run's."""
    out = results.out
    pages = _page_names(results)
    removable = (*pages.values(), *(listing.name for listing in results.listings))
    names = [layout.RECORD_FILE, *removable, *layout.RESULT_FILES]
    _check_replaceable(out, names)
    for abandoned in out.glob(f".{layout.RECORD_FILE}.*.partial"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with staging_beside(out / layout.RECORD_FILE) as staging:
        (staging / layout.FEEDBACK_FOLDER).mkdir()
        write_csv(staging / layout.MARKS_FILE, marks_rows(results))
        write_csv(staging / layout.TOTALS_FILE, totals_rows(results, pages))
        write_csv(staging / layout.REVIEW_FILE, review_rows(results))
        for listing in results.listings:
            for folder in (staging, out):
                (folder / layout.GRADEBOOK_FOLDER).mkdir(exist_ok=True)
            write_csv(staging / listing.name, listing.rows, is_quoted=listing.is_quoted)
        worksheets = {
            "Totals": totals_rows(results, pages),
            "Parts": parts_rows(results),
            "Review": review_rows(results),
        }
        write_workbook(staging / layout.WORKBOOK_FILE, worksheets)
        documents = Documents(results.key)
        render = Pages(documents.wording)
        (staging / layout.REPORT_FILE).write_bytes(report_page(documents, render, results, pages).encode())

        def write_feedback(scripts: Sequence[Script]) -> Iterator[int]:
            feedback = feedback_pages(documents, render, scripts, solutions=record.solutions)
            for script, page in zip(scripts, feedback, strict=True):
                yield (staging / pages[script.student.id]).write_bytes(page.encode())

        on_cores(write_feedback, results.scripts, progress, "Writing feedback")
        (staging / layout.RECORD_FILE).write_bytes(msgspec.json.encode(replace(record, pages=removable)))
        (out / layout.FEEDBACK_FOLDER).mkdir(exist_ok=True)
        stale = set(record.pages) - set(names)
        try:
            _move(staging, out, names, stale)
        except KeyboardInterrupt:
            # To stop now would leave a mixture of two runs.
            _move(staging, out, [name for name in names if (staging / name).exists()], stale)
            raise


def _page_names(results: Results) -> dict[str, str]:
    """By student. Nothing that a student typed is ever part of a path, nor is another student's code."""
    owners = {sheet.code: sheet.student for sheet in results.key.sheets}
    issued = {student: code for code, student in owners.items()}

    def code_of(script: Script) -> str:
        student = script.student.id
        own = (code for code in script.sheets if owners[code] == student)
        unissued = (code for code in script.sheets if not owners[code])
        return next(own, None) or issued.get(student) or next(unissued, "")

    codes = {script.student.id: code_of(script) for script in results.scripts}
    uses = Counter(codes.values())
    stems = {
        student: code if code and uses[code] == 1 else f"{code or 'student'}{_tag(student)}"
        for student, code in codes.items()
    }
    return {student: f"{layout.FEEDBACK_FOLDER}/{stem}.html" for student, stem in stems.items()}


def _tag(student: str) -> str:
    return "-" + hashlib.sha256(student.encode()).hexdigest()[:10]


def _check_replaceable(out: Path, names: Iterable[str]) -> None:
    if out.exists() and not out.is_dir():
        raise ExgenError(f"{out}: this is a file; --out needs a folder")
    if not (out / layout.RECORD_FILE).exists():
        if taken := next((name for name in names if (out / name).exists()), None):
            raise ExgenError(
                f"{out / taken}: exgen has no record of writing this; move it, or use another --out"
            )
        return
    for name in (name for name in names if not name.startswith(layout.FEEDBACK_FOLDER)):
        try:
            (out / name).open("r+b").close()
        except FileNotFoundError:
            continue
        except OSError as error:
            raise ExgenError(
                f"{out / name}: {error.strerror}; close it if it is open in a spreadsheet"
            ) from None


def _move(staging: Path, out: Path, names: Iterable[str], stale: set[str]) -> None:
    for name in names:
        (staging / name).replace(out / name)
    for folder in (layout.FEEDBACK_FOLDER, layout.GRADEBOOK_FOLDER):
        for page in (out / folder).glob("*"):
            if f"{folder}/{page.name}" in stale:
                page.unlink()
