"""Read a decision function, arranged to be positive where class 1 is chosen."""

import re
from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import NamedTuple

from ...exercises.forms import Form, Monomial
from . import brackets, commas, echo, prose
from .algebra import Polynomial, Value, divide, is_constant, multiply, negate, shape, subtract
from .chains import COMPARISON, PLAIN_LIST, links, values_agree
from .clauses import ARGUMENTS, Clause, clauses
from .expressions import check_finite, evaluate
from .reading import Coefficient, Reading, Unreadable
from .refusals import Hedge, PastLimit, quoted
from .tokens import Spaces
from .variables import symbols_for, with_standard_variables
from .words import NEUTRAL_NOUNS

_DISCRIMINANT = rf"(?:[gdhfy]|δ|delta)_?(?:ω|w)?_?(\d){ARGUMENTS}"
_ONE_CLASS = re.compile(_DISCRIMINANT)
_DIFFERENCE = re.compile(
    rf"\(?{_DISCRIMINANT} ?- ?{_DISCRIMINANT}\)?{ARGUMENTS}|[gdhf]_?(\d)[,-]?(\d){ARGUMENTS}"
    r"|(?:ln|log) ?[(\[]*p\D*(\d)\D*(?:/|- ?(?:ln|log)) ?\(?p\D*(\d)\D*"
)
_GENERIC = re.compile(
    rf"(?:(?:δ|delta) ?g?|[a-df-hj-wyzλ]|llr){ARGUMENTS}"
    rf"|(?:(?:{NEUTRAL_NOUNS}|difference|logit|log[- ]?(?:odds|likelihood|posterior)|ratio|score) ?)+"
    rf"(?:[gdhf]{ARGUMENTS})?"
)
_BOUNDARY = re.compile(r"(?:(?:decision|separating|boundary|surface|\w*plane|line|equation|threshold|of) ?)+")
_VALUE_AT_THE_POINT = re.compile(r"[,;.\n] ?(?:(?:so|and) )?g\(x_?0\) ?= ?-?[\d.,]+\Z")
_PARAMETER = re.compile(r"(w_?\d?|b|bias|weights?|x0|[μm]u?_?\d|[acs]) ?=(.*)", flags=re.DOTALL)
_SPACED_VECTOR = re.compile(rf"[(\[] ?{PLAIN_LIST} ?[;)\]]")
_TEMPLATES = {
    ("w", "w0"): "w*x + w0",
    ("b", "w"): "w*x + b",
    ("w", "x0"): "w*(x - x0)",
    ("w", "w0", "ww"): "x*ww*x + w*x + w0",
    ("a", "b", "c"): "a*x^2 + b*x + c",
    ("w0", "w1"): "w1*x + w0",
    ("w0", "w1", "w2"): "[w1, w2]*x + w0",
    ("w0", "w1", "w2", "w3"): "[w1, w2, w3]*x + w0",
}


class _Force(IntEnum):
    """How firmly a statement says which side is class 1's."""

    BOUNDARY = 0
    CONVENTION = 1
    """A function named g, or not named: positive for class 1, unless a rule says otherwise."""
    STATED = 2


class _Claim(NamedTuple):
    function: Value
    force: _Force


class _Side(NamedTuple):
    """A chain of names and formulas, with equal neighbours merged."""

    names: list[str]
    formulas: list[Value]


def read_function(text: str, form: Form) -> Reading:
    text = with_standard_variables(_VALUE_AT_THE_POINT.sub("", text), form)
    text = (
        commas.as_decimals(text)
        if commas.must_be_decimal(text)
        else commas.as_decimals_outside_brackets(text)
    )
    parts = clauses(text, form)
    claim = _reconciled(_Answer(parts, form).claims(), in_words=any(part.owner for part in parts))
    assert isinstance(claim.function, dict)
    check_finite(claim.function, blanks="?" in text)
    terms = {term: Coefficient(*ranged) for term, ranged in claim.function.items() if ranged[0] != 0}
    return function_reading(terms, sided=claim.force != _Force.BOUNDARY)


def function_reading(terms: dict[Monomial, Coefficient], sided: bool = True) -> Reading:
    return Reading(echo.polynomial(terms) + ("" if sided else " = 0"), terms=terms, sided=sided)


