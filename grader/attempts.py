"""Which of a student's submissions counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from .attribution import Claim
from .review import Note
from .submissions import Work


def counting(claims: Sequence[Claim]) -> dict[int, tuple[Claim, Work]]:
    """For each problem, the latest of one student's submissions that holds it."""
    return {work.problem: (claim, work) for claim in sorted(claims, key=_precedence) for work in claim.work}


def passed_over(claims: Sequence[Claim], chosen: dict[int, tuple[Claim, Work]]) -> Iterator[Note]:
    """A note for each submission with answers that another displaced."""
    for claim in claims:
        lost = [(work, *chosen[work.problem]) for work in claim.work if chosen[work.problem][0] is not claim]
        if not lost or claim.submission.is_blank:
            continue
        winner = lost[0][1]
        why = "is on the student's own sheet" if claim.is_borrowed > winner.is_borrowed else "is the later"
        is_same = all((work.sheet, work.answers) == (other.sheet, other.answers) for work, _, other in lost)
        what = (
            "this"
            if len(lost) == len(claim.work)
            else "problem " + ", ".join(str(one[0].problem) for one in lost)
        )
        outcome = "has the same answers" if is_same else why
        yield claim.note(
            "duplicate", f"{what} is not counted: {winner.submission.source} {outcome}, and counts"
        )


def unfilled(claims: Sequence[Claim]) -> Iterator[Note]:
    """Blank files that lay beside real ones. A whole class's may have been copied in, so a note a folder."""
    sources = [PurePosixPath(claim.submission.source) for claim in claims]
    counts = Counter(source.parent for source in sources)
    for folder, source in {source.parent: source for source in sources}.items():
        count = counts[folder]
        what = f"{count} submissions with no answers, each" if count > 1 else "a submission with no answers,"
        detail = f"not counted: {what} from a student who has another"
        yield Note("set_aside", detail, source=str(folder if count > 1 else source))


def _precedence(claim: Claim) -> tuple[bool, bool, float, str]:
    """Equal times go by name, so `answers (1).txt` follows `answers.txt`. A table's rows keep their order."""
    submission = claim.submission
    return (
        not submission.is_blank,
        not claim.is_borrowed,
        submission.time,
        submission.source.rpartition(".")[0],
    )
