"""A QTI 1.2 zip for Canvas: a pick-one group a problem, and in it a question with blanks a variant."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...exercises.errors import ExgenError
from ...exercises.key import Key
from ...templates.documents import ProblemWording, VariantText
from ...templates.lms import FigurelessHtml, QuestionHtml, QuizText, heading_of, one_line
from ...templates.markup import Figure, Paragraph
from . import Job
from .archive import write_zip
from .quiz import box_caveats, items, pool
from .spellings import blanks_of, spelling_caveats

WRITES = "lms/canvas.zip"
MAX_STEM, MAX_FEEDBACK = 16_384, 5_120


class _Item(NamedTuple):
    code: str
    stem: str
    blanks: dict[str, tuple[str, ...]]
    feedback: str


class _Group(NamedTuple):
    number: int
    title: str
    points: float
    pool: Iterator[_Item]


def caveats(key: Key) -> list[str]:
    return [
        *box_caveats(key),
        *spelling_caveats(key, "Canvas"),
        "this is a practice quiz with hidden results: the mark is that of `exgen grade` on its responses",
        f"a worked solution loses its figures, and past {MAX_FEEDBACK:,} characters keeps only its answers",
    ]


def write(job: Job) -> list[str]:
    quiz, name = QuizText(job.key, job.documents, FigurelessHtml(), matches_text=True), f"exgen_{job.key.set}"
    shown = {"quiz": name, "title": one_line(job.key.title)}
    description = quiz.introduction + quiz.closing(job.documents.needs_phi)
    groups = [
        _Group(w.problem.number, heading_of(w), float(w.problem.max_points), _items(job, quiz, w))
        for w in job.documents.problems
    ]
    meta = quiz.pages.render("canvas_meta.xml", description=description, points=job.key.max_points, **shown)
    members = [
        ("imsmanifest.xml", quiz.pages.render("canvas_manifest.xml", **shown)),
        (f"{name}/assessment_meta.xml", meta),
        (f"{name}/{name}.xml", quiz.pages.stream("canvas_quiz.xml", groups=groups, **shown)),
    ]
    write_zip(job.path(WRITES), members)
    return [
        f"Canvas: in Settings choose Import Course Content, 'QTI .zip file', and upload {WRITES}.",
        "  Keep it a Classic quiz: exgen cannot regrade New Quizzes. Set its dates and publish it.",
        "  Afterwards download Quiz Statistics > Student Analysis, and run `exgen grade` on it.",
        "  To release the worked solutions, tick 'Let Students See Their Quiz Responses'.",
    ]


def _items(job: Job, quiz: QuizText, wording: ProblemWording) -> Iterator[_Item]:
    problem, question_html = wording.problem, QuestionHtml(quiz, wording, stands_alone=False)
    for item in items(job, wording, pool(job.key, problem)):
        markers, blanks = blanks_of(problem, item.fields)
        stem, _ = question_html.render(item.code, item.text, markers)
        if len(stem) > MAX_STEM:
            raise ExgenError(
                f"problem {problem.number}: its text takes {len(stem):,} characters of HTML and Canvas "
                f"allows {MAX_STEM:,}; shorten its introduction, or move that to the assignment's"
            )
        yield _Item(item.code, stem, blanks, _feedback(quiz, item.text))


def _feedback(quiz: QuizText, text: VariantText) -> str:
    solution = tuple(block for block in text.solution if not isinstance(block, Figure))
    marked = [block for block in solution if isinstance(block, Paragraph) and block.role != "text"]
    answers = tuple(block for pair in pairwise(marked) if pair[1].role == "answer" for block in pair)
    return next(
        (html for html in map(quiz.html.blocks, (solution, answers)) if len(html) <= MAX_FEEDBACK), ""
    )
