"""What an answer looks like. A form says nothing of the value, so students may see it."""

import re
from itertools import combinations_with_replacement
from math import comb
from typing import Literal, TypeAlias

from msgspec import Struct

Kind: TypeAlias = Literal["number", "vector", "matrix", "thresholds", "function", "choice", "labels"]

Quantity: TypeAlias = Literal["ω1", "error", "correct", "reject", "power", "bound", "threshold"]
"""A quantity that students may confuse with another. `bound` is an upper bound on the error."""

Monomial: TypeAlias = tuple[int, ...]
"""The variables of a term, counted from 0 and sorted: () is 1, (0,) is x1, (0, 1) is x1*x2."""


class Form(Struct, frozen=True, omit_defaults=True):
    """
    | kind       | the answer                                  | `size`             |
    |------------|---------------------------------------------|--------------------|
    | number     | one number                                  |                    |
    | vector     | numbers in order                            | entries            |
    | matrix     | a square matrix, held row by row            | rows               |
    | thresholds | any count of numbers, in any order          |                    |
    | function   | a polynomial, up to a positive multiple     | variables          |
    | choice     | one of `options`                            |                    |
    | labels     | any count of `options`, from left to right  |                    |
    """

    kind: Kind
    size: int = 1
    degree: int = 1
    probability: bool = False
    options: tuple[str, ...] = ()
    """For a number, a vector or a function, the lecturer's names for the classes, if any."""
    classes: int = 0
    """How many of the leading options are classes, and so may also be typed as 2 or ω2."""
    features: tuple[str, ...] = ()
    """The lecturer's names for x1, x2..., if any."""
    quantity: Quantity | None = None
    """What a number is, so that P(ω2|x) is not taken for P(ω1|x). Thresholds may end the `reject` region."""
    digits: int | None = None
    """The significant digits that an answer needs, where two would not tell the classes' means apart."""

    @property
    def is_numeric(self) -> bool:
        return self.kind not in ("choice", "labels")

    @property
    def entries(self) -> int | None:
        """How many values a right answer has, where the form fixes that."""
        if self.kind == "function":
            return comb(self.size + self.degree, self.degree)
        return {"number": 1, "vector": self.size, "matrix": self.size**2}.get(self.kind)

    @property
    def ambiguous_numbers(self) -> set[int]:
        """Where the classes are H0 and H1, `1` may be the first's number or the second's name."""
        endings = (re.search(r"(?<![\d.])\d$", name) for name in self.options[: self.classes])
        return {int(end[0]) for at, end in enumerate(endings, 1) if end and int(end[0]) != at} & set(
            range(1, self.classes + 1)
        )

    @property
    def monomials(self) -> list[Monomial]:
        """A function's terms in the order that its coefficients are held: highest degree first."""
        return monomials(self.size, self.degree)


def monomials(variables: int, degree: int) -> list[Monomial]:
    return [
        term
        for power in range(degree, -1, -1)
        for term in combinations_with_replacement(range(variables), power)
    ]


def monomial_name(term: Monomial) -> str:
    """`1`, `x1`, `x1^2` or `x1*x2`."""
    factors = [
        f"x{variable + 1}" + (f"^{term.count(variable)}" if term.count(variable) > 1 else "")
        for variable in sorted(set(term))
    ]
    return "*".join(factors) or "1"
