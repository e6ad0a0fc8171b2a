"""An assignment's download: Moodle and Canvas put each student's identity in the names of their files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..submissions import Received

_MOODLE = re.compile(r"/(?P<name>[^/_]+)_(?P<user>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"/(?P<name>[^\WA-Z]+?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*)_"
    r"(?:(?P<file>[1-9]\d*)_(?:[^/]+$|[^/]+\.(?i:zip)/)|text\.html$|link\.html$)"
)
_CANVAS_ZIP = re.compile(r"/submissions[^/]*\.zip$")


class _Login(NamedTuple):
    lms: str
    name: str
    account: dict[str, str]


def with_logins(received: Sequence[Received]) -> Iterator[Received]:
    """The outermost name counts, since a student chooses the names inside it."""
    canvas = dict(_canvas_names(received))
    for file in received:
        by_moodle, by_canvas = _MOODLE.search(file.location), canvas.get(file.location)
        if by_canvas and not (by_moodle and by_moodle.start() <= by_canvas.start()):
            yield _from(file, _Login("canvas", by_canvas["name"], {"canvas_id": by_canvas["user"]}))
        elif by_moodle:
            account = {"moodle_participant": f"Participant {by_moodle['user']}"}
            yield _from(file, _Login("moodle", by_moodle["name"], account))
        else:
            yield file


def _from(file: Received, login: _Login) -> Received:
    submissions = (
        replace(one, account=login.account, name=login.name, lms=login.lms)
        for one in file.submissions
        if not one.attempt
    )
    notes = (replace(note, student=login.name) for note in file.notes)
    return replace(file, submissions=tuple(submissions), notes=tuple(notes))


def _canvas_names(received: Sequence[Received]) -> Iterator[tuple[str, re.Match[str]]]:
    folders: defaultdict[str, list[tuple[Received, re.Match[str]]]] = defaultdict(list)
    for file in received:
        found = _CANVAS.search(file.location)
        if found and not any(one.attempt for one in file.submissions):
            folders[file.location[: found.start()]].append((file, found))
    for folder, files in folders.items():
        if _is_canvas_download(folder, files):
            yield from ((file.location, found) for file, found in files)


def _is_canvas_download(folder: str, files: Sequence[tuple[Received, re.Match[str]]]) -> bool:
    """`answers_2026_10_05.txt` has the same shape. In a download, ids tell students and uploads apart."""
    names = [found for _, found in files]
    users = {found["user"] for found in names}
    uploads = {found[0] for found in names if found["file"]}
    if len({(found["user"], found["name"]) for found in names}) > len(users):
        return False
    if len({found["file"] for found in names if found["file"]}) < len(uploads):
        return False
    if len({found["name"] for found in names}) > 1:
        return True
    # One student's files prove nothing by themselves.
    authors = {one.signed for file, _ in files for one in file.submissions if one.signed}
    is_marked = _CANVAS_ZIP.search(folder) or any(found["late"] == "_LATE" for found in names)
    return bool(is_marked) and len(authors) <= 1
