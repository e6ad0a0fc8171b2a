"""Exact discriminants and boundaries, in the smallest number field that holds the givens."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import Any

import sympy
from sympy.polys.constructor import construct_domain
from sympy.polys.matrices import DomainMatrix

from ..errors import ExgenError
from ..exact import Exact, evaluate, value_of
from ..forms import monomial_name, monomials
from ..model import Given
from .solution import Boundary, Plane, Polynomial

MAX_ROOTS = 4
MAX_COEFFICIENTS = 300_000
MAX_DIGITS = 1500

_FIELDS = ("means", "covariances", "priors", "x")


@dataclass(frozen=True)
class _Discriminant:
    """A polynomial over the field, plus half the logarithm of `weight`."""

    coefficients: list[Any]
    """In the order of `forms.monomials`, so the constant is last."""
    weight: Any

    def __sub__(self, other: "_Discriminant") -> "_Discriminant":
        pairs = zip(self.coefficients, other.coefficients, strict=True)
        return _Discriminant([mine - theirs for mine, theirs in pairs], self.weight / other.weight)


class Algebra:
    """g(x) = -½ (x - μ)ᵀ Σ⁻¹ (x - μ) - ½ ln |Σ| + ln P, without the middle term if Σ is shared."""

    def __init__(self, given: Given) -> None:
        self.given = given
        self.field, self.elements = _number_field(given)
        self.size = len(given["means"][0])
        self.terms = monomials(self.size, 2)
        self.names = [monomial_name(term) for term in self.terms]
        self.expression = cache(self.field.to_sympy)
        keys = [tuple(map(tuple, matrix)) for matrix in given["covariances"]]
        inverted = {key: self._inverted(key) for key in set(keys)}
        self.inverses, self.determinants = zip(*(inverted[key] for key in keys), strict=True)
        self.shared = all(inverse == self.inverses[0] for inverse in self.inverses)
        self.means = [self._matrix([mean]) for mean in given["means"]]

    def figures(self) -> dict[str, Any]:
        discriminants = [self._discriminant(k) for k in range(len(self.means))]
        return {
            "inverse_covariances": [
                [list(map(self._text, row)) for row in inverse.to_list()] for inverse in self.inverses
            ],
            "determinants": list(map(self._text, self.determinants)),
            "discriminants": tuple(Polynomial(*self._written(g)) for g in discriminants),
            "boundaries": {
                f"{i}-{j}": self._boundary(f - g, i, j)
                for (i, f), (j, g) in combinations(enumerate(discriminants, 1), 2)
            },
        }

    def squared_distances(self) -> list[str]:
        offsets = [self._matrix([self.given["x"]]) - mean for mean in self.means]
        return [
            self._text((offset * inverse * offset.transpose()).to_list()[0][0])
            for offset, inverse in zip(offsets, self.inverses, strict=True)
        ]

    def _matrix(self, rows: Any) -> DomainMatrix:
        entries = [[self.elements[entry] for entry in row] for row in rows]
        return DomainMatrix(entries, (len(rows), self.size), self.field)

    def _inverted(self, covariance: Any) -> tuple[DomainMatrix, Any]:
        matrix = self._matrix(covariance)
        matrix = (matrix + matrix.transpose()) * (self.field.one / 2)
        return matrix.inv(), matrix.det()

    def _discriminant(self, k: int) -> _Discriminant:
        inverse, weights = self.inverses[k].to_list(), self.means[k] * self.inverses[k]
        squares = [-inverse[i][j] / (2 if i == j else 1) for i, j in self.terms[: -self.size - 1]]
        constant = -(weights * self.means[k].transpose()).to_list()[0][0] / 2
        weight = self.elements[self.given["priors"][k]] ** 2
        return _Discriminant(
            [*squares, *weights.to_list()[0], constant],
            weight if self.shared else weight / self.determinants[k],
        )

    def _boundary(self, difference: _Discriminant, first: int, second: int) -> Boundary:
        *rest, constant = difference.coefficients
        slopes = rest[-self.size :]
        if any(rest[: -self.size]) or not any(slopes):
            return Boundary(*self._written(difference))
        unit = next(slope for slope in slopes if slope)
        ratios = [self.expression(slope / unit) for slope in slopes]
        if all(ratio.is_Rational for ratio in ratios):
            unit /= math.lcm(*(ratio.q for ratio in ratios))
        threshold = -self.expression(constant / unit) - self._logarithm(difference) * self.expression(
            unit**-1
        )
        sides = (second, first) if self.expression(unit) > 0 else (first, second)
        normal = tuple(self._text(slope / unit) for slope in slopes)
        return Boundary(
            *self._written(difference),
            Plane(normal, str(sympy.together(threshold)), _value(threshold), *sides),
        )

    def _logarithm(self, g: _Discriminant) -> Any:
        """Half the logarithm of the weight, as on paper: log(2) rather than -log(1/4)/2."""
        weight = self.expression(g.weight)
        if weight < 1:
            return -self._logarithm(_Discriminant([], g.weight**-1))
        if weight.is_Rational:
            top, bottom = math.isqrt(weight.p), math.isqrt(weight.q)
            if (top * top, bottom * bottom) == (weight.p, weight.q):
                return _log(sympy.Rational(top, bottom))
        return _log(weight) / 2

    def _written(self, g: _Discriminant) -> tuple[str, dict[str, float], dict[str, str]]:
        expressions = dict(zip(self.names, map(self.expression, g.coefficients), strict=True))
        expressions["1"] += self._logarithm(g)
        expressions = {name: expression for name, expression in expressions.items() if expression != 0}
        texts = {name: _text(expression) for name, expression in expressions.items()}
        exact = " + ".join(_term(name, text) for name, text in texts.items()).replace("+ -", "- ")
        return exact or "0", {name: _value(expression) for name, expression in expressions.items()}, texts

    def _text(self, element: Any) -> str:
        return _text(self.expression(element))


def _check_size(given: Given, degree: int) -> None:
    """Refuse, before any long work, a problem whose exact answers nobody could wait for or read."""
    classes, size = len(given["means"]), len(given["means"][0])
    count = math.comb(classes, 2) * math.comb(size + 2, 2)
    if count > MAX_COEFFICIENTS:
        raise ExgenError(
            f"means: the boundaries of {classes} classes in {size} dimensions have {count:,} coefficients, "
            f"and the limit is {MAX_COEFFICIENTS:,}"
        )
    if degree * max(sum(map(_digits, matrix)) for matrix in given["covariances"]) > MAX_DIGITS:
        raise ExgenError(
            f"covariances: an exact inverse would have numbers past the limit of {MAX_DIGITS:,} digits; "
            "round the entries to fewer decimals"
        )


def _digits(row: list[str]) -> float:
    """About how many digits a row adds to a determinant."""
    values = list(map(value_of, row))
    denominator = math.lcm(*(value.denominator for value in values if isinstance(value, Fraction)))
    return math.log10(denominator) + math.log10(1 + max(map(abs, values)))


def _number_field(given: Given) -> tuple[Any, dict[str, Any]]:
    """The field, and each given's element of it."""
    expressions: dict[str, Any] = {}
    roots: set[Any] = set()
    for name in _FIELDS:
        for text in _leaves(given.get(name, [])):
            if text not in expressions:
                expressions[text] = _expression(text)
                roots |= {power for power in expressions[text].atoms(sympy.Pow) if not power.exp.is_Integer}
        if _independent(roots) > MAX_ROOTS:
            raise ExgenError(
                f"{name}: exact work allows {MAX_ROOTS} unrelated square roots; write the others as decimals"
            )
    _check_size(given, degree=2 ** _independent(roots))
    field, elements = construct_domain(list(expressions.values()), field=True, extension=True)
    return field, dict(zip(expressions, elements, strict=True))


