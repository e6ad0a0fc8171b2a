"""A QTI 2.1 package: a pick-one section a problem, and in it an item that scores itself a variant."""

from collections.abc import Iterator
from html import escape

from ...exercises.fields import ChoiceField, Field
from ...exercises.key import Key
from ...templates.lms import QuestionHtml, QuizText, heading_of, one_line
from ...templates.lms_maths import QtiHtml
from . import Job
from .archive import Member, write_zip
from .qti_scoring import option_name, scoring
from .quiz import Item, box_caveats, box_names, items, pool

WRITES = "lms/qti21.zip"
FIGURES = "figures"


def caveats(key: Key) -> list[str]:
    has_function = any(q.form.kind == "function" for problem in key.problems for q in problem.questions)
    return [
        *box_caveats(key),
        "the items take decimals only and give no follow-through"
        + ("; a function must have the coefficients asked for, not a multiple" if has_function else ""),
    ]


def write(job: Job) -> list[str]:
    write_zip(job.path(WRITES), _members(job))
    return [
        f"QTI 2.1: import {WRITES} as a test (for Canvas, use --format canvas instead).",
        "  Check that each problem's section selects one item, and show feedback only after the deadline.",
    ]


def _members(job: Job) -> Iterator[Member]:
    quiz, name = QuizText(job.key, job.documents, QtiHtml(FIGURES)), f"exgen_{job.key.set}"
    sections, figure_files = [], {}
    for wording in job.documents.problems:
        question_html, variants = QuestionHtml(quiz, wording), pool(job.key, wording.problem)
        sections.append((heading_of(wording), list(variants)))
        for item in items(job, wording, variants):
            xml, figures = _item(quiz, question_html, item)
            figure_files[item.code] = list(figures)
            yield f"{item.code}.xml", xml
            yield from figures.items()
    test = {"title": one_line(job.key.title), "points": job.key.max_points, "sections": sections}
    yield "test.xml", quiz.pages.render("qti21_test.xml", name=name, **test)
    yield "imsmanifest.xml", quiz.pages.render("qti21_manifest.xml", name=name, figures=figure_files)


def _item(quiz: QuizText, question_html: QuestionHtml, item: Item) -> tuple[str, dict[str, str]]:
    problem = item.text.problem
    names = box_names(problem, item.fields)
    parts = list(zip(names, item.fields, strict=True))
    body, given = question_html.render(item.code, item.text, [list(map(_box, *part)) for part in parts])
    solution, worked = quiz.html.with_figures(item.text.solution, item.code)
    xml = quiz.pages.render(
        "qti21_item.xml",
        code=item.code,
        points=problem.max_points,
        responses=[response for part in parts for response in map(_response, *part)],
        body=body,
        scoring=scoring(problem.questions, names, item.fields),
        solution=solution,
    )
    return xml, {f"{FIGURES}/{name}": svg for name, svg in (given | worked).items()}


def _response(name: str, field: Field) -> tuple[str, str, str]:
    if isinstance(field, ChoiceField):
        return name, "identifier", option_name(field.right[0])
    return name, "float", field.shown


def _box(name: str, field: Field) -> str:
    if not isinstance(field, ChoiceField):
        return f'<textEntryInteraction responseIdentifier="{name}" expectedLength="8"/>'
    options = "".join(
        f'<inlineChoice identifier="{option_name(index)}">{escape(one_line(option))}</inlineChoice>'
        for index, option in enumerate(field.options)
    )
    start = f'<inlineChoiceInteraction responseIdentifier="{name}" shuffle="false">'
    return f"{start}{options}</inlineChoiceInteraction>"
