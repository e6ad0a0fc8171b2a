"""Moodle XML: a category a problem, and in it a cloze question a variant."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from html import escape

from ...exercises.key import Key
from ...templates.documents import ProblemWording
from ...templates.lms import LmsHtml, QuestionHtml, QuizText, heading_of, one_line
from . import Job, cloze
from .distractors import slips_in
from .quiz import box_caveats, items, point_list, pool

WRITES = "lms/moodle.xml"
MAX_NAME = 255
# Sites set their own upload limits. Beyond this size the lecturer hears of them.
LARGE_MB = 20


class _MoodleHtml(LmsHtml):
    def appendix(self, heading: str, content: str) -> str:
        return f"<details><summary>{heading}</summary>{content}</details>"


def caveats(key: Key) -> list[str]:
    return [
        *box_caveats(key),
        "Moodle marks each box by itself, with no follow-through, and reads 1/3 as 1; "
        "`exgen grade` on its Responses report gives the full marking",
    ]


def write(job: Job) -> list[str]:
    quiz = QuizText(job.key, job.documents, _MoodleHtml("@@PLUGINFILE@@"))
    top = _category(f"{job.key.set} {job.key.title}")
    with job.path(WRITES).open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
        for wording in job.documents.problems:
            path = f"$course$/top/{top}/{_category(heading_of(wording))}"
            file.write(quiz.pages.render("moodle_category.xml", path=path) + "\n")
            file.writelines(_questions(job, quiz, wording))
        file.write("</quiz>\n")
    size = job.path(WRITES).stat().st_size // 10**6
    too_large = (
        f"  It has {size} MB. If the site refuses that, use a smaller --n: students can share variants."
    )
    return [
        f"Moodle: in a quiz's Question bank choose Import, 'Moodle XML format', and upload {WRITES}. "
        "A second import adds every question again.",
        *([too_large] if size >= LARGE_MB else []),
        "  In the quiz, add one random question from each problem's category.",
        f"  Moodle gives each a maximum mark of 1. Set them to the points ({point_list(job.key)}), "
        f"and the maximum grade to {job.key.max_points.normalize():f}.",
        "  Under Review options, allow feedback and the right answer only after the quiz is closed.",
        "  Afterwards download Results > Responses with 'question text' ticked, and run `exgen grade` on it.",
    ]


def _category(name: str) -> str:
    """Moodle strips tags from a name, and parts a path at each slash that is not doubled."""
    name = one_line(name)
    while len(escape(name, quote=False)) > MAX_NAME:
        name = name[:-1]
    return escape(name, quote=False).replace("/", "//") + " " * name.endswith("/")


def _questions(job: Job, quiz: QuizText, wording: ProblemWording) -> Iterator[str]:
    problem, question_html = wording.problem, QuestionHtml(quiz, wording)
    feedback = cache(lambda code: cloze.in_gap(quiz.html.spans(wording.mistake(code))))
    variants = pool(job.key, problem)
    all_slips = slips_in(wording.family, problem, list(variants.values()))
    for item, slips in zip(items(job, wording, variants), all_slips, strict=True):
        weights = cloze.weights(problem.questions, tuple(map(len, item.fields)))
        parts = zip(problem.questions, item.fields, weights, slips, strict=True)
        gaps = [cloze.gaps(*part, feedback) for part in parts]
        texts = {
            "questiontext": _attached(*question_html.render(item.code, item.text, gaps)),
            "generalfeedback": _attached(*quiz.html.with_figures(item.text.solution, item.code)),
        }
        yield quiz.pages.render("moodle_question.xml", code=item.code, texts=texts) + "\n"


def _attached(html: str, figures: dict[str, str]) -> tuple[str, dict[str, str]]:
    return html, {name: b64encode(svg.encode()).decode() for name, svg in figures.items()}
