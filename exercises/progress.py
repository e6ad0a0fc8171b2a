"""How a long run reports its progress, without knowing about terminals."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]: ...


def silent(items: Sequence[T], label: str, /) -> Iterable[T]:
    return items
