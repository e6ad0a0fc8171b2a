"""Read any number of thresholds: a list, roots, intervals or inequalities."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from . import brackets, commas, echo, prose
from .algebra import entries
from .chains import COMPARISON, NAME, PLAIN_LIST, SIMPLE_NUMBER, agree, links, read_chain, statements
from .expressions import Expression, evaluate
from .labelled import without_enumerators
from .precedence import DECIMAL, MIXED_NUMBER
from .reading import Reading, Unreadable
from .refusals import Hedge, PastLimit, check_count, quoted
from .rejected import check_rejected_region
from .scalars import refuse_range, scalar, value_of
from .tokens import Spaces
from .words import BECAUSE, CHANGES_VALUE, CLASSES, DOUBT, LITTLE_WORDS, NEUTRAL_NOUNS, any_of

_NONE = re.compile(
    r"(?:(?:there|it has) (?:= )?)?(?:none|(?:the )?empty(?: set)?|does not exist|dne|[∅ø]|\{ ?\}|\[ ?\]|\(\)"
    r"|no(?: real| finite)? (?:threshold|root|solution|boundar(?:y|ie)|crossing)s?(?: exists?)?)"
)
_INFINITY = re.compile(r"[-+]? ?(?:∞|inf(?:inity|ty)?|oo)")
_FILLER = re.compile(
    rf"(?<![|/])(?>{CLASSES})(?! ?[|/)])"
    r"|(?:\A|(?<=only )|(?<== ))\d (?=(?:thr|bou|root)\w+(?:,| at| ?=))|"
    + any_of(
        r"(?:one|two|three|first|second|third)(?=\s(?:thr|bou|root)) threshold(?:s|\s\d(?=\s?=))? boundaries"
        r" roots? reject(?:s|ed|ion)?(?:\sx(?=\s[a-z]))? accept(?:s|ed)? interval region zone range"
        r" band single lower upper left right end(?:point)?s? bounds? limits?"
        r" (?:min|max)(?!\s?[(\[{]) cut-?offs? crossings?"
        r" if when where otherwise else elsewhere (?:x\s)?between from to changes? switch(?:es)? again"
        r" entre zwischen von de tra"
    )
    + r"|(?:\bx ?)?∈|\bx in\b|⇒|(?<=\d) ?\.\.+ ?(?=-?\d)|(?<=\d) / (?=[xt]_?\d? ?=)"
    + f"|{LITTLE_WORDS}|{NEUTRAL_NOUNS}"
)
_CONCLUDES = re.compile(
    r"(?:⇒|\b(?:so|hence|thus|therefore|gives|giving|yields)\b|i\.e\.)(?=[^<>]*=| ?-?[\d.]+\Z)"
)
_NO_THRESHOLD = re.compile(r"(?:p(?:r|_?[ec])?(?: ?\(.*\))?|risk|error)")
_SEPARATOR = re.compile(r"[,;\n∪&]|\band\b|\bu\b|(?<= )\|(?= )")
_OR = re.compile(r"\bor\b")
_UNKNOWN = re.compile(r"(?<![a-z])[xt](?![a-z])")
_PLAIN_LIST = re.compile(PLAIN_LIST)
_HEADING = re.compile(r"\A(?!no|p\b|risk|error)(?:[^\W\d]{2,}+[- ]?){1,6}:")
_DISTANCE = re.compile(r"\|x ?([-+] ?[\d.]+)?\|( ?[<>=] ?)([\d.]+)")
_UNCLEAR_GAP = re.compile(r"(?<=[\w)]) -[^ ]|(?<=\)) (?:sqrt|√)")


def read_thresholds(text: str, is_interval: bool) -> Reading:
    """`is_interval` says that the two ends of the rejected interval were asked."""
    text = prose.in_english(text)
    if is_interval:
        check_rejected_region(text)
    if (heading := _HEADING.match(text)) and not re.search(f"{CHANGES_VALUE}|{DOUBT}", heading[0]):
        text = text[heading.end() :].strip()
    text = prose.bare(without_enumerators(text))
    if _NONE.fullmatch(text) or _NONE.fullmatch(text.partition("=")[2].strip()) or _says_none_and_why(text):
        return thresholds_reading([])
    # The French write an open interval as ]a; b[.
    text = re.sub(r"(?:\A|(?<=[∪u∈] )|(?<=[∪∈]))\]", "[", re.sub(r"\[(?=\Z| ?[∪u])", "]", text))
    text = _DISTANCE.sub(_as_two_ends, _settle_commas(text).replace("+-", "±"))
    found = _thresholds(_FILLER.sub(";", _without_steps(_with_ends_apart(text) if is_interval else text)))
    if not found:
        raise Unreadable("no threshold is given; if there is none, write “none”")
    return thresholds_reading(found)


def _as_two_ends(distance: re.Match[str]) -> str:
    shift, sign, radius = distance.groups()
    return f"x{sign}-({shift})±{radius}" if shift else f"x{sign}±{radius}"


def _with_ends_apart(text: str) -> str:
    """An interval has two ends, so `1.2 - 3.4` is no subtraction. A tilde has become `=` by now."""
    match = re.fullmatch(rf"(?:[a-z ]+= ?)?(-?{DECIMAL})( ?= ?| - |-)(-?{DECIMAL})", text)
    if not match or float(match[1]) >= float(match[3]):
        return text
    if "-" in match[2] and float(match[1]) < -float(match[3]) < 0:
        raise Unreadable(f"the dash in {quoted(text)} may be a minus sign; put a semicolon between the ends")
    return f"{match[1]}; {match[3]}"


def _without_steps(text: str) -> str:
    """In `2x = 3, so x = 1.5` and `x = 3/2, so x = 1.5`, what leads to a threshold is not one more."""
    steps = [brackets.split(_SEPARATOR, step) for step in brackets.split(_CONCLUDES, text)]
    for before, after in pairwise(filter(None, steps)):
        if before and (_is_equation(before[-1]) or _is_restated(before[-1], after[0])):
            before.pop()
    return "; ".join(item for step in steps for item in step) if len(steps) > 1 else text


def _is_restated(first: str, second: str) -> bool:
    earlier, later = (_thresholds(_FILLER.sub(";", text)) for text in (first, second))
    return len(earlier) == 1 and any(agree(earlier[0], each) for each in later)


def _says_none_and_why(text: str) -> bool:
    first, *reasons = re.split(rf" ?(?:[,;(=]|{BECAUSE})", text, maxsplit=1)
    return bool(_NONE.fullmatch(first)) and all(map(prose.is_remark, reasons))


def thresholds_reading(found: Iterable[Expression]) -> Reading:
    ordered = sorted(found, key=value_of)
    check_count(len(ordered))
    shown = (echo.evaluated(each.tokens, echo.number(value_of(each))) for each in ordered)
    return Reading(", ".join(shown) or "none", tuple(map(value_of, ordered)))


def _settle_commas(text: str) -> str:
    """With no count to go by, a comma is a decimal mark only where the rest of the answer shows it."""
    text = re.sub(r"(?<=[a-z])_?1[,/]2(?= ?=)", "", text)
    runs = [run for run in commas.RUN.finditer(text) if not commas.is_between_fractions(run)]
    if not runs or all(map(_is_list, runs)):
        return text
    decimal = commas.as_decimals(text)
    if all(run[0].count(",") == 1 for run in runs) and not re.search(r"\d,\S", decimal):
        several = len(re.findall(r"(?<![\w.])\d[\d.]*", decimal)) > 1 and re.search(
            r"[;\n<>±=]|\S \S", decimal
        )
        if several or all(re.fullmatch(r"\d+,0\d+|0,\d\d+|\d\d?,\d{3,}", run[0]) for run in runs):
            return decimal
        if re.search("[<>]", text):
            return decimal
    raise Unreadable(
        f"the comma in {quoted(runs[0][0])} may mark decimals or separate thresholds;"
        " use a decimal point, or a space after the comma"
    )


def _is_list(run: re.Match[str]) -> bool:
    """Whole numbers that rise, as in 1,2,3, or the two ends of a short interval, as in (1,5)."""
    before, after = run.string[: run.start()], run.string[run.end() :]
    if re.search(r",0\d|,\d{3}", run[0]):
        return False
    numbers = [int(piece) for piece in run[0].split(",")]
    numbers[0] *= -1 if before.endswith("-") else 1
    enclosed = re.search(r"(?<![a-z√/^*])[(\[{]-?\Z", before) and after.startswith(brackets.CLOSERS)
    return numbers == sorted(set(numbers)) and (len(numbers) > 2 or bool(enclosed and numbers[1] < 10))


def _thresholds(text: str) -> list[Expression]:
    """A value listed twice is two thresholds that round alike, but intervals that meet share an end."""
    items = [item for part in brackets.split(_SEPARATOR, text) for item in statements(part)]
    listed: list[Expression] = []
    intervals: list[list[Expression]] = []
    for item in items:
        alternatives = brackets.split(_OR, item)
        if len(alternatives) > 1 and not _are_roots(alternatives, alone=len(items) == 1):
            raise Hedge(f"{quoted(item)} offers a choice")
        for alternative in alternatives:
            sides = brackets.split(COMPARISON, alternative)
            ends = [end for side in sides for end in _side(side, is_compared=len(sides) > 1)]
            if len(sides) == 3 and len(ends) == 2:
                _refuse_impossible(alternative, *map(value_of, ends))
            if re.search(r"[<>]|[(\[].*[,;]", alternative):
                intervals.append(ends)
            else:
                listed += ends
    for ends in intervals:
        known = [value_of(each) for each in listed]
        for end in ends:
            if value_of(end) in known:
                known.remove(value_of(end))
            else:
                listed.append(end)
        check_count(len(listed))
    return listed


def _refuse_impossible(chain: str, first: float, last: float) -> None:
    signs = {sign[0] for sign in brackets.outside(COMPARISON, chain)}
    if len(signs) > 1 or (first > last if signs == {"<"} else first < last):
        raise Unreadable(f"the signs in {quoted(chain)} do not describe an interval")


def _is_equation(text: str) -> bool:
    """Whether the unknown is still to be solved for, as in 2x = 3 or g1(x) = g2(x)."""
    *earlier, last = links(text) or [text]
    unsolved = (link for link in earlier if not re.fullmatch(rf"{NAME}\*?", link))
    return any(map(_UNKNOWN.search, unsolved)) or bool(earlier and re.match(r"g_?\d", last))


def _are_roots(alternatives: list[str], alone: bool) -> bool:
    """`x = a or x = b` lists roots and `x < a or x > b` a region, where `a or b` may be a hedge."""
    if all(COMPARISON.search(each) or each.startswith(brackets.OPENERS) for each in alternatives):
        return True
    return alone and bool(re.match(rf"{NAME} ?=", alternatives[0]))


def _side(text: str, is_compared: bool) -> Iterator[Expression]:
    chain = links(text)
    if not chain or _INFINITY.fullmatch(chain[-1]):
        return
    if is_compared and re.fullmatch(r"(?:[^\W\d]\w* ?= ?|= ?)?[xt]_?1?", text):
        return
    last = chain[-1]
    if len(chain) > 1 and _NO_THRESHOLD.fullmatch(chain[0]):
        raise Unreadable(f"{quoted(text)} is not a threshold")
    if _is_equation(text):
        raise Unreadable(f"{quoted(text)} is an equation; give its solutions")
    inner = brackets.unwrapped(re.sub(r"\A(?:array|c)(?=\()|(?<=[)\]])'\Z", "", last))
    if inner != last and _is_collection(inner):
        yield from _thresholds(inner)
    elif re.search("[±∓]", last):
        for signs in ("+-", "-+"):
            table = str.maketrans("±∓", signs)
            yield read_chain([link.translate(table) for link in chain], scalar)
    elif spaced := _spaced_list(last):
        yield from spaced
    elif "±" in text:
        yield scalar(last)
    elif is_compared or not re.fullmatch(r"[xt]\*?|x_?\d", text):
        prose.refuse_hedges(text)
        refuse_range(text)
        yield read_chain(chain, scalar)


def _is_collection(text: str) -> bool:
    inner = brackets.unwrapped(text)
    if inner != text:
        return _is_collection(inner)
    return bool(
        any(brackets.outside(_SEPARATOR, text)) or _PLAIN_LIST.fullmatch(text) or re.search("[<>=]", text)
    )


def _spaced_list(text: str) -> list[Expression]:
    """The thresholds of `1.2 3.4`, or nothing if the text is a single expression."""
    if " " not in text:
        return []
    if _PLAIN_LIST.fullmatch(text):
        if any(int(match[2]) < int(match[3]) for match in MIXED_NUMBER.finditer(text)):
            raise Unreadable(
                f"{quoted(text)} may be a mixed number or two thresholds; use a comma or decimals"
            )
        return [scalar(number) for number in re.findall(SIMPLE_NUMBER, text)]
    spaced = _attempt(text, Spaces.EVERYWHERE)
    if not spaced or isinstance(spaced.value, dict) or "?" in text:
        return []
    if not _attempt(text, Spaces.NOWHERE):
        return [Expression(entry, []) for entry in entries(spaced.value)]
    if any(brackets.outside(_UNCLEAR_GAP, text)):
        raise Unreadable(f"{quoted(text)} may be one threshold or two; put commas between thresholds")
    return []


def _attempt(text: str, spaces: Spaces) -> Expression | None:
    try:
        return evaluate(text, spaces=spaces)
    except PastLimit:
        raise
    except Unreadable:
        return None
