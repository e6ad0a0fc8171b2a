"""Read one option, or a sequence of them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...exercises.forms import Form
from . import echo, prose
from .brackets import GROUP
from .chains import COMPARISON
from .plain import plain
from .precedence import DECIMAL
from .reading import Reading, Unreadable
from .refusals import Hedge, check_count, quoted
from .words import CLASS_WORD, DOUBT, THEREFORE, any_of, name_pattern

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
_ORDINALS = {words[1]: str(number) for number, words in enumerate(_COUNTS, 1)}
_INFLECTIONS = {
    "reject": r"reject\w*|refuse|abstain\w*|abstention|no decision|(?:α|alpha|a)_?(?:r|0)",
    "ellipse": r"el+i(?:p[st]|ss)\w*",
    "hyperbola": r"h?[iy]p[eé]rb[oe]l\w*",
    "parabola": r"par[aá]b[oe]l\w*",
    "circle": r"circles?|circular|cercle|c[ií]rculo|kreis",
    "line": r"lines?|linear",
}
_FILLER = re.compile(
    "|".join(
        (
            any_of("(?:high|larg|great|bigg)(?:est|er) max(?:imum|imal|imi[sz]es)? most more")
            + " (?:the )?"
            + any_of("posterior(?:.probability)? probab(?:le|ility) likely likelihood discriminant"),
            any_of("(?:low|small)(?:est|er) least min(?:imum|imal|imi[sz]es)?")
            + "[ -](?:the )?(?:conditional |expected )?"
            + any_of("risk cost loss error"),
            r"\A(?:the|this) (?!wrong|worst|other|opposite|loser)[a-z]+(?= (?:is|belongs|should))",
            any_of(
                "i we you it's it its this that the an? my our x_?0 x point sample observation pattern vector"
                " answer ans final result decision decide[sd]? chooses? chosen choice picks? selects? go"
                " predict(?:s|ed|ion)? assign(?:s|ed)? classif(?:y|ie[sdr]|ication) label(?:l?ed)? belongs?"
                " lies falls goes comes is are be would should will must take say think get to in into as for"
                " of from with has under by on at classe? klasse clase category action option region map ml"
                " bayes rule optimal best correct wins winner favou?r number nr conic type boundary curve"
                " shape straight clearly definitely and α ω w y ŷ ŵ c argmax argmin still again"
                " rather probably also too omega bound tight(?:er|est) better one"
            ),
            r"(?<!\w)(?:\d*\.\d+%?|\d+%)|'s\b|[-=:∈/*.!'#_^|\[\]{}() ]",
        )
    )
)
_NEGATED = re.compile(
    "(?:"
    + any_of(r"not no non never nor neither than over instead\sof except cannot [a-z]+n't")
    + rf"|[≠¬∉!])[ -]?(?:{any_of('a an the in to be of from belong choose decide class')} )*{_MARK}"
)
_FORMULA = rf"(?<!\w)(?:(?:p|pr|g|d|f|h)_?\d? ?|r ?|r_?\d|risk|posterior)(?:{GROUP}|\[[^\]]*\])"
_TERM = rf"(?:{_FORMULA}|\b[gprd]_?\d\b|\b[gpsz]\b|(?<![\w.])-?{DECIMAL}(?:/\d+|%)?)"
_WORKING = re.compile(
    rf"{_TERM}(?: ?[=<>] ?{_TERM})+|{_FORMULA}|\br_?\d is (?:the )?(?:smallest|lowest|least|minimum)(?=.*\d)"
    rf"|\b(?:risk|cost|loss|posterior|probability)(?: of| is| ?=)? ?{DECIMAL}%?"
)
_CONCLUDES = rf"{THEREFORE}|{any_of('decide choose')}|\. "
_REASON = re.compile(
    any_of(
        rf"because since as(?!\s(?:an?\s|class\s)?{_MARK}(?!\s(?:has|is))) due given (?:al)?though despite"
    )
    + rf".*?(?={_CONCLUDES}|[,;] ?(?:[^\W\d]+ ){{0,4}}{_MARK}\W*\Z|\Z)|"
    + any_of(rf"which whose using with(?!\s{_MARK})")
    + rf".*?(?={_CONCLUDES}|[,;]|\band {_MARK}|\Z)"
)
_CLAUSE_END = re.compile(rf"[,;\n()]|\.(?!\d)| - |{THEREFORE}")
_UNSURE = re.compile(rf"{DOUBT}|{any_of('or both tied? otherwise else')}")
_DENIAL = re.compile(
    any_of(
        "not no never wrong false incorrect [a-z]+n't"
        r" looser weaker worse (?:less|least)\s(?:likely|probable)"
    )
)
_STRAY_CLASS = re.compile(r"\W*(?:(?:ω|w|omega|class|c)[ _]?)?\d+[^\w%]*")
_END = rf"(?:-?{DECIMAL}|[-+]?(?:∞|inf))"
_CONDITION = re.compile(
    rf"(?:-?{DECIMAL} ?< ?)?\bx ?[<>] ?-?{DECIMAL}|[(\[](?=[^)\]]*[-.∞f]){_END}, ?{_END}[)\]]"
)
_INTERVAL_NAME = re.compile(
    r"(?:\b(first|second|third)(?: interval| region)?:?|\b(?:interval|region) (\d):) (?=(?:class |[ωw]_?)?\d)"
)
_PLACES = re.compile(r"\A\W*left\b(?! to)(.*)\bright\b")
_INSIDE = rf"({_MARK}) (?:in )?(?:between(?: the (?:two )?(?:thresholds|roots))?|inside|in the middle)"
_OUTSIDE = rf"({_MARK}) (?:outside(?: them)?|elsewhere|otherwise|on both sides)"
_NESTED = re.compile(rf"(?:{_INSIDE}(?:[,;]|,? and) {_OUTSIDE}|{_OUTSIDE}(?:[,;]|,? and) {_INSIDE})\.?")
_BETWEEN_LABELS = re.compile(
    any_of(
        r"left\sto\sright from then and followed\sby again finally class(?:es)? regions? labels? order answer"
        " map decisions? the are is for if when on in decide choose everywhere always only array c middle"
        " centre center"
    )
    + r"|[-,;:=|/⇒>.'&()\[\]{} \n]"
)


def chosen(indices: Sequence[int], form: Form) -> Reading:
    check_count(len(indices))
    text = ", ".join(echo.option(index, form) for index in indices)
    return Reading(text, tuple(float(index) for index in indices))


@lru_cache(maxsize=256)
def _mentions(form: Form) -> re.Pattern[str]:
    """Group `name3` is option 3 by its name, `echo3` as it is echoed, and `count` a class by its number."""
    spellings = []
    for index, option in enumerate(form.options):
        name = plain(option)
        pattern = name_pattern(name)
        if index >= form.classes:
            pattern = _INFLECTIONS.get(name, pattern)
        if name and name != f"ω{index + 1}":
            spellings.append((len(name), rf"(?P<name{index}>{pattern}{'s?' if len(name) > 2 else ''})"))
            spellings.append((1000, rf"(?P<echo{index}>ω{index + 1} \({re.escape(name)}\))"))
    names = "|".join(pattern for _, pattern in sorted(spellings, reverse=True)) or "(?!)"
    words = "|".join(word for count in _COUNTS for word in count[:3])
    numerals = "|".join(count[3] for count in _COUNTS)
    prefix = rf"(?:{CLASS_WORD}(?: no\.?| number)?[-_ #]{{0,2}})"
    return re.compile(
        rf"(?<!\w)(?<!\d\.)(?:{names})(?!\w|\.\d)"
        rf"|(?<![^\W\d])(?P<prefix>{prefix}{{1,2}})"
        rf"(?P<count>\d+|(?<=[ _])(?:{words}|{numerals})\b)(?!\d|\.\d)"
        rf"|(?<![\w.])(?<!\A-)(?<![ =(]-)(?P<alone>\d+(?=(?:\.0+)?(?![\w%]|\.\d))|(?:{words}|ii|iii)\b)"
        r"(?:\.0+| one\b)?"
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


def _sound(word: str) -> str:
    """What stays of a word whether or not its letters are doubled, or its h is remembered."""
    return re.sub(r"(.)\1+", r"\1", word.translate(str.maketrans("vy", "fi", "h")))


def _respelled(text: str, form: Form) -> str:
    """Mends a long name spelled by ear, and one of the family's own options cut short, as in `Bhatt.`"""
    names = [plain(option) for option in form.options]
    stem = text.rstrip(".")
    begun = [name for name in names if name.startswith(stem)]
    if len(begun) == 1 and begun[0] in names[form.classes :] and (len(stem) > 2 or stem == "r"):
        return begun[0]
    known = " ".join(names).split()

    def mend(word: re.Match[str]) -> str:
        alike = [name for name in names if len(name) > 5 and _sound(name) == _sound(word[0])]
        return alike[0] if len(alike) == 1 and word[0] not in known else word[0]

    return re.sub(r"[a-z]{5,}", mend, text)


