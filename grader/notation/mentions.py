"""Find where a text names an option. While it is taken apart, each mention stands as one character."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from ...exercises.forms import Form
from . import echo
from .names import name_patterns
from .plain import plain
from .reading import Reading, Unreadable
from .refusals import check_count, quoted
from .words import CLASS_WORD, COUNTS, NUMBER_OF

_FIRST_MARK = 0xE000
MARK = "[\ue000-\uf8ff]"

_INFLECTIONS = {
    "reject": r"reje[ci]?t\w*|refus\w+|rechaz\w+|rifiut\w+|(?:zu)?rückweis\w+|ablehn\w+|拒绝|拒识|отказ\w*"
    r"|abstain\w*|abstention|no decision|(?:no|neither) class(?! ?\d)"
    r"|(?:do not|don't) classify(?! (?:it )?as)"
    r"|(?:pass|refer|hand|send|sent|defer)\w*(?: (?:it|x_?0?|on|over))* to an? (?:person|human)"
    r"|(?:α|alpha|a)_?(?:r|0)",
    "ellipse": r"el+i(?:p[st]|ss)\w*|椭圆|эллипс",
    "hyperbola": r"h?[iy]p[eé]rb[oe]l\w*|双曲线|гипербола",
    "parabola": r"par[aá]b[oe]l\w*|抛物线|парабола",
    "circle": r"circles?|circular|cercle|c[ií]rculo|kreis|圆|окружность",
    "line": r"line|linear|(?:hyper)?plane|droite|gerade|recta|直线|прямая",
    "pair of lines": r"(?:pair of|two|2) (?:(?:straight|parallel|intersecting|crossing) )*lines|line[- ]pair",
    "no boundary": r"no (?:decision )?boundary|none|empty(?: set)?",
}
_EAST_ASIAN_CLASS = re.compile(r"第? ?([\d一二三四五六]) ?[类類]别?")


def chosen(indices: Sequence[int], form: Form) -> Reading:
    check_count(len(indices))
    text = ", ".join(echo.option(index, form) for index in indices)
    return Reading(text, tuple(float(index) for index in indices))


@lru_cache(maxsize=256)
def _mentions(form: Form) -> re.Pattern[str]:
    """Group `name3` is option 3 by name, `both3` by number and name, and `count` a class by number."""
    prefix = rf"(?:{CLASS_WORD}(?: no\.?| number)?[-_ #]{{0,2}})"
    spellings = []
    for index, (option, pattern) in enumerate(zip(form.options, name_patterns(form.options), strict=True)):
        name = plain(option)
        if index >= form.classes:
            pattern = _INFLECTIONS.get(name, pattern)
        elif len(name) > 2:
            pattern += "s?"
        if name and name != f"ω{index + 1}":
            both = rf"ω{index + 1} \({re.escape(name)}\)"
            if index < form.classes and name[0].isalpha():
                both += rf"|{prefix}?{index + 1}(?: | ?[=:] ?){pattern}"
            spellings += [(len(name), f"(?P<name{index}>{pattern})"), (1000, f"(?P<both{index}>{both})")]
    names = "|".join(pattern for _, pattern in sorted(spellings, reverse=True)) or "(?!)"
    words = "|".join(word for count in COUNTS for word in count[:3])
    numerals = "|".join(count[3] for count in COUNTS)
    return re.compile(
        rf"(?<!\w)(?<!\d\.)(?:{names})(?!\w|\.\d)"
        rf"|(?<![^\W\d])(?P<prefix>{prefix}{{1,2}})"
        rf"(?P<count>\d+|(?<=[ _])(?:{words}|{numerals})\b)(?!\d|\.\d)"
        rf"|(?<![\w.])(?<!\A-)(?<![ =(]-)(?P<alone>\d+(?=(?:\.0+)?(?![\w%]|\.\d))|(?:{words}|ii|iii)\b)"
        r"(?:\.0+| one\b)?"
    )


def with_marks(text: str, form: Form) -> str:
    """The text with a mark for each option named, and numbers that name none left as they are."""

    def mark(match: re.Match[str]) -> str:
        count = match["count"] or match["alone"]
        if count is None:
            index = int((match.lastgroup or "")[4:])
            if match[0].isdecimal():
                _refuse_ambiguous(int(match[0]), form)
        else:
            index = (int(count) if count.isdecimal() else NUMBER_OF[count]) - 1
            if not 0 <= index < form.classes:
                return match[0]
            if not re.search("[ωw]|omega", match["prefix"] or ""):
                _refuse_ambiguous(index + 1, form)
        return chr(_FIRST_MARK + index)

    text = _EAST_ASIAN_CLASS.sub(_as_symbol, re.sub(MARK, "\ufffd", text))
    return _mentions(form).sub(mark, text)


def _as_symbol(match: re.Match[str]) -> str:
    return "ω" + match[1].translate(str.maketrans("一二三四五六", "123456"))


def _refuse_ambiguous(number: int, form: Form) -> None:
    if number in form.ambiguous_numbers:
        raise Unreadable(
            f"{number} is one class's number, and part of another's name; write the name in full"
        )


def indices(marked: str) -> list[int]:
    return [ord(mark) - _FIRST_MARK for mark in re.findall(MARK, marked)]


def not_an_option(text: str, form: Form) -> Unreadable:
    options = ", ".join(echo.option(index, form) for index in range(len(form.options)))
    return Unreadable(f"{quoted(text)} does not clearly name one of: {options}")


def respelled(text: str, form: Form) -> str:
    """Mends a slip in a long name, and one of the family's own options cut short, as in `Bhatt.`"""
    names = [plain(option) for option in form.options]
    stem = text.rstrip(".")
    begun = [name for name in names if name.startswith(stem)]
    if len(begun) == 1 and begun[0] in names[form.classes :] and (len(stem) > 2 or stem == "r"):
        return begun[0]
    known = set(" ".join(names).split())

    def mend(word: re.Match[str]) -> str:
        alike = [each for each in known if len(each) > 5 and _is_slip(_sound(word[0]), _sound(each))]
        return alike[0] if len(alike) == 1 and word[0] not in known else word[0]

    return re.sub(r"[a-z]{5,}", mend, text)


def _sound(word: str) -> str:
    """What stays of a word whether or not its letters are doubled, or its h is remembered."""
    return re.sub(r"(.)\1+", r"\1", word.translate(str.maketrans("vy", "fi", "h")))


def _is_slip(typed: str, name: str) -> bool:
    """A letter dropped or two swapped. A longer word, such as `unhealthy`, may mean something else."""
    is_near = typed[:1] == name[:1] and 0 <= len(name) - len(typed) <= 1
    return is_near and SequenceMatcher(None, typed, name).ratio() > 0.85
