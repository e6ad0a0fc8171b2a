"""The one error that users see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class ExgenError(Exception):
    """Something that the user can put right. The message is one line: file, field and cause."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the file or the field in front of an error's cause."""
    try:
        yield
    except ExgenError as error:
        raise ExgenError(f"{place}: {error}") from None


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about a misspelt word: the likely one, or else all of them."""
    known = list(known)
    close = get_close_matches(word.lower(), known, n=1)
    return f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(known)}"
