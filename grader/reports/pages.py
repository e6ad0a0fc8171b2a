"""Each student's feedback page, and the class report."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ...templates.documents import Documents
from ...templates.html import Pages
from ...templates.markup import Span, Spans
from ..regrading import describe
from ..results import Results, Script
from ..review import Note
from .statistics import common_answers, common_mistakes, distribution, part_figures


def feedback_pages(
    documents: Documents, pages: Pages, scripts: Sequence[Script], *, solutions: bool
) -> Iterator[str]:
    """A page for each script in turn. Its template is given that script and no other."""
    texts = [
        wording.texts([variant for script in scripts if (variant := script.problems[place].variant)])
        for place, wording in enumerate(documents.problems)
    ]
    for script in scripts:
        problems = [
            (marked, wording, next(text) if marked.variant else None)
            for marked, wording, text in zip(script.problems, documents.problems, texts, strict=True)
        ]
        yield pages.render(
            "feedback.html", documents=documents, script=script, problems=problems, solutions=solutions
        )


def report_page(documents: Documents, pages: Pages, results: Results, feedback: Mapping[str, str]) -> str:
    """`feedback` has the path of each student's page."""
    key = results.key
    scripts = results.attempted
    mean, median = results.mean_and_median
    totals = [script.points for script in scripts]
    review: dict[str, list[Note]] = {}
    for note in results.review:
        review.setdefault(note.concern, []).append(note)
    return pages.render(
        "report.html",
        key=key,
        wordings={wording.problem.number: wording for wording in documents.problems},
        tolerance=describe(results.tolerances),
        graded=len(results.scripts),
        count=len(scripts),
        mean=mean,
        median=median,
        distribution=distribution(totals, key.max_points),
        parts=part_figures(key, scripts),
        mistakes=common_mistakes(scripts),
        answers=common_answers(scripts),
        review=review,
        pages=feedback,
        names=results.names,
        spans_of=_spans_of,
    )


def _spans_of(detail: str) -> Spans:
    """What stands between backticks is code, except within a student's quoted words."""
    return tuple(
        Span("code", piece[1:-1]) if re.fullmatch("`[^`]+`", piece) else Span("text", piece)
        for piece in re.split("(“[^”]*”|`[^`]+`)", detail)
    )
