"""Blackboard's question upload: a tab-separated file a problem, and a line with blanks a variant."""

from collections.abc import Iterator
from itertools import islice

from ...exercises.errors import ExgenError
from ...exercises.key import Key
from ...templates.documents import ProblemWording
from ...templates.lms import QuestionHtml, QuizText, one_line
from ...templates.lms_maths import PlainMathsHtml
from . import Job
from .quiz import box_caveats, fields_in, items, point_list, pool
from .spellings import blanks_of, spelling_caveats

WRITES = "lms/blackboard*.txt"
MAX_BLANKS = 10
# What Blackboard advises for one upload to an Ultra course.
MAX_LINES = 250


def caveats(key: Key) -> list[str]:
    notes = box_caveats(key)
    for problem in key.problems:
        for variant in pool(key, problem).values():
            counts = [len(fields) for fields in fields_in(problem, variant)]
            if sum(counts) > MAX_BLANKS:
                each = ", ".join(f"{q.name} {n}" for q, n in zip(problem.questions, counts, strict=True))
                raise ExgenError(
                    f"problem {problem.number}: it needs {sum(counts)} blanks ({each}) and Blackboard takes "
                    f"{MAX_BLANKS}; ask fewer `parts`, or hand out the sheets and collect answer files"
                )
    return [
        *notes,
        *spelling_caveats(key, "Blackboard"),
        "the upload carries no points, feedback or worked solutions, and its maths is plain text",
        "exgen cannot regrade Blackboard's results; for its full marking, collect answer files instead",
    ]


def write(job: Job) -> list[str]:
    quiz = QuizText(job.key, job.documents, PlainMathsHtml(), matches_text=True)
    for wording in job.documents.problems:
        lines, batch = _lines(job, quiz, wording), 1
        while text := "\r\n".join(islice(lines, MAX_LINES)):
            # The first file keeps its name when `exgen add` makes a second one needed.
            name = f"lms/blackboard-{wording.problem.number}{f'-{batch}' if batch > 1 else ''}.txt"
            job.path(name).write_bytes(text.encode())
            batch += 1
    return [
        "Blackboard: for each problem N make a pool (or bank), and upload lms/blackboard-N*.txt to it.",
        "  In the test, add a random block (or question pool) that shows one question from each.",
        f"  Set the points ({point_list(job.key)}). Allow partial credit, or a question is all or nothing.",
    ]


def _lines(job: Job, quiz: QuizText, wording: ProblemWording) -> Iterator[str]:
    question_html = QuestionHtml(quiz, wording)
    for item in items(job, wording, pool(job.key, wording.problem)):
        markers, blanks = blanks_of(wording.problem, item.fields)
        html, _ = question_html.render(item.code, item.text, markers)
        # As entities, the question reads the same in whichever encoding Blackboard takes the file.
        stem = one_line(html).encode("ascii", "xmlcharrefreplace").decode()
        answers = "\t\t".join("\t".join((name, *texts)) for name, texts in blanks.items())
        yield f"FIB_PLUS\t{stem}\t{answers}"
