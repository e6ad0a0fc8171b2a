"""Which of a student's attempts at a quiz counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal

from ...exercises.errors import ExgenError
from ...exercises.key import Key
from ..attribution import Claim
from ..marks import Mark
from ..results import counted
from ..review import Note
from ..submissions import Attempt, Submission
from .settings import Policy

# A spreadsheet has rewritten it, and 1/2/2027 may be in January or in February.
_NUMERIC_DATE = re.compile(r"\d\d?[/.]\d\d?[/.]\d+")


def attempt_remarks(key: Key, submissions: Sequence[Submission], policy: Policy) -> Iterator[str]:
    counts = Counter(
        (*one.account.values(), frozenset(work.problem for work in one.work))
        for one in submissions
        if one.attempt and one.attempt.is_finished and one.account
    )
    if several := sum(count > 1 for count in counts.values()):
        who = counted(several, "student")
        yield f"Several attempts from {who}: the {policy} counts; --attempt changes that."
    asked = {work.problem for one in submissions for work in one.work}
    if counts and (absent := [str(one.number) for one in key.problems if one.number not in asked]):
        yield f"The quiz did not ask problem {', '.join(absent)}, but totals are out of the whole set."


def is_unfinished(claim: Claim) -> bool:
    return not _attempt(claim).is_finished


def unfinished_notes(claims: Sequence[Claim]) -> Iterator[Note]:
    for claim in filter(is_unfinished, claims):
        detail = "not graded: the attempt is in progress or was never submitted; download again once it is"
        yield claim.note("unfinished_attempt", detail)


def one_attempt(
    claims: Sequence[Claim], policy: Policy, marks_of: Callable[[Claim], list[Mark]]
) -> tuple[list[Claim], list[Note]]:
    """One student's claims, with one whole attempt left of each quiz. A quiz is known by its problems."""
    quizzes: defaultdict[frozenset[int], list[Claim]] = defaultdict(list)
    kept, notes = [], []
    for claim in claims:
        if claim.submission.attempt:
            quizzes[frozenset(work.problem for work in claim.work)].append(claim)
        else:
            kept.append(claim)
    for attempts in quizzes.values():
        if len(attempts) == 1:
            kept += attempts
        elif policy == "best":
            marked = [(claim, marks_of(claim)) for claim in attempts]
            best, _ = max(reversed(marked), key=lambda one: _points(one[1]))
            kept.append(best)
            notes += _rivals(marked, best)
        else:
            kept.append(_in_order(attempts, policy)[0 if policy == "first" else -1])
    return kept, notes


def _attempt(claim: Claim) -> Attempt:
    return claim.submission.attempt or Attempt()


def _points(marks: Sequence[Mark]) -> Decimal:
    return sum((mark.points for mark in marks), Decimal(0))


def _rivals(marked: Sequence[tuple[Claim, list[Mark]]], best: Claim) -> Iterator[Note]:
    """Attempts that might have been the best, had all their answers been read."""
    most = max(_points(marks) for _, marks in marked)
    for claim, marks in marked:
        unread = [mark for mark in marks if mark.status == "unreadable"]
        if claim.work != best.work and _points(marks) + sum(mark.max_points for mark in unread) > most:
            detail = (
                f"this attempt is not counted, but might beat {best.submission.source} if these were read"
            )
            yield claim.note("unreadable_answer", detail, part=" ".join(mark.part for mark in unread))


def _in_order(attempts: list[Claim], policy: Policy) -> list[Claim]:
    """Moodle's rows are in the order that the teacher chose, and its dates in the teacher's language."""
    if all(_attempt(claim).number for claim in attempts):
        return sorted(attempts, key=lambda claim: _attempt(claim).number)
    days = {found[0] for claim in attempts if (found := _NUMERIC_DATE.match(_attempt(claim).started))}

    def started(claim: Claim) -> datetime:
        from dateparser import parse

        text = _attempt(claim).started
        time = parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
        if time is None or len(days) > 1:
            raise ExgenError(
                f"{claim.submission.source}: cannot tell the {policy} attempt from the date '{text}'; "
                "download the report in English, and grade it without saving it from a spreadsheet"
            )
        return time.replace(tzinfo=None)

    return sorted(attempts, key=started)
