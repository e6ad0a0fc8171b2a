"""The submissions of every run so far.

A submission is known by what it says, and takes its place in time when it is first read. Reading it again
moves nothing, so grading unchanged files never changes a mark. Only new or removed work can take a
submission out of the ledger; which of those in it count is for `attempts` to say.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from .attribution import Claim, attribute
from .corrections import covers, is_corrected, is_misattributed, traits
from .register import Register
from .submissions import Received, Submission
from .trials import admitted, ends_trial


class Ledger(Struct, frozen=True):
    entries: dict[str, tuple[Submission, ...]] = {}
    """Each submission and its copies, by fingerprint, in the order that they were first read."""
    held: dict[str, tuple[str, ...]] = {}
    """The fingerprints in each file, when it was last read."""
    dropped: dict[str, str] = {}
    """What no stale copy may bring back. If it was withdrawn from a file, putting it back there does."""
    noted: tuple[Received, ...] = ()
    """The files that gave notes, without their submissions."""

    @property
    def submissions(self) -> list[Submission]:
        return [one for copies in self.entries.values() for one in copies]


@dataclass(frozen=True, slots=True)
class Merged:
    ledger: Ledger
    earlier: tuple[Submission, ...]
    """Those in the ledger that this run did not read."""
    overtaken: tuple[Submission, ...]
    """Those that this run read again, from students who have later work."""
    left_out: tuple[Submission, ...]
    """Those that this run read, but the ledger does not take."""


class _Run:
    """What was just read, and how it differs from what the same files held before."""

    def __init__(self, ledger: Ledger, received: Sequence[Received], roots: Set[str]) -> None:
        self.roots = roots
        self.copies: dict[str, list[Submission]] = {}
        self.held: dict[str, tuple[str, ...]] = {}
        self.new: set[str] = set()
        self.vacated: dict[str, str] = {}
        """Where each submission was that is there no longer."""
        self.places: defaultdict[str, set[str]] = defaultdict(set)
        known = {*ledger.entries, *ledger.dropped}
        for file in received:
            before = set(ledger.held.get(file.location, ()))
            self.held[file.location] = prints = tuple(map(_fingerprint, file.submissions))
            for mark, one in zip(prints, file.submissions, strict=True):
                self.copies[mark] = [*self.copies.pop(mark, ()), one]
                self.places[mark].add(file.location)
                # A file that has changed is news whatever it now says: an edit may have been undone.
                if mark not in before and (
                    before or mark not in known or ledger.dropped.get(mark) == file.location
                ):
                    self.new.add(mark)
        self.new |= {mark for mark in self.copies.keys() & ledger.entries if self._is_resent(mark, ledger)}
        for location, prints in ledger.held.items():
            if self.root_of(location):
                self.vacated |= {mark: location for mark in prints if mark not in self.copies}

    def _is_resent(self, mark: str, ledger: Ledger) -> bool:
        """A newer file beside the first says the same: the student has gone back to that version."""
        latest = max(self.copies[mark], key=lambda one: one.time)
        old, new = (
            {place.rpartition("/")[0] for place in self.places[mark] if (place in ledger.held) == is_old}
            for is_old in (True, False)
        )
        return bool(old & new) and not latest.is_row and latest.time > ledger.entries[mark][0].time

    def root_of(self, location: str) -> str:
        """The given path that leads to this file, if any does."""
        while location and location not in self.roots:
            location = location.rpartition("/")[0]
        return location


def merge(ledger: Ledger, received: Sequence[Received], roots: Set[str], register: Register) -> Merged:
    """Add what was just read under `roots` to what earlier runs read."""
    run = _Run(ledger, received, roots)
    old = {mark: copies[0] for mark, copies in ledger.entries.items()}
    read = {mark: copies[0] for mark, copies in run.copies.items()}
    new = admitted({mark: one for mark, one in read.items() if mark in run.new}, old, register)
    if ends_trial(read, new, old):
        old = {mark: one for mark, one in old.items() if not one.made_up}
    old = {mark: one for mark, one in old.items() if mark not in new}

    # A first run has nothing to compare, and need not wait to learn whose work is whose.
    both = old | new if ledger.entries else {}
    claims = dict(zip(both, attribute(list(both.values()), register), strict=True))
    outdated, withdrawn = _outdated(claims, new.keys() & claims.keys(), run)
    old = {mark: one for mark, one in old.items() if mark not in outdated and mark not in withdrawn}
    latest: defaultdict[str, int] = defaultdict(int)
    for mark, one in old.items():
        latest[_whose(claims[mark])] = max(latest[_whose(claims[mark])], one.round)
    behind = {mark for mark, claim in claims.items() if claim.submission.round < latest[_whose(claim)]}
    # New work follows a student's latest. It stands beside it, and so comes up for review, if that is read
    # along with it, or if it only corrects something older.
    apart = {_whose(claims[mark]) for mark in old.keys() - behind - read.keys()}
    apart -= {_whose(claims[mark]) for mark in outdated & behind}
    following = 1 + max(latest.values(), default=0)

    entries = {}
    for mark, first in (old | new).items():
        copies = run.copies.get(mark) or ledger.entries[mark]
        if mark in new:
            student = _whose(claims.get(mark))
            turn = following if student in apart else latest[student] or following
            stamp = {"time": max(one.time for one in copies), "round": turn}
        else:
            is_gone = mark not in read and (first.is_gone or _is_gone(mark, claims, run))
            stamp = {"time": first.time, "round": first.round, "is_gone": is_gone}
        entries[mark] = tuple(replace(one, **stamp) for one in copies)
    dropped = dict.fromkeys([*ledger.entries, *read], "") | ledger.dropped
    dropped |= {mark: run.vacated[mark] for mark in withdrawn}
    dropped = {mark: dropped[mark] for mark in sorted(dropped.keys() - entries.keys())}
    held = {place: prints for place, prints in ledger.held.items() if not run.root_of(place)} | run.held
    return Merged(
        Ledger(entries, dict(sorted(held.items())), dropped, _noted(ledger, received, run)),
        tuple(one for mark, copies in entries.items() if mark not in read for one in copies),
        tuple(entries[mark][-1] for mark in old if mark in read and mark in behind),
        tuple(one for mark, one in read.items() if mark not in entries),
    )


def _outdated(claims: dict[str, Claim], new: Set[str], run: _Run) -> tuple[set[str], set[str]]:
    """The earlier submissions that new ones correct, and those that the lecturer has withdrawn."""
    present: defaultdict[str, list[str]] = defaultdict(list)
    for mark, claim in claims.items():
        if claim.student and mark in run.copies:
            present[claim.student.id].append(mark)
    alike = {trait for mark in new for place in run.places[mark] for trait in traits(claims[mark], place)}
    counts = Counter(map(_whose, claims.values()))
    corrected, withdrawn = set(), set()
    for mark, claim in claims.items():
        if mark in run.copies:
            continue
        place = run.vacated.get(mark, "")
        theirs = present[claim.student.id] if claim.student else []
        beside = [
            claims[other] for other in theirs if run.root_of(place) in map(run.root_of, run.places[other])
        ]
        # The next `answers.txt` may be a friend's copy, which must not cost its author all their marks.
        is_safe = claim.is_credited and counts[_whose(claim)] == 1 and _is_inbox(claim.submission, place, run)
        if (not is_safe and is_misattributed(claim, place, alike)) or any(
            is_corrected(claim, claims[other], in_place=place in run.places[other])
            for other in theirs
            if other in new
        ):
            corrected.add(mark)
        elif _is_removed(claim.submission, place, run) and covers(beside, claim):
            withdrawn.add(mark)
    return corrected, withdrawn


def _is_removed(submission: Submission, place: str, run: _Run) -> bool:
    """To be written over is not to be removed: the next `answers.txt` may well be someone else's."""
    return bool(place) and (place not in run.held or submission.is_row)