def read_choice(text: str, form: Form) -> int:
    marked = _marked(text, form)
    if re.fullmatch(_MARK, marked):
        return _indices(marked)[0]
    marked = _marked(_WORKING.sub(";", _respelled(text, form).replace("^(2)", "^")), form)
    marked = re.sub(r"_(?=[a-z]{2})", " ", marked)
    if _UNSURE.search(marked):
        raise Hedge()
    marked = _REASON.sub(";", marked)
    denied = {index for negation in _NEGATED.findall(marked) for index in _indices(negation)}
    marked = _NEGATED.sub(";", marked)
    named: set[int] = set()
    for clause in _CLAUSE_END.split(marked):
        clause = clause.strip()
        if not re.sub(_MARK, "", _FILLER.sub("", clause)):
            named.update(_indices(clause))
        elif _indices(clause) and not _is_comparison(clause):
            raise Hedge() if len(set(_indices(marked))) > 1 else _not_an_option(text, form)
        elif _STRAY_CLASS.fullmatch(clause) or (_DENIAL.search(clause) and not denied):
            raise _not_an_option(text, form)
    if len(named) > 1:
        raise Hedge("this names several options")
    if not named and denied:
        raise Unreadable("it says what is not chosen; name the option that is")
    if not named or named & denied:
        raise _not_an_option(text, form)
    return named.pop()


