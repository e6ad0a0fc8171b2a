"""Which of a student's answers count."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from pathlib import PurePosixPath

from msgspec.structs import replace

from .attribution import Claim
from .notation import is_blank
from .review import Note
from .submissions import Work

# What each place of `_precedence` says of the winner.
_GROUNDS = (
    "has answers",
    "is on the student's own sheet",
    "is the resit",
    "was graded later",
    "is the later",
)


@dataclass(frozen=True, slots=True)
class Counted:
    """One problem's answers, which may come from several submissions on one sheet."""

    work: Work
    latest: Claim
    earlier: dict[str, Claim]
    """By part, where the latest has no label for it."""

    def claim(self, part: str) -> Claim:
        return self.earlier.get(part, self.latest)

    def uses(self, claim: Claim) -> bool:
        return claim is self.latest or claim in self.earlier.values()


def counting(claims: Sequence[Claim], parts: Set[str]) -> dict[int, Counted]:
    """By problem. The latest submission that holds it sets the sheet, and earlier ones fill its gaps."""
    ranked = sorted(claims, key=_precedence)[::-1]
    chosen: dict[int, Counted] = {}
    closed: set[str] = set()
    for claim in ranked:
        is_current = claim.submission.round >= ranked[0].submission.round
        for work in claim.work:
            if (found := chosen.get(work.problem)) is None:
                if is_current or not work.answers or work.answers.keys() & parts:
                    chosen[work.problem] = Counted(work, claim, {})
                    closed |= work.answers.keys()
            elif found.work.sheet == work.sheet:
                chosen[work.problem] = _filled(found, claim, work, (work.answered & parts) - closed)
                closed |= work.answers.keys()
    return dict(sorted(chosen.items()))


def passed_over(claims: Sequence[Claim], chosen: dict[int, Counted], parts: Set[str]) -> Iterator[Note]:
    """A note for each submission that another displaced."""
    for claim in claims:
        answers = [
            (part, work, chosen[work.problem])
            for work in claim.work
            for part in sorted(work.answered & parts)
        ]
        lost = [(part, work, found) for part, work, found in answers if found.claim(part) is not claim]
        if not lost:
            continue
        winners = [found.claim(part) for part, _, found in lost]
        kept = [part for part, _, found in answers if found.claim(part) is claim]
        blanked = [part for part, work, found in lost if _says(work, part) and not _says(found.work, part)]
        if all((w.sheet, w.answers[part]) == (f.work.sheet, f.work.answers.get(part)) for part, w, f in lost):
            why = "has the same answers"
        else:
            ranks = zip(_GROUNDS, _precedence(winners[0]), _precedence(claim), strict=True)
            why = next((ground for ground, won, lost in ranks if won != lost), _GROUNDS[-1])
        first, *others = dict.fromkeys(_called(one, claim) for one in winners)
        detail = f"{first} {why}, and counts" + (f" with {_listed(others)}" if others else "")
        if kept:
            detail = f"this counts for {_listed(kept)}; {detail} for {_listed(part for part, _, _ in lost)}"
        else:
            detail = f"this is not counted: {detail}"
        if blanked:
            detail += f". Answered here, but blank in what counts: {_listed(blanked)}"
        yield claim.note("duplicate", detail)


def unfilled(claims: Sequence[Claim]) -> Iterator[Note]:
    """Blank files that lay beside real ones. A whole class's may have been copied in, so a note a folder."""
    sources = [PurePosixPath(claim.submission.source) for claim in claims]
    counts = Counter(source.parent for source in sources)
    for folder, source in {source.parent: source for source in sources}.items():
        count = counts[folder]
        what = f"{count} submissions with no answers, each" if count > 1 else "a submission with no answers,"
        detail = f"not counted: {what} from a student who has another"
        yield Note("set_aside", detail, source=str(folder if count > 1 else source))


def _precedence(claim: Claim) -> tuple[bool, bool, int, int, float]:
    """Equals keep the order in which they were read."""
    submission = claim.submission
    return not submission.is_blank, not claim.is_borrowed, claim.sitting, submission.round, submission.time


def _filled(found: Counted, claim: Claim, work: Work, parts: Set[str]) -> Counted:
    answers = found.work.answers | {part: work.answers[part] for part in sorted(parts)}
    doubts = found.work.doubts | {part: cause for part, cause in work.doubts.items() if part in parts}
    filled = replace(found.work, answers=answers, doubts=doubts)
    return Counted(filled, found.latest, found.earlier | dict.fromkeys(parts, claim))


def _says(work: Work, part: str) -> bool:
    return not is_blank("".join(work.answers.get(part, "")))


def _called(winner: Claim, loser: Claim) -> str:
    source = winner.submission.source
    return "another version of it" if source == loser.submission.source else source


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names)
