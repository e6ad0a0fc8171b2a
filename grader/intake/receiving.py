"""Account for every file: read it, ignore it as clutter, or note why it could not be read."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from ...exercises.errors import ExgenError
from ...exercises.key import HANDOUT_FILE, KEY_FILE
from ...exercises.progress import Progress, silent
from ..layout import OVERRIDES_FILE, RECORD_FILE, RESULT_FILES
from ..lms.downloads import with_logins
from ..review import Note
from ..submissions import MADE_UP, Received, Submission
from .contents import read_contents, refuse_by_name
from .files import MAX_ZIP_DEPTH, Budget, File, files_under, members

# What exgen writes in a set's folder and in a grades folder, by the file that marks each.
_OWN_FILES = {
    KEY_FILE: re.compile(
        rf"{KEY_FILE}|{HANDOUT_FILE}|{OVERRIDES_FILE}|"
        r"lms/.*|(students|solutions|print)/[^/]*\.(html|pdf|tex)|[^/]*\.toml"
    ),
    RECORD_FILE: re.compile(
        "|".join([RECORD_FILE, *RESULT_FILES, r"feedback/[^/]*\.html|gradebook/[^/]*\.csv"])
    ),
}
_SUFFIX = re.compile(r"\.\w*$")


@dataclass
class Intake:
    received: list[Received] = field(default_factory=list)
    clutter: int = 0
    own: Counter[str] = field(default_factory=Counter)
    """How many of exgen's own files were passed over, by folder."""


def receive(paths: Sequence[Path], progress: Progress = silent) -> Intake:
    intake = Intake()
    _receive_all(files_under(paths), intake, progress, None, 0)
    # Of two files with one time the last counts, so `answers (1).txt` must follow `answers.txt`.
    intake.received = sorted(with_logins(intake.received), key=lambda file: _SUFFIX.sub("", file.location))
    return intake


def _receive_all(
    files: list[File], intake: Intake, progress: Progress, budget: Budget | None, depth: int
) -> None:
    folders = _own_folders(files)
    for file in progress(files, "Reading"):
        within = [
            (source, marker, file.location[len(folder) + 1 :])
            for folder, source, marker in folders
            if file.location.startswith(f"{folder}/")
        ]
        own = next((source for source, marker, name in within if _OWN_FILES[marker].fullmatch(name)), None)
        if file.is_clutter:
            intake.clutter += 1
        elif own is not None:
            intake.own[own] += 1
        elif file.source.lower().endswith(".zip"):
            _receive_zip(file, intake, silent if len(files) > 1 else progress, budget or Budget(), depth + 1)
        else:
            received = _read(file)
            handout = next((source for source, _, name in within if name.startswith("students/")), None)
            if (
                handout is not None
                and not received.notes
                and all(one.is_blank for one in received.submissions)
            ):
                intake.own[handout] += 1
            else:
                intake.received.append(received)


def _own_folders(files: Iterable[File]) -> list[tuple[str, str, str]]:
    """The location, source and marking file of each folder that exgen wrote."""
    return [
        (folder, file.source.rpartition("/")[0] or ".", name)
        for file in files
        for folder, _, name in [file.location.rpartition("/")]
        if name in _OWN_FILES
    ]


def _receive_zip(file: File, intake: Intake, progress: Progress, budget: Budget, depth: int) -> None:
    with ExitStack() as stack:
        try:
            if depth > MAX_ZIP_DEPTH:
                raise ExgenError(f"zips are nested more than {MAX_ZIP_DEPTH} deep; unpack it first")
            inside = members(file, stack, budget)
        except ExgenError as error:
            intake.received.append(_unreadable(file, "", error))
        else:
            _receive_all(inside, intake, progress, budget, depth)


def _read(file: File) -> Received:
    # For a file that is never opened, this must do to know it again in a second download.
    digest = f"{file.size} {file.source.rpartition('/')[2]}"
    try:
        refuse_by_name(file.source)
        data = file.read()
        digest = hashlib.sha256(data).hexdigest()[:20]
        found = read_contents(data, file.source)
    except ExgenError as error:
        return _unreadable(file, digest, error)
    made_up = MADE_UP in data[-100:]
    submissions = (
        replace(one, time=one.time or file.time, made_up=made_up)
        for one in found
        if isinstance(one, Submission)
    )
    notes = tuple(one for one in found if isinstance(one, Note))
    return Received(file.location, digest, tuple(submissions), notes)


def _unreadable(file: File, digest: str, error: ExgenError) -> Received:
    return Received(file.location, digest, notes=(Note("unreadable_file", str(error), source=file.source),))
