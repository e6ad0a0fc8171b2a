"""The causes of `Unreadable` that several readers raise or tell apart."""

from .limits import MAX_ENTRIES
from .reading import Unreadable


class PastLimit(Unreadable):
    """The answer is too large to work through, so no other reading of it is tried."""


class Hedge(Unreadable):
    def __init__(self, evidence: str = "this offers more than one") -> None:
        super().__init__(f"one answer is wanted, but {evidence}")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def counted(entries: int) -> str:
    return "1 entry" if entries == 1 else f"{entries} entries"


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise PastLimit(f"the answer has more than {MAX_ENTRIES} entries")
