"""Read one option, or a sequence of them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...exercises.forms import Form
from . import echo, prose
from .brackets import GROUP
from .plain import plain
from .precedence import DECIMAL
from .prose import any_of
from .reading import Reading, Unreadable
from .refusals import Hedge, quoted

# While a sentence is taken apart, each mention of an option stands as one private-use character.
_FIRST_MARK = 0xE000
_MARK = "[\ue000-\uf8ff]"

_COUNTS = [
    words.split()
    for words in (
        "one first 1st i",
        "two second 2nd ii",
        "three third 3rd iii",
        "four fourth 4th iv",
        "five fifth 5th v",
        "six sixth 6th vi",
    )
]
_INFLECTIONS = {
    "reject": r"reject\w*|abstain\w*|abstention|no decision|(?:α|alpha|a)_?(?:r|0)",
    "ellipse": r"el+ip[st]\w*",
    "hyperbola": r"hyperbol\w*",
    "parabola": r"parabol\w*",
    "circle": r"circles?|circular",
    "line": r"lines?|linear",
}
_FILLER = re.compile(
    rf"{any_of('(?:high|larg|great|bigg)(?:est|er) max(?:imum|imal|imi[sz]es)? most more')} (?:the )?"
    rf"{any_of('posterior(?:.probability)? probab(?:le|ility) likely likelihood discriminant')}"
    rf"|{any_of('(?:low|small)(?:est|er) least min(?:imum|imal|imi[sz]es)?')}[ -](?:the )?"
    rf"(?:conditional |expected )?{any_of('risk cost loss error')}|"
    + any_of(
        "i we you it its it's this that the a an my our x x_?0 point sample observation pattern vector patient"
        " answer ans final result decision decides? decided choose chooses chosen choice picks? selects?"
        " predicts? predicted prediction assigns? assigned classify classifie[sd] classification classifier"
        " labell?(?:ed)? belongs? belonging lies falls goes comes is are be would should will must take say"
        " think get to in into as for of from with has under by on at class classe klasse clase category action"
        " option region map ml bayes rule optimal best correct right wins winner favou?r number nr conic type"
        " boundary curve shape straight clearly definitely and α ω w y ŷ c argmax argmin still again"
    )
    + r"|[-=:∈*.!'#_^✓|\[\]{}() ]"
)
_NEGATED = re.compile(
    "(?:"
    + any_of(r"not no non never nor neither than over instead\sof except but\snot cannot \w+n't")
    + rf"|[≠¬∉!])[ -]?(?:{any_of('a an the in to be of from belong choose decide class')} )*{_MARK}"
)
_FORMULA = rf"(?<!\w)(?:p|pr|r|g|d|f|h|risk|posterior)_?\d? ?(?:{GROUP}|\[[^\]]*\])"
_CONCLUDES = rf"{prose.THEREFORE}|{any_of('decide choose')}"
_REASON = re.compile(
    any_of(
        rf"because since as(?!\s(?:an?\s|class\s)?{_MARK}(?!\s(?:has|is))) due given which whose with using"
    )
    + rf".*?(?={_CONCLUDES}|[,;] ?(?:[^\W\d]+ ){{0,4}}{_MARK}\W*\Z|\Z)"
)
_CLAUSE_END = re.compile(rf"[,;\n()]|\.(?!\d)| - |{prose.THEREFORE}")
_UNSURE = re.compile(rf"{prose.DOUBT}|{any_of('or both tie tied if otherwise else')}")
_CONDITION = re.compile(
    rf"(?:-?{DECIMAL} ?< ?)?\bx ?[<>] ?-?{DECIMAL}|[(\[](?:-?{DECIMAL}|-∞|-inf), ?(?:-?\d+\.\d+|\+?∞|\+?inf)[)\]]"
    rf"|[(\[](?:-?\d+\.\d+|-∞|-inf), ?-?\d+[)\]]"
)
_BETWEEN_LABELS = re.compile(
    any_of(
        r"(?:from\s)?left\sto\sright then and followed\sby again finally class(?:es)? regions? labels? order"
    )
    + f"|{any_of('the are is for if when on in decide choose everywhere always only array')}"
    + r"|[-,;:=|/⇒>.'&()\[\]{} \n]"
)


def chosen(indices: Sequence[int], form: Form) -> Reading:
    text = ", ".join(echo.option(index, form) for index in indices)
    return Reading(text, tuple(float(index) for index in indices))


@lru_cache(maxsize=256)
def _mentions(form: Form) -> re.Pattern[str]:
    """Group `name3` is option 3 by its name, `echo3` as it is echoed, and `count` a class by its number."""
    spellings = []
    for index, option in enumerate(form.options):
        name = plain(option)
        pattern = re.sub(r"\\[ -]|_", "[-_ ]?", re.escape(name))
        if index >= form.classes:
            pattern = _INFLECTIONS.get(name, pattern)
        if name and name != f"ω{index + 1}":
            spellings.append((len(name), rf"(?P<name{index}>{pattern}{'s?' if len(name) > 2 else ''})"))
            spellings.append((1000, rf"(?P<echo{index}>ω{index + 1} \({re.escape(name)}\))"))
    names = "|".join(pattern for _, pattern in sorted(spellings, reverse=True)) or "(?!)"
    words = "|".join(word for count in _COUNTS for word in count[:3])
    numerals = "|".join(count[3] for count in _COUNTS)
    prefix = rf"(?:{prose.CLASS_WORD}(?: no\.?| number)?[-_ #]{{0,2}})"
    return re.compile(
        rf"(?<!\w)(?<!\d\.)(?:{names})(?!\w|\.\d)"
        rf"|(?<![^\W\d])(?P<prefix>{prefix}{{1,2}})(?P<count>\d+|(?<=[ _])(?:{words}|{numerals})\b)(?!\d|\.\d)"
        rf"|(?<![\w.])(?P<alone>\d+(?=(?:\.0+)?(?![\w%]|\.\d))|(?:{words}|ii|iii)\b)(?:\.0+| one\b)?"
    )


def _marked(text: str, form: Form) -> str:
    """The text with a mark for each option named, and numbers that name none left as they are."""

    def mark(match: re.Match[str]) -> str:
        count = match["count"] or match["alone"]
        if count is None:
            index = int((match.lastgroup or "")[4:])
            _refuse_confusing_name(match[0], index, form)
        else:
            words = (index for index, words in enumerate(_COUNTS) if count in words)
            index = int(count) - 1 if count.isdecimal() else next(words)
            if not 0 <= index < form.classes:
                return match[0]
        return chr(_FIRST_MARK + index)

    return _mentions(form).sub(mark, re.sub(_MARK, "\ufffd", text))


def _refuse_confusing_name(name: str, index: int, form: Form) -> None:
    if name.isdecimal() and int(name) != index + 1 and 1 <= int(name) <= form.classes:
        raise Unreadable(
            f"{quoted(name)} is the name of ω{index + 1} and the number of ω{name}; write one of those"
        )


def _indices(marked: str) -> list[int]:
    return [ord(mark) - _FIRST_MARK for mark in re.findall(_MARK, marked)]


def _not_an_option(text: str, form: Form) -> Unreadable:
    options = ", ".join(echo.option(index, form) for index in range(len(form.options)))
    return Unreadable(f"{quoted(text)} does not clearly name one of: {options}")


def read_choice(text: str, form: Form) -> int:
    marked = _marked(text, form)
    if re.fullmatch(_MARK, marked):
        return _indices(marked)[0]
    if _UNSURE.search(marked) or re.search(rf"{_MARK} ?/ ?{_MARK}\W*\Z", marked[:12]):
        raise Hedge()
    marked = _REASON.sub(";", re.sub(_FORMULA, "f", marked))
    denied = {index for negation in _NEGATED.findall(marked) for index in _indices(negation)}
    named: set[int] = set()
    for clause in _CLAUSE_END.split(_NEGATED.sub(";", marked)):
        rest = re.sub(_MARK, "", _FILLER.sub("", clause))
        if not rest:
            named.update(_indices(clause))
        elif _indices(clause) and not _is_working(clause):
            raise Hedge() if len(set(_indices(marked))) > 1 else _not_an_option(text, form)
        elif re.search(any_of(r"not no never wrong false incorrect \w+n't"), clause) and not denied:
            raise _not_an_option(text, form)
    if len(named) > 1:
        raise Hedge("this names several options")
    if not named and denied:
        raise Unreadable("it says what is not chosen; name the option that is")
    if not named or named & denied:
        raise _not_an_option(text, form)
    return named.pop()


def _is_working(clause: str) -> bool:
    """A comparison or a value, in which a 1 or 2 is a number and not a class."""
    return bool(re.search(r"[<>]|\b(?:f|[gprd]_?\d) ?=", clause)) and not prose.has_word(clause)


def read_labels(text: str, form: Form) -> list[int]:
    if conditions := _CONDITION.findall(text):
        text = _CONDITION.sub(";", text)
    if re.fullmatch(r"[1-9]{2,}", text) and form.classes < 10 and text not in form.options:
        text = " ".join(text)
    text = re.sub(r"\A(?:c(?=\()|[a-z ]+[:=](?=[^:=]*\Z))", "", text) if not conditions else text
    marked = re.sub(rf"({_MARK}) ?\(\1\)", r"\1", _marked(text, form))
    marked = re.sub(
        rf"\A\W*left\b([^;,]*{_MARK}.*)\bright\b", r"\1", re.sub(r"\b(?:middle|cent(?:re|er))\b", "", marked)
    )
    if _UNSURE.search(marked.replace("if", "")):
        raise Hedge()
    indices = _indices(marked)
    if (
        not indices
        or re.sub(_MARK, "", _BETWEEN_LABELS.sub("", marked))
        or re.search(rf"{_MARK} ?\({_MARK}\)", marked)
    ):
        raise _not_an_option(text, form)
    if conditions and not _run_left_to_right(conditions, len(indices)):
        raise Unreadable("name the class of every interval, from left to right")
    return indices


def _run_left_to_right(conditions: list[str], count: int) -> bool:
    ends = [float(end) for condition in conditions for end in re.findall(rf"-?{DECIMAL}", condition)]
    starts_at_left = re.match(r"x ?<|.-(?:∞|inf)", conditions[0])
    return len(conditions) == count and ends == sorted(ends) and bool(starts_at_left)
