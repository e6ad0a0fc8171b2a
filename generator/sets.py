"""Make a set, add to it, and write it in more formats."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..exercises.assignment import MAX_PROBLEMS, ProblemSpec, check_assignment
from ..exercises.atomic import staging_beside
from ..exercises.catalogue import DEFAULT_FAMILIES, faults_in_own_families
from ..exercises.codes import MAX_SHEETS
from ..exercises.csvfile import write_texts
from ..exercises.errors import ExgenError, located
from ..exercises.key import HANDOUT_FILE, KEY_FILE, Key, encode_key, load_key
from ..exercises.progress import Progress, silent
from ..exercises.roster import Student, read_roster
from ..exercises.tomlfile import read_toml
from .formats import Job, formats_in, write_formats
from .issuing import issue
from .joiners import joining
from .plan import plan

DEFAULT_SHEETS = 20


@dataclass(frozen=True)
class MadeSet:
    path: Path
    key: Key
    new_codes: tuple[str, ...]
    notes: tuple[str, ...]
    """What the lecturer should know: rules that their pins break, what a format cannot carry."""
    next_steps: tuple[str, ...]


@dataclass(frozen=True)
class _Notes:
    """Passes each note on at once, so that the lecturer reads it before anything is written."""

    on_note: Callable[[str], None] | None
    told: list[str] = field(default_factory=list)

    def __call__(self, notes: Iterable[str]) -> None:
        for note in notes:
            self.told.append(note)
            if self.on_note:
                self.on_note(note)


def make(
    assignment: str | Path | Mapping[str, Any] | None = None,
    *,
    n: int | None = None,
    roster: str | Path | None = None,
    families: Sequence[str] = (),
    seed: int | str | None = None,
    formats: Sequence[str] = ("html",),
    out: str | Path | None = None,
    progress: Progress = silent,
    on_note: Callable[[str], None] | None = None,
) -> MadeSet:
    """Write a new set: a sheet for each of `n` students, or for each on the roster."""
    students = _students(n, roster, DEFAULT_SHEETS)
    if out is not None:
        _check_unused(Path(out))
    path = Path(assignment) if isinstance(assignment, str | Path) else None
    raw = read_toml(path) if path else assignment if isinstance(assignment, Mapping) else {}
    with located(str(path)) if path else nullcontext(), faults_in_own_families():
        spec = check_assignment(raw)
        if spec.problem and families:
            raise ExgenError("the assignment chooses its own problems, so leave out --family")
        problems = spec.problem or [ProblemSpec(name) for name in families or DEFAULT_FAMILIES]
        if len(problems) > MAX_PROBLEMS:
            raise ExgenError(f"a sheet holds at most {MAX_PROBLEMS} problems")
        secret = secrets.token_hex(16) if seed is None else str(seed)
        key, notes = plan(replace(spec, problem=problems), secret, path.parent if path else None)
        key, dealing_notes = issue(key, students, progress)
    tell = _Notes(on_note)
    tell([*notes, *dealing_notes])
    target = Path(out) if out is not None else _fresh_folder(key.set)
    with staging_beside(target) as folder:
        (folder / "overrides.csv").write_text("student,part,points,comment\n", encoding="utf-8")
        steps = write_formats(formats, Job(key, key.sheets, folder, target, progress), tell)
        _write_key(key, folder)
        _check_unused(target)
        _move(folder, target)
    codes = tuple(sheet.code for sheet in key.sheets)
    who = [_who_is_who(key)] if roster else []
    return MadeSet(target, key, codes, tuple(tell.told), (*steps, *who))


def add(
    set_dir: str | Path,
    *,
    n: int | None = None,
    roster: str | Path | None = None,
    students: Sequence[str] = (),
    resits: Sequence[str] = (),
    progress: Progress = silent,
    on_note: Callable[[str], None] | None = None,
) -> MadeSet:
    """Issue more sheets: `n` unnamed ones, or one each for newcomers (`roster`, `students`) or `resits`."""
    set_dir = Path(set_dir)
    before = load_key(set_dir)
    if sum(map(bool, (n is not None, roster, students or resits))) != 1:
        raise ExgenError("say whom to add with --n, or --roster, or --student and --resit")
    students_joining = joining(before, _students(n, roster, 0), students, resits)
    if not students_joining:
        return MadeSet(set_dir, before, (), (), ("Everyone on the roster already has a sheet.",))
    with faults_in_own_families():
        key, notes = issue(before, students_joining, progress)
    tell = _Notes(on_note)
    tell(notes)
    new = key.sheets[len(before.sheets) :]
    with staging_beside(set_dir / KEY_FILE) as folder:
        steps = write_formats(formats_in(set_dir), Job(key, new, folder, set_dir, progress), tell)
        _write_key(key, folder)
        if load_key(set_dir) != before:
            raise ExgenError(f"{set_dir}: another run changed the set meanwhile; run this again")
        _move(folder, set_dir)
    return MadeSet(set_dir, key, tuple(sheet.code for sheet in new), tuple(tell.told), steps)


def export(
    set_dir: str | Path,
    formats: Sequence[str],
    *,
    progress: Progress = silent,
    on_note: Callable[[str], None] | None = None,
) -> MadeSet:
    """Write an existing set in other formats. Its key is only read."""
    set_dir = Path(set_dir)
    key, tell = load_key(set_dir), _Notes(on_note)
    with staging_beside(set_dir / KEY_FILE) as folder:
        steps = write_formats(formats, Job(key, key.sheets, folder, set_dir, progress), tell)
        _move(folder, set_dir)
    return MadeSet(set_dir, key, (), tuple(tell.told), steps)


def _who_is_who(key: Key) -> str:
    """The example shows at a glance whether the roster's columns were understood."""
    first = key.sheets[0]
    name = f" ({first.name})" if first.name and first.name != first.student else ""
    return f"{HANDOUT_FILE} says whose sheet is which: {first.code} is for {first.student}{name}."


def _write_key(key: Key, folder: Path) -> None:
    if any(sheet.student for sheet in key.sheets):
        rows = ((s.student or "", s.name or "", s.identifiers.get("email", ""), s.code) for s in key.sheets)
        write_texts(folder / HANDOUT_FILE, [("student", "name", "email", "sheet"), *rows])
    (folder / KEY_FILE).write_bytes(encode_key(key))


def _students(n: int | None, roster: str | Path | None, default: int) -> Sequence[Student | None]:
    if roster is not None and n is not None:
        raise ExgenError("give --n or --roster, not both")
    if roster is not None:
        return read_roster(Path(roster))
    if n is not None and not 1 <= n <= MAX_SHEETS:
        raise ExgenError(f"--n must be from 1 to {MAX_SHEETS:,}, not {n}")
    return [None] * (n or default)


def _check_unused(folder: Path) -> None:
    if (folder / KEY_FILE).exists():
        raise ExgenError(f"{folder}: it holds an issued set; choose another folder, or use `exgen add`")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ExgenError(f"{folder}: it is not an empty folder; choose a new one")


def _fresh_folder(set_name: str) -> Path:
    names = (set_name if copy == 1 else f"{set_name}-{copy}" for copy in count(1))
    return next(folder for name in names if not (folder := Path("sets", name)).exists())


def _move(staged: Path, target: Path) -> None:
    """A new folder appears in one step. Into one that exists the key goes first: no sheet is without it."""
    if not target.exists():
        staged.rename(target)
        return
    for entry in sorted(staged.iterdir(), key=lambda entry: entry.name != KEY_FILE):
        if entry.is_dir():
            _move(entry, target / entry.name)
        else:
            entry.replace(target / entry.name)