def _is_inbox(submission: Submission, place: str, run: _Run) -> bool:
    """One file, graded alone, over which the next late one may be saved."""
    return place in run.roots and not submission.is_row


def _is_gone(mark: str, claims: dict[str, Claim], run: _Run) -> bool:
    """Its file or row has vanished, and not just given way to the next late file or its own next version."""
    place, claim = run.vacated.get(mark), claims[mark]
    if place is None:
        return False
    successors = [claims[other] for other in run.held.get(place, ()) if other in claims]
    if any(one.student == claim.student for one in successors):
        return False
    return not _is_inbox(claim.submission, place, run) or any(
        one.sheets == claim.sheets for one in successors
    )


def _whose(claim: Claim | None) -> str:
    return claim.student.id if claim and claim.student else ""


def _noted(ledger: Ledger, received: Sequence[Received], run: _Run) -> tuple[Received, ...]:
    digests = {file.digest for file in received if file.digest}
    earlier = (file for file in ledger.noted if not run.root_of(file.location) and file.digest not in digests)
    return (*earlier, *(replace(file, submissions=()) for file in received if file.notes))


def _fingerprint(submission: Submission) -> str:
    content = msgspec.json.encode(replace(submission, source="", time=0))
    return hashlib.sha256(content).hexdigest()[:20]
