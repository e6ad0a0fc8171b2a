"""The solver's exact text and its figures as LaTeX."""

import ast
import math
from collections.abc import Sequence

from sympy import N

from ..exercises.forms import monomial_name, monomials
from ..exercises.solver.solution import Polynomial
from . import tex

_PLACES = 6
_LONGEST_EXACT = 32
_LINE_LENGTH = 62


def fixed(value: float, accuracy: float = 0) -> str:
    """To six decimals or four digits, but never to more than `accuracy` allows."""
    if accuracy > 10**-_PLACES:
        return f"{value:z.{max(0, -math.floor(math.log10(accuracy)))}f}"
    if not 1e-3 <= abs(value) < 1e15:
        return tex.decimal(value, 4)
    text = f"{value:.{_PLACES}f}"
    return text.rstrip("0").rstrip(".") if float(text) == value else text


def about(value: float, accuracy: float = 0) -> str:
    """`= 0.25`, `\\approx 0.183450` or, where the last digits are in doubt, `= 0.18345 \\pm 0.00002`."""
    text = fixed(value, accuracy)
    if accuracy > 10**-_PLACES:
        return rf"= {text} \pm {fixed(accuracy, accuracy)}"
    return f"= {text}" if value not in (0, 1) and round(value, _PLACES - 1) == value else rf"\approx {text}"


def weighted(givens: Sequence[float], figures: Sequence[float], accuracy: float = 0) -> str:
    """A sum of products, without those whose given is 0."""
    terms = (
        rf"{tex.factor(given, tex.given)} \cdot {tex.factor(figure, lambda value: fixed(value, accuracy))}"
        for given, figure in zip(givens, figures, strict=True)
        if given
    )
    return " + ".join(terms) or "0"


def exact_matrix(rows: Sequence[Sequence[str]]) -> str:
    """`=` and the matrix if every entry is short, and otherwise `\\approx` and its decimals."""
    cells = [[exact(entry) for entry in row] for row in rows]
    if all(map(all, cells)):
        return "= " + tex.matrix(cells, str)
    values = [[float(N(entry)) for entry in row] for row in rows]
    return r"\approx " + tex.matrix(values, lambda value: tex.decimal(value, _PLACES))


def exact(text: str) -> str:
    """The solver's exact text as LaTeX, or nothing if it is too long to be of use to a reader."""
    return _latex(ast.parse(text, mode="eval").body) if len(text) <= _LONGEST_EXACT else ""


def _latex(node: ast.expr) -> str:
    match node:
        case ast.UnaryOp(operand=operand):
            return "-" + _factor(operand)
        case ast.BinOp(ast.UnaryOp(operand=top), ast.Div(), bottom):
            return "-" + _latex(ast.BinOp(top, ast.Div(), bottom))
        case ast.BinOp(ast.Call(ast.Name("log")) as logarithm, ast.Div(), bottom):
            return rf"\frac{{1}}{{{_latex(bottom)}}} {_latex(logarithm)}"
        case ast.BinOp(left, ast.Add(), right):
            return f"{_latex(left)} + {_latex(right)}"
        case ast.BinOp(left, ast.Sub(), right):
            return f"{_latex(left)} - {_factor(right)}"
        case ast.BinOp(left, ast.Mult(), right):
            return f"{_factor(left)} {_factor(right)}"
        case ast.BinOp(left, ast.Div(), right):
            return rf"\frac{{{_latex(left)}}}{{{_latex(right)}}}"
        case ast.BinOp(left, ast.Pow(), right):
            base = _latex(left) if isinstance(left, ast.Constant) else rf"\left({_latex(left)}\right)"
            return f"{base}^{{{_latex(right)}}}"
        case ast.Call(ast.Name("sqrt"), [argument]):
            return rf"\sqrt{{{_latex(argument)}}}"
        case ast.Call(ast.Name("log"), [argument]):
            return rf"\ln {_factor(argument)}"
    return ast.unparse(node)


def _factor(node: ast.expr) -> str:
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
    return rf"\left({_latex(node)}\right)" if is_sum else _latex(node)


def formula(name: str, g: Polynomial, size: int) -> str:
    """`name` = the exact polynomial where that is short, and its decimals where those say more."""
    terms = [term for term in monomials(size, 2) if monomial_name(term) in g.coefficients]
    variables = [tex.monomial(term, size) for term in terms]
    exactly = [exact(g.exact_coefficients[monomial_name(term)]) for term in terms]
    roughly = [fixed(g.coefficients[monomial_name(term)]) for term in terms]
    rows = []
    if all(exactly):
        rows += _sum_rows("=", exactly, variables)
    if exactly != roughly:
        rows += _sum_rows(r"\approx" if "(" in g.exact or not all(exactly) else "=", roughly, variables)
    return r"\begin{aligned} " + name + r" \\ ".join(rows) + r" \end{aligned}"


def _terms(coefficients: Sequence[str], variables: Sequence[str]) -> list[str]:
    terms = []
    for coefficient, variable in zip(coefficients, variables, strict=True):
        if variable and (" + " in coefficient or " - " in coefficient):
            coefficient = rf"\left({coefficient}\right)"
        sign, size = ("-", coefficient[1:]) if coefficient[0] == "-" else ("+", coefficient)
        terms.append(
            f"{sign} " + (size if not variable else variable if size == "1" else rf"{size}\,{variable}")
        )
    return [terms[0].removeprefix("+ "), *terms[1:]] if terms else ["0"]


def _sum_rows(relation: str, coefficients: Sequence[str], variables: Sequence[str]) -> list[str]:
    rows, used = [f"&{relation}"], 0
    for term in _terms(coefficients, variables):
        length = sum(map(str.isdigit, term)) + 3
        if used and used + length > _LINE_LENGTH:
            rows, used = [*rows, r"&\quad {}"], 0
        rows[-1] += f" {term}"
        used += length
    return rows


def normal_form(normal: Sequence[str]) -> str:
    """The left side of a plane's equation, or nothing if it is too long."""
    kept = [(exact(entry), tex.variable(i, len(normal))) for i, entry in enumerate(normal) if entry != "0"]
    coefficients, variables = zip(*kept, strict=True)
    return " ".join(_terms(coefficients, variables)) if all(coefficients) else ""