def _is_comparison(clause: str) -> bool:
    """In x1 + x2 > 1, the 1 is a number and not a class."""
    return bool(COMPARISON.search(clause)) and not prose.has_word(clause)


def read_labels(text: str, form: Form) -> list[int]:
    places = enumerate(_INTERVAL_NAME.findall(text), 1)
    if not all((number or _ORDINALS[word]) == str(place) for place, (word, number) in places):
        raise Unreadable("name the class of every interval, from left to right")
    labels = _INTERVAL_NAME.sub(";", text)
    conditions = _CONDITION.findall(labels)
    if len(conditions) == 1 and conditions[0].count("<") == 2:
        labels, conditions = re.sub(rf"(?:(?:for|if|when) )?{_CONDITION.pattern}", "inside", labels), []
    labels = _CONDITION.sub(";", labels)
    if re.fullmatch(r"[1-9]{2,}", labels) and form.classes < 10 and labels not in form.options:
        labels = " ".join(labels)
    marked = _PLACES.sub(r"\1", re.sub(rf"({_MARK}) ?\(\1\)", r"\1", _marked(labels, form)))
    if _NESTED.fullmatch(marked):
        marked = _NESTED.sub(r"\2\3\1\4\2\3", marked)
    if _UNSURE.search(marked):
        raise Hedge()
    indices = _indices(marked)
    unknown = re.sub(_MARK, "", _BETWEEN_LABELS.sub("", marked))
    if not indices or unknown or re.search(rf"{_MARK} ?\({_MARK}\)", marked):
        raise _not_an_option(text, form)
    if conditions and not _run_left_to_right(conditions, len(indices)):
        raise Unreadable("name the class of every interval, from left to right")
    return indices


def _run_left_to_right(conditions: list[str], count: int) -> bool:
    ends = [float(end) for condition in conditions for end in re.findall(rf"-?{DECIMAL}", condition)]
    starts_at_left = re.match(r"x ?<|.-(?:∞|inf)", conditions[0])
    return len(conditions) == count and ends == sorted(ends) and bool(starts_at_left)
