"""The causes of `Unreadable` that several readers raise or tell apart."""

from .reading import Unreadable


class PastLimit(Unreadable):
    """The answer is too large to work through, so no other reading of it is tried."""


class Hedge(Unreadable):
    def __init__(self, evidence: str = "this offers more than one") -> None:
        super().__init__(f"one answer is wanted, but {evidence}")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"
