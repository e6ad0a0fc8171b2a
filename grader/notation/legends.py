"""A legend beside a function, such as `where x1 = length` or `with u = x1, v = x2`."""

import re

from ...exercises.forms import Form
from .reading import Unreadable
from .words import CHANGES_VALUE, COUNTS, any_of

_MAY_HAVE_ONE = re.compile(r"[,;(\n] ?[a-z(]|where|with|let")
_VARIABLE = r"x_?\d"
_LETTER = r"[a-df-z]"
_MEANS = r"(?: ?[=:] ?| (?:is|denotes|means|for|stands for|being|be) )"
_WORDS = r"[a-z]{3,}+(?: (?!and\b)[a-z]{2,}+){0,3}"
_ENTRY = re.compile(
    r"(?:(?:,? |\A| \()(?:where|with|let|here|and) |[,;.\n] ?| \()"
    rf"(?P<name>{_VARIABLE}|{_LETTER}){_MEANS}(?P<meaning>{_VARIABLE}|{_LETTER}|{_WORDS})"
    r"(?:\)|(?=[,;.:\n]| and\b|\Z))"
)
_PAIRED = re.compile(r"\(([a-z]), ?([a-z])\) ?= ?\((x_?\d), ?(x_?\d)\)")
_TRANSFORMS = re.compile(f"{CHANGES_VALUE}|{any_of('ln log sqrt square positive large small')}")


def without_legend(text: str, form: Form) -> str:
    """Feature names are x1, x2... by now. A letter that the legend defines becomes its variable."""
    if not _MAY_HAVE_ONE.search(text):
        return text
    letters: dict[str, str] = {}

    def taken(entry: re.Match[str]) -> str:
        name, meaning = (part.replace("_", "") for part in entry.group("name", "meaning"))
        letter, variable = sorted((name, meaning), key=len)
        if len(letter) == 1 and re.fullmatch(_VARIABLE, variable) and letter not in "gw":
            if letters.setdefault(letter, variable) != variable or len(set(letters.values())) < len(letters):
                raise Unreadable("the legend gives one variable two meanings")
            return ""
        return "" if name == meaning or _describes(meaning, name, form) else entry[0]

    rest = _ENTRY.sub(taken, _PAIRED.sub(r"\1 = \3, \2 = \4", text))
    if not letters:
        return rest.lstrip(",;.:\n ")
    run = re.compile(rf"(?<![a-zω])[{''.join(letters)}]+(?![a-z_\d])")
    if not run.search(rest):
        return text
    return run.sub(lambda used: "".join(map(letters.__getitem__, used[0])), rest).lstrip(",;.:\n ")


def _describes(words: str, variable: str, form: Form) -> bool:
    """Whether the words only say what the variable is, and leave it in its place."""
    if not re.fullmatch(_VARIABLE, variable) or not re.fullmatch(_WORDS, words) or _TRANSFORMS.search(words):
        return False
    ordinals = {str(number) for number, count in enumerate(COUNTS, 1) if count[1] in words.split()}
    return ordinals == {variable[1]} or not (ordinals or form.features)
