"""Lines and progress bars."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_SECONDS_BEFORE_A_BAR = 0.5


def say(line: str = "", *, error: bool = False) -> None:
    """Print one line. Control characters are spelt out, since a line may quote a student."""
    stream = sys.stderr if error else sys.stdout
    if not line.isprintable():
        line = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
    encoding = stream.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding), file=stream)


def progress_bar(items: Sequence[T], label: str, /) -> Iterator[T]:
    start, is_terminal = time.monotonic(), sys.stderr.isatty()
    for done, item in enumerate(items):
        if is_terminal and time.monotonic() - start > _SECONDS_BEFORE_A_BAR:
            from rich.console import Console
            from rich.progress import track

            yield from track(
                items[done:], label, len(items), done, console=Console(stderr=True), transient=True
            )
            return
        yield item
