"""Every file under the given paths, through folders and zips. Nothing is unpacked to disk."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from ...exercises.errors import ExgenError
from ...exercises.tables import MAX_BYTES, ZIP_ERRORS, read_bytes, too_large, unpack

MAX_FILES = 200_000
MAX_UNPACKED = 500_000_000
"""What is read out of one zip, with the zips inside it."""
MAX_ZIP_DEPTH = 3

_CLUTTER = re.compile(
    r"(?:^|/)(?:(?:__MACOSX|\.git|\.svn|\.ipynb_checkpoints|\.[^/]*\.partial)/"
    r"|(?:\.DS_Store|Thumbs\.db|desktop\.ini|\.directory|\.localized|\.gitkeep|\.gitignore|Icon\r"
    r"|(?:\._|~\$|\.~lock\.)[^/]*|\.[^/]*\.sw[op]|[^/]*:Zone\.Identifier)$)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class File:
    source: str
    """Its path as the lecturer gave it. A zip counts as a folder."""
    location: str
    read: Callable[[], bytes]
    """Raises `ExgenError` with the cause."""
    time: float = 0
    size: int = 0

    @property
    def is_clutter(self) -> bool:
        return bool(_CLUTTER.search(self.source))


@dataclass
class Budget:
    bytes: int = MAX_UNPACKED
    files: int = MAX_FILES


def location_of(path: Path) -> str:
    return _printable(path.resolve())


def files_under(paths: Sequence[Path]) -> list[File]:
    """In the order of their names, and each once."""
    files: dict[str, File] = {}
    for path in paths:
        if not path.exists():
            raise ExgenError(f"{path}: no such file or folder")
        for file in _walk(path, location_of(path), is_given=True):
            files.setdefault(file.location, file)
            if len(files) > MAX_FILES:
                raise ExgenError(f"{path}: more files than the limit of {MAX_FILES:,}")
    return list(files.values())


def members(file: File, stack: ExitStack, budget: Budget) -> list[File]:
    """The files in a zip, which stays open as long as `stack`."""
    # A download full of scans may be gigabytes, so one on disk is not loaded whole.
    on_disk = Path(file.location)
    try:
        is_plain = on_disk.is_file() and not on_disk.is_symlink()
        archive = stack.enter_context(zipfile.ZipFile(on_disk if is_plain else io.BytesIO(file.read())))
    except ZIP_ERRORS as error:
        raise ExgenError(f"a damaged zip ({error})") from None
    inside = sorted((one for one in archive.infolist() if not one.filename.endswith("/")), key=_name)
    budget.files -= len(inside)
    if budget.files < 0:
        raise ExgenError(f"more files than the limit of {MAX_FILES:,}")
    if not inside:
        raise ExgenError("the zip is empty")
    return [
        File(
            f"{file.source}/{_name(member)}",
            f"{file.location}/{_name(member)}",
            partial(_read_member, archive, member, budget),
            _time(member),
            member.file_size,
        )
        for member in inside
    ]


def _walk(path: Path, location: str, *, is_given: bool = False) -> Iterator[File]:
    try:
        # A link that came with the submissions could bring any of the lecturer's files into a feedback page.
        if path.is_symlink() and not is_given:
            yield File(_printable(path), location, partial(_refuse, "a link; give its target as a path"))
        elif path.is_dir():
            for child in sorted(path.iterdir()):
                yield from _walk(child, f"{location}/{_printable(Path(child.name))}")
        else:
            status = path.stat()
            yield File(_printable(path), location, partial(read_bytes, path), status.st_mtime, status.st_size)
    except OSError as error:
        yield File(_printable(path), location, partial(_refuse, error.strerror))


def _printable(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def _refuse(cause: str | None) -> bytes:
    raise ExgenError(cause)


def _name(member: zipfile.ZipInfo) -> str:
    return member.filename.replace("\\", "/")


def _time(member: zipfile.ZipInfo) -> float:
    try:
        return datetime(*member.date_time).timestamp()
    except ValueError:
        return 0


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, budget: Budget) -> bytes:
    if member.file_size > MAX_BYTES:
        raise too_large(MAX_BYTES)
    if member.file_size > budget.bytes:
        raise ExgenError(f"once unpacked, its zip is {too_large(MAX_UNPACKED)}")
    budget.bytes -= member.file_size
    try:
        return unpack(archive, member)
    except ZIP_ERRORS as error:
        raise ExgenError(f"damaged inside its zip ({error})") from None