def _expression(text: str) -> Any:
    value = value_of(text)
    if isinstance(value, float):
        return sympy.expand(sympy.radsimp(evaluate(text, sympy.Rational, sympy.sqrt)))
    return sympy.Rational(value)


def _independent(roots: set[Any]) -> int:
    """How many of the roots double the field: sqrt(6) does not, after sqrt(2) and sqrt(3)."""
    whole = [int(root.base) for root in roots if root.base.is_Integer and root.exp.q == 2]
    products = [1]
    for number in whole:
        if len(products) <= 2**MAX_ROOTS and all(math.isqrt(number * p) ** 2 != number * p for p in products):
            products += [number * product for product in products]
    others = sum(root.exp.q.bit_length() - 1 for root in roots) - len(whole)
    return len(products).bit_length() - 1 + others


def _leaves(exact: Exact) -> list[str]:
    return [exact] if isinstance(exact, str) else [leaf for entry in exact for leaf in _leaves(entry)]


def _log(argument: Any) -> Any:
    return sympy.log(argument, evaluate=argument == 1)


def _text(expression: Any) -> str:
    # sympy's printer is slow, and large problems have very many plain fractions.
    if expression.is_Rational:
        return f"{expression.p}/{expression.q}".removesuffix("/1")
    return str(expression)


def _value(expression: Any) -> float:
    return expression.p / expression.q if expression.is_Rational else float(expression.evalf(20, maxn=400))


def _term(monomial: str, coefficient: str) -> str:
    if monomial == "1":
        return coefficient
    variables = monomial.replace("^", "**")
    if " " in coefficient:
        return f"({coefficient})*{variables}"
    return coefficient[:-1] + variables if coefficient in ("1", "-1") else f"{coefficient}*{variables}"
