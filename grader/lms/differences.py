"""The students whose mark is not the one that the LMS gave, and why."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ...exercises.fields import ChoiceField, Field
from ...exercises.key import Key, Question
from ..layout import GRADEBOOK_FOLDER
from ..marks import Mark
from ..results import Listing, MarkedProblem, Script, counted, figure
from ..review import excerpt
from ..submissions import Attempt, Submission
from .boxes import Boxes
from .uploads import scaled

_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_TIMES_TEN = re.compile(r"(?:[x*×]10(?:\^|\*\*))([+-]?\d+)")
_SLACK = 0.011
_MOST_PRINTED = 10
_UNEXPLAINED = {
    "moodle": "the quiz weights its questions otherwise than the set does, or a mark was changed in Moodle",
    "canvas": "Canvas gives every box an equal share, and takes only the spellings that it lists",
}


@dataclass(frozen=True, slots=True)
class _Difference:
    script: Script
    submission: Submission
    theirs: Decimal
    ours: Decimal
    out_of: Decimal
    why: str


def differences(set_key: Key, scripts: Sequence[Script]) -> Iterator[Listing]:
    """Each attempt that counts, against the LMS's mark for it. The LMS has the tolerances of `set_key`."""
    boxes = Boxes(set_key)
    compared = [
        (script, one, one.attempt)
        for script in scripts
        for one in script.submissions
        if one.attempt and _is_comparable(one, one.attempt, boxes)
    ]
    if not compared:
        return
    found = [difference for one in compared if (difference := _difference(*one, boxes))]
    header = "student", "name", "lms_points", "points", "out_of", "why", "source"
    rows = (
        (student.id, student.name or "", one.theirs, one.ours, one.out_of, one.why, one.submission.source)
        for one in found
        for student in [one.script.student]
    )
    lms = " and ".join(sorted({one.lms.title() for _, one, _ in compared}))
    yield Listing(f"{GRADEBOOK_FOLDER}/differences.csv", (header, *rows), tuple(_summary(found, lms)))


def _is_comparable(submission: Submission, attempt: Attempt, boxes: Boxes) -> bool:
    """Moodle's report has only the whole quiz's grade."""
    has_others = attempt.has_others and submission.lms == "moodle"
    is_marked = submission.lms_points is not None and bool(attempt.out_of)
    return is_marked and not has_others and all(map(boxes.of, submission.work))


def _summary(found: Sequence[_Difference], lms: str) -> Iterator[str]:
    if not found:
        yield f"Every mark agrees with {lms}'s own."
        return
    yield f"The mark differs from {lms}'s own for {counted(len(found), 'student')}:"
    for one in found[:_MOST_PRINTED]:
        change = f"{figure(one.theirs)} -> {figure(one.ours)} of {figure(one.out_of)}"
        yield f"  {one.script.student.id}: {change} ({excerpt(one.why, 200)})"
    if len(found) > _MOST_PRINTED:
        yield f"  and {len(found) - _MOST_PRINTED:,} more"


def _difference(script: Script, submission: Submission, attempt: Attempt, boxes: Boxes) -> _Difference | None:
    theirs, out_of = submission.lms_points or Decimal(0), attempt.out_of or Decimal(1)
    numbers = {work.problem for work in submission.work}
    problems = [marked for marked in script.problems if marked.problem.number in numbers]
    most = sum((marked.problem.max_points for marked in problems), Decimal(0))
    ours = scaled(sum((marked.points for marked in problems), Decimal(0)), most, out_of)
    # Moodle rounds a grade to as many places as its maximum has.
    places = int(out_of.as_tuple().exponent) if submission.lms == "moodle" else -2
    slack = max(10.0**places / 2, _SLACK)
    if abs(ours - theirs) <= slack:
        return None
    causes: defaultdict[str, list[str]] = defaultdict(list)
    least = greatest = 0.0
    for marked in problems:
        for mark, low, high, cause in _parts(marked, submission.lms, boxes):
            least, greatest = least + low * float(mark.max_points), greatest + high * float(mark.max_points)
            if cause:
                causes[cause].append(mark.part)
    why = [f"{', '.join(parts)}: {cause}" for cause, parts in causes.items()]
    scale = float(out_of / (most or 1))
    if not why or not least * scale - slack <= theirs <= greatest * scale + slack:
        why.append(_UNEXPLAINED[submission.lms])
    return _Difference(script, submission, theirs, ours, out_of, "; ".join(why))


def _parts(marked: MarkedProblem, lms: str, boxes: Boxes) -> Iterator[tuple[Mark, float, float, str]]:
    """Each part, the least and the most of it that marking box by box gives, and why ours is not that."""
    for question, mark in zip(marked.problem.questions, marked.marks, strict=True):
        fields = boxes.of(marked.work)[mark.part]
        typed = marked.work.answers.get(mark.part, ("",) * len(fields))
        if isinstance(typed, str):
            yield mark, 0, 1, "your override" if mark.status == "overridden" else "not readable in the report"
            continue
        verdicts = [_verdicts(field, text, lms, mark) for field, text in zip(fields, typed, strict=True)]
        low, high = (sum(map(extreme, verdicts)) / len(fields) for extreme in (min, max))
        share = float(mark.points / (mark.max_points or 1))
        agrees = abs(share - low) < 1e-3 and abs(share - high) < 1e-3
        yield mark, low, high, "" if agrees else _cause(question, mark, fields, typed, lms, share > low)


def _verdicts(field: Field, text: str, lms: str, mark: Mark) -> list[bool]:
    """Whether the LMS takes a box as right. With a comma, that depends on the student's language."""
    if isinstance(field, ChoiceField):
        is_right = any(text == field.options[index] for index in field.right)
        return [is_right or (lms == "canvas" and mark.status == "correct")]
    if lms == "moodle":
        text = _TIMES_TEN.sub(r"e\1", text.replace(" ", ""))
        numbers = [_NUMBER.match(text.replace(",", comma)) for comma in ("", ".")]
    else:
        numbers = [_NUMBER.fullmatch(text)]
    return [bool(one and field.window.accepts(float(one[0]))) for one in numbers]


def _cause(
    question: Question, mark: Mark, fields: Sequence[Field], typed: Sequence[str], lms: str, is_higher: bool
) -> str:
    if mark.status == "overridden":
        return "your override"
    if mark.status == "unreadable":
        return "exgen could not read the answer"
    if mark.follows:
        return f"follow-through from {', '.join(mark.follows)}"
    numbers = (text for field, text in zip(fields, typed, strict=True) if not isinstance(field, ChoiceField))
    if odd := next((text for text in numbers if text and not _NUMBER.fullmatch(text)), None):
        verb = "may misread" if _NUMBER.fullmatch(odd.replace(",", ".")) else "misreads"
        return f"{lms.title()} {verb} “{excerpt(odd, 20)}”"
    if not is_higher:
        return f"{lms.title()} credits each box alone" if len(fields) > 1 else "the tolerance was changed"
    if question.form.kind == "function":
        return "a multiple of the function is as good"
    if question.form.kind == "thresholds" and len(fields) > 1:
        return "thresholds may come in any order"
    return "the tolerance was changed"
