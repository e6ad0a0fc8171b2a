"""Lines and progress bars."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_WORTH_A_BAR = 100


def say(line: str = "", *, error: bool = False) -> None:
    """Print one line. Control characters are spelt out, since a line may quote a student."""
    stream = sys.stderr if error else sys.stdout
    if not line.isprintable():
        line = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
    encoding = stream.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding), file=stream)


def progress_bar(items: Sequence[T], label: str, /) -> Iterable[T]:
    if len(items) < _WORTH_A_BAR or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, label, console=Console(stderr=True), transient=True)