class _Answer:
    """Works through the clauses, remembering what the earlier ones have named."""

    def __init__(self, parts: list[Clause], form: Form) -> None:
        self.size = form.size
        self.symbols: Mapping[str, Value] = symbols_for(form.size)
        self.parameters: dict[str, Value] = {}
        self.discriminants: dict[int, Value] = {}
        self.latest: Value | None = None
        """The function that a later `g > 0` or `positive for class 1` speaks of."""
        self.latest_pair: list[int] = []
        self.parts = [part for part in parts if len(parts) == 1 or not self._binds(part.text)]
        if self.parameters:
            self.symbols = {**self.symbols, **self.parameters}

    def claims(self) -> list[_Claim]:
        # Rules come last, since they may use names that are defined after them.
        ordered = sorted(self.parts, key=lambda part: "<" in part.text or ">" in part.text)
        claims = [claim for part in ordered for claim in self._clause(part)]
        if len(self.discriminants) == 2:
            first, second = sorted(self.discriminants)
            claims.insert(0, _Claim(self._difference(first, second), _Force.STATED))
        elif self.discriminants:
            raise Unreadable("give g1 - g2, or both g1 and g2")
        if not claims and (template := _TEMPLATES.get(tuple(sorted(self.parameters)))):
            claims = [_Claim(self._formula(template), _Force.CONVENTION)]
        if not claims:
            raise Unreadable("no complete function of x is given")
        return claims

    def _binds(self, text: str) -> bool:
        """Remembers `w = [4, 4]` or `w0 = 5.3`."""
        if not (match := _PARAMETER.fullmatch(text)) or not links(match[2]):
            return False
        name = {"bias": "b", "weight": "w", "weights": "w"}.get(match[1], match[1].replace("_", ""))
        size = self.size
        is_array = size > 1 and re.fullmatch(r"w|x0|[μm]u?\d", name)
        value = _evaluated(links(match[2])[-1], self.symbols, ((size,), (size, size)) if is_array else ((),))
        # Letter case is gone, so the matrix W is told from the vector w by its shape.
        name = "ww" if name == "w" and len(shape(value)) == 2 else name
        if name in self.parameters:
            raise Hedge(f"{name} is given twice")
        self.parameters[name] = value
        return True

    def _formula(self, text: str) -> Value:
        return _evaluated(re.sub(r"(?<=[wμmu])_(?=\d)", "", text) if self.parameters else text, self.symbols)

    def _side(self, text: str) -> _Side:
        side = _Side([], [])
        chain = links(text)
        for place, link in enumerate(chain):
            if _is_name(link) and link not in self.symbols:
                side.names.append(link)
                continue
            try:
                value = self._formula(link)
            except PastLimit:
                raise
            except Unreadable:
                if not (_is_in_symbols(link) and "x" in "".join(chain[place + 1 :])):
                    raise
                side.names.append("g")
                continue
            if side.formulas and _is_restatement(side.formulas[-1], value, named=bool(side.names)):
                side.formulas.pop()
            side.formulas.append(value)
        return side

    def _clause(self, clause: Clause) -> list[_Claim]:
        comparisons = list(brackets.outside(COMPARISON, clause.text))
        if len(comparisons) > 1:
            raise Unreadable("a chain of inequalities is not one decision function; give g1 - g2")
        if comparisons:
            return self._rule(clause, comparisons[0])
        names, formulas = self._side(clause.text.replace("≷", "="))
        if len(formulas) > 2:
            raise Hedge("the parts of this chain are not equal")
        if not formulas or (names and len(self.parts) > 1 and _is_zero(formulas[0]) and not _class_of(names)):
            return []
        if len(formulas) == 1:
            return self._definition(names, formulas[0])
        left, right = formulas
        if "≷" in clause.text:
            return self._definition(names, subtract(left, right))
        is_function = names and not _BOUNDARY.fullmatch(names[0])
        if is_function and not is_constant(left) and not is_constant(right):
            raise Hedge("the parts of this chain are not equal")
        self.latest = subtract(right, left) if _is_zero(left) else subtract(left, right)
        return [_Claim(self.latest, _Force.BOUNDARY)]

    def _definition(self, names: list[str], function: Value) -> list[_Claim]:
        if len(names) > 1 and all(map(_ONE_CLASS.fullmatch, names)):
            raise Unreadable("give g1 - g2, or both g1 and g2")
        if index := _class_of(names):
            if index in self.discriminants:
                raise Hedge(f"g{index} is given twice")
            self.discriminants[index] = function
            return []
        self.latest, self.latest_pair = function, _pair_of(names)
        if self.latest_pair:
            return [_Claim(negate(function) if _is_reversed(self.latest_pair) else function, _Force.STATED)]
        return [_Claim(function, _Force.CONVENTION)]

    def _rule(self, clause: Clause, comparison: re.Match[str]) -> list[_Claim]:
        left, right = (
            self._side(clause.text[: comparison.start()]),
            self._side(clause.text[comparison.end() :]),
        )
        if len(left.formulas) > 1 or len(right.formulas) > 1:
            raise Hedge("the parts of this chain are not equal")
        claims = [
            claim for side in (left, right) if side.names and side.formulas
            for claim in self._definition(side.names, side.formulas[0]) if claim.force == _Force.STATED
        ]  # fmt: skip
        if not (right.names or right.formulas):
            raise Unreadable(f"something is missing after {quoted(comparison[0])}")
        excess = subtract(self._meaning(left), self._meaning(right))
        if is_constant(excess) and len(self.parts) > 1:
            raise Unreadable(f"{quoted(clause.text)} does not depend on x")
        if right.formulas and _is_zero(right.formulas[0]) and not _pair_of(left.names):
            self.latest = excess
        positive = (comparison[0] == ">") == (clause.owner != 2)
        return [*claims, _Claim(excess if positive else negate(excess), _Force.STATED)]

    def _meaning(self, side: _Side) -> Value:
        if side.formulas:
            return side.formulas[0]
        if (index := _class_of(side.names)) in self.discriminants:
            return self.discriminants[index]
        if len(self.discriminants) == 2:
            return self._difference(*(_pair_of(side.names) or sorted(self.discriminants)))
        if self.latest is None and (template := _TEMPLATES.get(tuple(sorted(self.parameters)))):
            return self._formula(template)
        if self.latest is None or index:
            raise Unreadable("no complete function of x is given")
        pair = _pair_of(side.names)
        is_opposite = pair and _is_reversed(pair) != _is_reversed(self.latest_pair)
        return negate(self.latest) if is_opposite else self.latest

    def _difference(self, first: int, second: int) -> Value:
        if not {first, second} <= self.discriminants.keys():
            raise Unreadable("give g1 - g2, or both g1 and g2")
        return subtract(self.discriminants[first], self.discriminants[second])


