"""One simulated class, written as each kind of input that `exgen grade` reads."""

import csv
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

import xlsxwriter

from exgen.exercises.codes import variant_code
from exgen.exercises.key import Key, Problem, Variant
from exgen.grader.notation import read

Rows = Iterable[Sequence[str]]


def _answers(path: Path) -> dict[str, str]:
    return dict(re.findall(r"^(\w+): ?(.*)$", path.read_text(encoding="utf-8"), re.MULTILINE))


def _table(folder: Path) -> Rows:
    files = [_answers(path) for path in sorted(folder.iterdir())]
    return [list(files[0]), *(list(answers.values()) for answers in files)]


def _csv(rows: Rows, path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def _zipped(folder: Path, name: Callable[[int, Path], str]) -> Path:
    with zipfile.ZipFile(target := folder.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, path in enumerate(sorted(folder.iterdir()), 1):
            archive.write(path, name(number, path))
    return target


def _boxes(problem: Problem, variant: Variant, answers: dict[str, str]) -> Iterator[str]:
    for question, part in zip(problem.questions, variant.parts, strict=True):
        form, texts = question.form, []
        if answers[question.id]:
            reading = read(answers[question.id], form)
            values = reading.values or [
                getattr(reading.terms.get(term), "value", 0) for term in form.monomials
            ]
            texts = [f"{value:.4g}" if form.is_numeric else form.options[int(value)] for value in values]
        yield from (texts + [""] * len(part.values))[: len(part.values)]


def _attempts(key: Key, folder: Path) -> Iterator[list[tuple[str, list[str]]]]:
    """For each student, each question's text and boxes. Real question text is some 3 kB longer."""
    for sheet in key.sheets:
        answers = _answers(folder / f"{sheet.code}.txt")
        yield [
            (
                f"{variant_code(sheet.code, problem.number)} A question.",
                list(_boxes(problem, variant, answers)),
            )
            for problem, variant in zip(key.problems, sheet.problems, strict=True)
        ]


def files(key: Key, folder: Path) -> Path:
    return folder


def zip_file(key: Key, folder: Path) -> Path:
    return _zipped(folder, lambda _, path: path.name)


def moodle_zip(key: Key, folder: Path) -> Path:
    return _zipped(
        folder, lambda number, path: f"Student No{number}_{number}_assignsubmission_file/{path.name}"
    )


def canvas_zip(key: Key, folder: Path) -> Path:
    return _zipped(folder, lambda number, path: f"student_{1000 + number}_{90000 + number}_{path.name}")


def csv_table(key: Key, folder: Path) -> Path:
    return _csv(_table(folder), folder.with_suffix(".csv"))


def xlsx_table(key: Key, folder: Path) -> Path:
    with xlsxwriter.Workbook(path := folder.with_suffix(".xlsx")) as workbook:
        worksheet = workbook.add_worksheet()
        for number, row in enumerate(_table(folder)):
            worksheet.write_row(number, 0, row)
    return path


def ods_table(key: Key, folder: Path) -> Path:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = "".join(
        f"<table:table-row>{''.join(map(cell, map(escape, row)))}</table:table-row>" for row in _table(folder)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path := folder.with_suffix(".ods"), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="a">'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


def moodle_report(key: Key, folder: Path) -> Path:
    header = [
        "Last name",
        "First name",
        "Email address",
        "Status",
        "Started",
        "Completed",
        "Duration",
        "Grade/30.00",
    ]
    rows = [
        header + [f"{what} {problem.number}" for problem in key.problems for what in ("Question", "Response")]
    ]
    for number, attempt in enumerate(_attempts(key, folder)):
        time = "4 January 2027  9:00 AM"
        rows.append(
            [f"No{number}", "Student", f"s{number}@example.com", "Finished", time, time, "9 mins", "20.00"]
        )
        for text, boxes in attempt:
            rows[-1] += [text, "; ".join(f"part {place}: {box}" for place, box in enumerate(boxes, 1))]
    return _csv(rows, folder.with_suffix(".csv"))


def canvas_report(key: Key, folder: Path) -> Path:
    """It has two columns for every variant that was drawn, so it grows as the square of the class."""
    attempts = list(_attempts(key, folder))
    texts = [text for attempt in attempts for text, _ in attempt]
    questions = [cell for number, text in enumerate(texts, 1) for cell in (f"{number}: {text}", "10.0")]
    rows = [
        ["name", "id", "section", "section_id", "submitted", *questions, "n correct", "n incorrect", "score"]
    ]
    for number, attempt in enumerate(attempts):
        own = [cell for _, boxes in attempt for cell in (",".join(boxes), "5.0")]
        cells = [""] * (number * len(own)) + own + [""] * (len(questions) - (number + 1) * len(own))
        rows.append(
            [
                f"Student No{number}",
                str(number + 1),
                "A",
                "1",
                "2027-01-04 09:00:00 UTC",
                *cells,
                "1",
                "2",
                "15",
            ]
        )
    return _csv(rows, folder.with_suffix(".csv"))


KINDS = (
    files,
    zip_file,
    moodle_zip,
    canvas_zip,
    csv_table,
    xlsx_table,
    ods_table,
    moodle_report,
    canvas_report,
)
