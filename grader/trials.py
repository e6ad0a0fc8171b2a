"""Keep the answers that `exgen simulate` made up away from real marks. Submissions are by fingerprint."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from .attribution import Claim, attribute
from .register import Register
from .results import counted
from .review import Note
from .submissions import Submission

_Submissions = Mapping[str, Submission]


def admitted(new: _Submissions, old: _Submissions, register: Register) -> dict[str, Submission]:
    """Without a trial on top of a real class, or a made-up file for a student or sheet that has real work."""
    real = [one for one in old.values() if not one.made_up]
    trial = {mark: one for mark, one in new.items() if one.made_up}
    refused = set()
    if len(real) == len(old) and len(trial) > 1 and _is_a_class(len(real), len(trial)):
        refused = set(trial)
    elif real and trial:
        claims = attribute([*real, *trial.values()], register)
        taken = {name for claim in claims[: len(real)] for name in _names(claim)}
        refused = {
            mark for mark, claim in zip(trial, claims[len(real) :], strict=True) if _names(claim) & taken
        }
    return {mark: one for mark, one in new.items() if mark not in refused}


def ends_trial(read: _Submissions, new: _Submissions, old: _Submissions) -> bool:
    """The real class is here, and no absentee should keep made-up marks."""
    return bool(new) and not _made_up(read.values()) and _is_a_class(len(read), _made_up(old.values()))


def trial_notes(counting: Sequence[Submission], left_out: Sequence[Submission]) -> Iterator[Note]:
    made_up = _made_up(counting)
    if made_up == len(counting):
        return
    if made_up:
        files = counted(made_up, "file")
        yield Note(
            "made_up", f"marks come from {files} that `exgen simulate` made up; --fresh forgets earlier runs"
        )
    if refused := _made_up(left_out):
        files = counted(refused, "file")
        detail = (
            f"not graded: {files} that `exgen simulate` made up, as there are real marks; use another --out"
        )
        yield Note("made_up", detail)


def _is_a_class(real: int, made_up: int) -> bool:
    return real > 1 and 4 * real >= made_up


def _made_up(submissions: Iterable[Submission]) -> int:
    return sum(one.made_up for one in submissions)


def _names(claim: Claim) -> set[str]:
    return {claim.student.id, *claim.sheets} if claim.student and not claim.submission.is_blank else set()
