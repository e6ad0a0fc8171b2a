"""Writes that happen whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def staging_beside(target: Path) -> Iterator[Path]:
    """A hidden folder next to `target`, to fill and then rename. What is left of it is removed."""
    target = target.absolute()
    folder = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def replace_file(path: Path, content: bytes) -> None:
    with staging_beside(path) as folder:
        (folder / path.name).write_bytes(content)
        (folder / path.name).replace(path)
