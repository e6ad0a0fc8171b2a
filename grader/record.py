"""What a grades folder remembers, so that a late file can be graded alone."""

import hashlib
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..exercises.errors import ExgenError
from ..exercises.key import Key, Tolerance
from ..exercises.roster import Student
from .attribution import Claim, attribute
from .layout import RECORD_FILE
from .lms.settings import LmsSettings
from .register import Register
from .results import Change, Script
from .review import Note
from .submissions import Received, Submission


class Record(Struct, frozen=True):
    set: str
    received: tuple[Received, ...] = ()
    replaced: tuple[str, ...] = ()
    """Fingerprints of the submissions that a later run replaced from elsewhere."""
    roster: tuple[Student, ...] = ()
    tolerances: dict[int, Tolerance] = {}
    solutions: bool = True
    points: dict[str, dict[str, Decimal]] | None = None
    """By student and part."""
    pages: tuple[str, ...] = ()
    """The feedback pages and gradebook files that exgen wrote, and so may remove."""
    lms: LmsSettings = LmsSettings()


@dataclass(frozen=True, slots=True)
class Merged:
    received: tuple[Received, ...]
    replaced: tuple[str, ...]
    kept: int
    """How many submissions come from earlier runs."""
    outdated: int
    """How many that were given again stay replaced."""
    gone: tuple[Note, ...] = ()
    """For work that is kept although the folder that held it, read again, no longer does."""


def load_record(out: Path, key: Key, *, fresh: bool) -> Record:
    path = out / RECORD_FILE
    if not path.exists():
        return Record(key.set)
    try:
        record = msgspec.json.decode(path.read_bytes(), type=Record)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        if fresh:
            return Record(key.set)
        raise ExgenError(f"{path}: damaged ({error}); grade all the submissions again with --fresh") from None
    if record.set != key.set:
        raise ExgenError(f"{out} holds the grades of set {record.set}; give set {key.set} another --out")
    return replace(record, received=(), replaced=()) if fresh else record


def without_trial(record: Record, received: Sequence[Received]) -> Record:
    """Forget a trial with `exgen simulate` once the real class is here, so that no absentee keeps its marks."""
    (real, _), (_, made_up) = _real_and_made_up(received), _real_and_made_up(record.received)
    if 4 * real < made_up or real < 2:
        return record
    return replace(record, received=tuple(file for file in record.received if not file.made_up))


def trial_notes(received: Sequence[Received]) -> list[Note]:
    real, made_up = _real_and_made_up(received)
    detail = f"{made_up} files that count were made up by `exgen simulate`; --fresh forgets earlier runs"
    return [Note("made_up", detail)] if real and made_up else []


def _real_and_made_up(received: Sequence[Received]) -> tuple[int, int]:
    made_up = sum(len(file.submissions) for file in received if file.made_up)
    return sum(len(file.submissions) for file in received) - made_up, made_up


def merge(record: Record, received: Sequence[Received], roots: Set[str], register: Register) -> Merged:
    """Add what was just read under `roots` to what earlier runs read.

    A student's new work replaces their earlier work, and everyone else's stays. So it is the student that
    counts rather than the path: the next `answers.txt` may well be someone else's.
    """
    if not record.received:
        return Merged(tuple(received), (), 0, 0)
    new = [(file, one) for file in received for one in file.submissions]
    old = [(file, one) for file in record.received for one in file.submissions]
    claims = attribute([one for _, one in new + old], register)
    new_claims = [(file, claim) for (file, _), claim in zip(new, claims, strict=False)]
    old_claims = [(file, claim) for (file, _), claim in zip(old, claims[len(new) :], strict=True)]

    def is_reread(file: Received) -> bool:
        path = PurePosixPath(file.location)
        return any(str(one) in roots for one in (path, *path.parents))

    # Grading the first folder again must not undo a correction that was graded on its own.
    corrected = {one for file, claim in old_claims if not is_reread(file) for one in _covers(claim)}
    replaced = set(record.replaced)
    outdated = [
        claim
        for file, claim in new_claims
        if _covers(claim) and _covers(claim) <= corrected and _fingerprint(file, claim.submission) in replaced
    ]
    dropped = {id(claim.submission) for claim in outdated}
    current = [(file, claim) for file, claim in new_claims if id(claim.submission) not in dropped]
    covered = {one for _, claim in current for one in _covers(claim)}
    answered = {one for _, claim in current if not claim.submission.is_blank for one in _covers(claim)}
    traits = {trait for file, claim in current for trait in _traits(file, claim).items()}
    kept = 0
    gone = []
    for file, claim in old_claims:
        covers = _covers(claim)
        is_covered = covers and covers <= (covered if claim.submission.is_blank else answered)
        if is_covered or _is_corrected(file, claim, traits, register):
            dropped.add(id(claim.submission))
            if not is_reread(file):
                replaced.add(_fingerprint(file, claim.submission))
        else:
            kept += 1
            if is_reread(file) and file.location not in roots:
                gone.append(
                    claim.note("file_gone", "no longer there, but it still counts; --fresh forgets it")
                )

    def remaining(file: Received) -> Received:
        return replace(file, submissions=tuple(one for one in file.submissions if id(one) not in dropped))

    digests = {file.digest for file in received if file.digest}
    earlier = (
        replace(remaining(file), notes=()) if is_reread(file) or file.digest in digests else remaining(file)
        for file in record.received
    )
    files = [file for file in (*earlier, *map(remaining, received)) if file.submissions or file.notes]
    return Merged(tuple(files), tuple(sorted(replaced)), kept, len(outdated), tuple(gone))


def points_of(scripts: Sequence[Script]) -> dict[str, dict[str, Decimal]]:
    return {script.student.id: {mark.part: mark.points for mark in script.marks} for script in scripts}


def changes(before: dict[str, dict[str, Decimal]], after: dict[str, dict[str, Decimal]]) -> Iterator[Change]:
    for student in after | before:
        old, new = before.get(student), after.get(student)
        if old != new:
            parts = tuple(part for part in new if old.get(part) != new[part]) if old and new else ()
            yield Change(student, _total(old), _total(new), parts)


def _total(points: dict[str, Decimal] | None) -> Decimal | None:
    return None if points is None else sum(points.values(), Decimal(0))


def _covers(claim: Claim) -> set[tuple[str, int]]:
    return {(claim.student.id, work.problem) for work in claim.work if claim.student}


def _traits(file: Received, claim: Claim) -> dict[str, object]:
    """What a submission keeps when it is downloaded again, or when its code or signature is corrected."""
    submission = claim.submission
    sheets = tuple(work.sheet for work in submission.work)
    answers = msgspec.json.encode([work.answers for work in submission.work])
    who = (*submission.account.values(), *submission.signed)
    traits: dict[str, object] = {"all": (sheets, answers, who)}
    if not submission.is_blank:
        traits["all but the signature"] = file.location, sheets, answers
        traits["all but the code"] = who or file.location, answers
        traits["signer and place"] = (who, file.location) if who else traits["all"]
    return traits


def _is_corrected(file: Received, claim: Claim, traits: set[tuple[str, object]], register: Register) -> bool:
    """Work that was properly credited is never taken for someone else's, however alike the two are."""
    if claim.student and claim.student.id in register.students and not claim.notes:
        return False
    own = _traits(file, claim)
    telling = ("all", "all but the signature") if claim.work else own
    return any((name, own.get(name)) in traits for name in telling)


def _fingerprint(file: Received, submission: Submission) -> str:
    content = msgspec.json.encode([file.location, submission.work, submission.signed, submission.account])
    return hashlib.sha256(content).hexdigest()[:20]
