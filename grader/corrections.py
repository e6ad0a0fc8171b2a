"""Whether a new submission is an earlier one put right, rather than more work."""

from collections.abc import Iterator, Sequence, Set

import msgspec

from .attribution import Claim
from .submissions import Submission

Trait = tuple[object, ...]


def covers(claims: Sequence[Claim], earlier: Claim) -> bool:
    """They have a label for each of its answers. A blank or made-up file covers no real work."""
    old = earlier.submission
    able = [
        claim
        for claim in claims
        if claim.submission.made_up <= old.made_up and claim.submission.is_blank <= old.is_blank
    ]
    labels = {part for claim in able for part in _labels(claim)}
    return bool(able and earlier.work) and all(work.answered <= labels for work in earlier.work)


def is_corrected(earlier: Claim, later: Claim, *, in_place: bool) -> bool:
    """Both are one student's. `in_place` is whether the later has taken the earlier's place in a file."""
    old, new = earlier.submission, later.submission
    if old.attempt and new.attempt and not old.attempt.is_finished:
        return True
    if not covers([later], earlier):
        return False
    if old.attempt and new.attempt:
        is_same = (old.attempt.started, old.attempt.number) == (new.attempt.started, new.attempt.number)
        return earlier.sheets == later.sheets and (is_same or _answers(old) == _answers(new))
    if _answers(old) == _answers(new):
        return True
    # Work on a second sheet is a resit, and a file that empties most answers needs the lecturer's eye.
    before, after = ({part for work in claim.work for part in work.answered} for claim in (earlier, later))
    is_an_edit = in_place and earlier.sheets == later.sheets and _labels(earlier) <= _labels(later)
    return is_an_edit and 2 * len(before - after) <= len(before)


def traits(claim: Claim, place: str) -> Iterator[Trait]:
    """What a submission keeps when its signature is corrected, and then when its code is."""
    submission = claim.submission
    if submission.is_blank:
        return
    sheets, answers = tuple(work.sheet for work in submission.work), _answers(submission)
    who = (*submission.account.values(), *submission.signed)
    yield submission.made_up, place, sheets, answers
    yield submission.made_up, who or place, answers
    if who:
        yield submission.made_up, who, place


def is_misattributed(earlier: Claim, place: str, new: Set[Trait]) -> bool:
    """A new submission has its traits, so that only its signature or its unknown code was put right."""
    own = list(traits(earlier, place))[: 1 if earlier.work else None]
    return any((made_up, *rest) in new for _, *rest in own for made_up in {False, earlier.submission.made_up})


def _labels(claim: Claim) -> set[str]:
    return {part for work in claim.work for part in work.answers}


def _answers(submission: Submission) -> bytes:
    return msgspec.json.encode([work.answers for work in submission.work])
