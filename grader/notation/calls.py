"""The functions that an answer may call, under the names that textbooks and languages give them."""

import math
from collections.abc import Callable
from functools import reduce

from .algebra import (
    Value,
    add,
    apply,
    constant,
    diagonal,
    divide,
    entries,
    exact,
    multiply,
    power,
    shape,
    subtract,
    transpose,
)
from .limits import MAX_ROWS
from .reading import Unreadable
from .refusals import PastLimit


def _normal_cdf(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def _normal_quantile(probability: float) -> float:
    from statistics import NormalDist  # Slow to import, and seldom needed.

    return NormalDist().inv_cdf(probability)


def _of_number(function: Callable[[float], float], name: str) -> Callable[[Value], Value]:
    return lambda argument: apply(function, constant(argument, f"the argument of {name}"), name)


def _of_z_score(function: Callable[[float], float], name: str) -> Callable[[Value], Value]:
    """Takes z, or x with a mean and a standard deviation."""
    of_z = _of_number(function, name)

    def call(argument: Value) -> Value:
        if isinstance(argument, list) and len(argument) == 3:
            x, mean, deviation = argument
            return of_z(divide(subtract(x, mean), deviation))
        return of_z(argument)

    return call


def _of_two(operation: Callable[[Value, Value], Value], name: str) -> Callable[[Value], Value]:
    def call(arguments: Value) -> Value:
        if isinstance(arguments, dict) or len(arguments) != 2:
            raise Unreadable(f"{name} takes two arguments")
        return operation(arguments[0], arguments[1])

    return call


def _extreme(pick: Callable[..., Value], name: str) -> Callable[[Value], Value]:
    def call(arguments: Value) -> Value:
        if isinstance(arguments, dict):
            raise Unreadable(f"{name} takes several arguments")
        return pick(entries(arguments), key=lambda entry: constant(entry, f"an argument of {name}"))

    return call


def _diag(argument: Value) -> Value:
    if isinstance(argument, dict):
        return argument
    if len(shape(argument)) != 1:
        raise Unreadable("diag takes the entries of the diagonal")
    _check_rows(len(argument))
    return diagonal(argument)


def _identity(argument: Value) -> Value:
    sizes = {constant(size, "a size")[0] for size in (argument if isinstance(argument, list) else [argument])}
    rows = sizes.pop()
    _check_rows(rows)
    if sizes or rows not in range(1, MAX_ROWS + 1):
        raise Unreadable("an identity matrix is square, with a whole number of rows")
    return diagonal([exact(1.0)] * int(rows)) if rows > 1 else exact(1.0)


def identities(size: int) -> dict[str, Value]:
    """I and I3, for the size at hand."""
    names = ("i", "id", f"i{size}", f"i_{size}", f"i({size})")
    return dict.fromkeys(names, _identity(exact(size))) if size <= MAX_ROWS else {}


def _check_rows(rows: float) -> None:
    if rows > MAX_ROWS:
        raise PastLimit(f"a matrix has more than {MAX_ROWS} rows")


def _by_rows(arguments: Value) -> Value:
    """R's matrix(c(...), 2, 2) folds a flat vector. Elsewhere matrix(...) is given its rows."""
    if isinstance(arguments, list) and isinstance(arguments[0], list) and isinstance(arguments[-1], dict):
        flat = arguments[0]
        rows = math.isqrt(len(flat))
        return [flat[start : start + rows] for start in range(0, len(flat), rows)]
    return arguments


def _matrix(arguments: Value) -> Value:
    rows = _by_rows(arguments)
    return rows if rows is arguments else transpose(rows)


_SCALAR = {
    "ln": math.log,
    "log10": math.log10,
    "log2": math.log2,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "abs": abs,
    "erf": math.erf,
    "erfc": math.erfc,
    "norminv": _normal_quantile,
    "sigmoid": lambda z: (1 + math.tanh(z / 2)) / 2,
}
CALLS: dict[str, Callable[[Value], Value]] = {
    **{name: _of_number(function, name) for name, function in _SCALAR.items()},
    "Φ": _of_z_score(_normal_cdf, "Φ"),
    "Q": _of_z_score(lambda z: _normal_cdf(-z), "Q"),
    "pow": _of_two(power, "pow"),
    "dot": _of_two(multiply, "dot"),
    "frac": _of_two(divide, "a fraction"),
    "min": _extreme(min, "min"),
    "max": _extreme(max, "max"),
    "sum": lambda vector: reduce(add, entries(vector)),
    "sumsq": lambda vector: multiply(vector, vector),
    "inv": lambda value: power(value, exact(-1.0)),
    "transpose": transpose,
    "diag": _diag,
    "eye": _identity,
    "matrix": _matrix,
    "rbind": _by_rows,
    "array": lambda value: value,
}
_OTHER_NAMES = {
    "ln": "log log_e loge",
    "log10": "lg log_10",
    "log2": "log_2 ld",
    "sqrt": "√ root",
    "Φ": "phi normcdf norm.cdf pnorm ndtr normsdist norm.s.dist normdist norm.dist",
    "Q": "qfunc norm.sf",
    "norminv": "qnorm norm.ppf normsinv norm.s.inv invnorm",
    "sigmoid": "expit logistic plogis",
    "pow": "power",
    "frac": "fraction rational",
    "inv": "inverse solve pinv",
    "diag": "diagonal diagonalmatrix",
    "eye": "identity identitymatrix",
    "transpose": "t",
    "array": "c asarray vector tensor float float64",
}
SPELLINGS = {name.casefold(): name for name in CALLS} | {
    spelling: name for name, spellings in _OTHER_NAMES.items() for spelling in spellings.split()
}
"""From a spelling in plain text to its name in `CALLS`."""
