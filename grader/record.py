"""What a grades folder remembers, so that a late file can be graded alone."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..exercises.errors import ExgenError
from ..exercises.key import Key, Tolerance
from ..exercises.roster import Student
from .layout import RECORD_FILE
from .ledger import Ledger
from .lms.settings import LmsSettings
from .results import Change, Script


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    set: str
    ledger: Ledger = Ledger()
    roster: tuple[Student, ...] = ()
    tolerances: dict[int, Tolerance] = {}
    solutions: bool = True
    points: dict[str, dict[str, Decimal]] | None = None
    """By student and part."""
    pages: tuple[str, ...] = ()
    """The feedback pages and gradebook files that exgen wrote, and so may remove."""
    lms: LmsSettings = LmsSettings()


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
    return replace(record, ledger=Ledger()) if fresh else record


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