def _evaluated(text: str, symbols: Mapping[str, Value], shapes: Collection[tuple[int, ...]] = ((),)) -> Value:
    """Commas and spaces inside brackets are taken in the way that gives one of these shapes."""
    spacings = [Spaces.NOWHERE, Spaces.IN_BRACKETS]
    if _SPACED_VECTOR.search(text):
        spacings.reverse()
    refusal = None
    for spaces in spacings:
        fits = []
        for spelling in dict.fromkeys((text, commas.as_decimals(text))):
            try:
                value = evaluate(spelling, symbols, spaces).value
                if shape(value) not in shapes:
                    raise Unreadable(f"{quoted(text)} is a vector or matrix of the wrong size for a function")
                fits.append(value)
            except PastLimit:
                raise
            except Unreadable as error:
                refusal = refusal or error
        if len(fits) > 1:
            raise Unreadable(f"the commas in {quoted(text)} may mark decimals or separate entries")
        if fits:
            return fits[0]
    assert refusal
    raise refusal


def _is_name(text: str) -> bool:
    return text[0] not in "-0123456789" and any(
        pattern.fullmatch(text) for pattern in (_GENERIC, _ONE_CLASS, _DIFFERENCE, _BOUNDARY)
    )


def _is_in_symbols(text: str) -> bool:
    """Working such as w'x + w0 or -½(x - μ1)'Σ^-1(x - μ1), which cannot be checked."""
    if re.match(r"- ?\(?w|p ?\(\D*2[^)]*\) ?-", text):
        return False  # These are the function with its sign changed.
    return bool(re.search(r"[wμσ]|mu|sigma|p_?[(\d]", text)) and not prose.has_word(
        re.sub("sigma|omega", "", text)
    )


def _class_of(names: list[str]) -> int:
    match = _ONE_CLASS.fullmatch(names[0]) if names else None
    return int(match[1]) if match else 0


def _pair_of(names: list[str]) -> list[int]:
    """The two classes of a name like g2 - g1, in that order."""
    match = next(filter(None, map(_DIFFERENCE.fullmatch, names)), None)
    return [int(index) for index in match.groups() if index] if match else []


def _is_reversed(pair: list[int]) -> bool:
    return pair != sorted(pair)


def _is_zero(value: Value) -> bool:
    return isinstance(value, dict) and not any(ranged[0] for ranged in value.values())


def _is_restatement(earlier: Value, later: Value, named: bool) -> bool:
    """After a name, `=` may also rescale. Without one, 2x = x is an equation."""
    return values_agree(earlier, later) or (
        named and not is_constant(later) and _orientation(earlier, later) > 0
    )


def _orientation(first: Value, second: Value) -> int:
    """1 or -1 if the two are multiples of one another with that sign, and otherwise 0."""
    if isinstance(first, list) or isinstance(second, list) or _is_zero(second):
        return 0
    largest = max(second, key=lambda term: (bool(term and second[term][0]), abs(second[term][0])))
    if largest not in first or first[largest][0] == 0:
        return 0
    scale: Polynomial = {(): first[largest]}
    if not values_agree(first, multiply(divide(scale, {(): second[largest]}), second)):
        return 0
    return 1 if (first[largest][0] > 0) == (second[largest][0] > 0) else -1


def _reconciled(claims: list[_Claim], in_words: bool) -> _Claim:
    """The last of the firmest claims, provided that all describe one boundary and do not contradict it."""
    best = max(reversed(claims), key=lambda claim: claim.force)
    for claim in claims:
        if claim is not best:
            orientation = _orientation(claim.function, best.function)
            if orientation == 0:
                raise Hedge("this gives different boundaries")
            overruled = claim.force == _Force.BOUNDARY or (in_words and claim.force < best.force)
            if orientation < 0 and not overruled:
                raise Unreadable("its statements disagree on which side of the boundary is class 1's")
    return best
