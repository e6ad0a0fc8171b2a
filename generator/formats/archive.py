"""Zip files that come out the same on every run."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Member: TypeAlias = tuple[str, bytes | str | Iterable[str]]
"""A name and its content. Content that comes in pieces is streamed."""


def write_zip(path: Path, members: Iterable[Member], executable: Iterable[str] = ()) -> None:
    scripts = set(executable)
    with ZipFile(path, "w") as archive:
        for name, content in members:
            entry = ZipInfo(name)
            entry.compress_type, entry.create_system = ZIP_DEFLATED, 3  # Unix, so that the mode counts.
            entry.external_attr = (0o100755 if name in scripts else 0o100644) << 16
            with archive.open(entry, "w") as file:
                for piece in [content] if isinstance(content, bytes | str) else content:
                    file.write(piece.encode() if isinstance(piece, str) else piece)
