"""The givens of a decision problem, checked and brought to one spelling."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from .errors import ExgenError, suggest
from .exact import MAX_TEXT, Exact, as_fraction, value_of

Given: TypeAlias = dict[str, Any]
"""Name to `Exact`: means (class, feature), covariances (class, row, column), priors, costs, x..."""

MAX_CLASSES = 50
MAX_DIMENSION = 100

_AXES = {
    "means": ("classes", "dimension"),
    "covariance": ("dimension", "dimension"),
    "covariances": ("classes", "dimension", "dimension"),
    "priors": ("classes",),
    "likelihoods": ("classes",),
    "costs": ("classes", "classes"),
    "reject_cost": (),
    "x": ("dimension",),
}


def check_given(raw: Mapping[str, Any], extra: Collection[str] = ()) -> Given:
    """Validate any subset of the givens. `extra` names a family's own, which may have any shape."""
    given: Given = {}
    for name, value in raw.items():
        if name not in _AXES and name not in extra:
            raise ExgenError(f"{name}: unknown key; {suggest(name, dict.fromkeys([*_AXES, *extra]))}")
        try:
            given[name] = _arranged(_exact(value), _AXES.get(name))
        except ExgenError as error:
            raise ExgenError(f"{name}: {error}") from None
    if "covariance" in given and "covariances" in given:
        raise ExgenError("covariance: give either covariance (shared) or covariances (one a class), not both")
    sizes_of(given)
    if "covariance" in given:
        _check_covariance(given["covariance"], "covariance")
    for number, matrix in enumerate(given.get("covariances", ()), 1):
        _check_covariance(matrix, f"covariances, class {number}")
    if "priors" in given:
        _check_priors(given["priors"])
    likelihoods = [value_of(entry) for entry in given.get("likelihoods", ["1"])]
    if min(likelihoods) < 0 or not any(likelihoods):
        raise ExgenError("likelihoods: none may be negative, and one must be positive")
    return given


def sizes_of(given: Given) -> dict[str, int]:
    """The `classes` and `dimension` that the givens imply, as far as they do."""
    sizes: dict[str, int] = {}
    first: dict[str, str] = {}
    for name, axes in _AXES.items():
        for axis, size in zip(axes, shape_of(given[name]), strict=True) if name in given else ():
            source = first.setdefault(axis, name)
            if sizes.setdefault(axis, size) != size:
                what = "classes" if axis == "classes" else "dimensions"
                if source == name:
                    raise ExgenError(f"{name}: the matrix must be square, not {sizes[axis]} by {size}")
                raise ExgenError(f"{name}: written for {size} {what}, but {source} has {sizes[axis]}")
    for axis, least, most in (("classes", 2, MAX_CLASSES), ("dimension", 1, MAX_DIMENSION)):
        if not least <= sizes.get(axis, least) <= most:
            raise ExgenError(f"{first[axis]}: {axis} must be from {least} to {most}, not {sizes[axis]}")
    return sizes


def one_covariance_a_class(given: Given, classes: int) -> Given:
    """Spell a shared `covariance` as `covariances`, the form that is stored and computed with."""
    if "covariance" not in given:
        return given
    rest = {name: value for name, value in given.items() if name != "covariance"}
    return rest | {"covariances": [given["covariance"]] * classes}


def shape_of(exact: Exact) -> tuple[int, ...]:
    if isinstance(exact, str):
        return ()
    inner = {shape_of(entry) for entry in exact}
    if len(inner) != 1:
        raise ExgenError("its rows differ in length" if inner else "the list is empty")
    return (len(exact), *inner.pop())


def _exact(value: Any) -> Exact:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_exact(entry) for entry in value]
    if isinstance(value, bool) or not isinstance(value, int | float | str | Decimal | Fraction):
        raise ExgenError(f"{value} is not a number")
    if isinstance(value, float) and (fraction := as_fraction(value)) and float(fraction) == value:
        value = fraction  # Python's 1/3 means a third.
    text = str(value).strip().replace("−", "-")
    number = value_of(text)
    return str(number) if isinstance(number, Fraction) and len(str(number)) <= MAX_TEXT else text


def _arranged(exact: Exact, axes: tuple[str, ...] | None) -> Exact:
    """Check the nesting. On a line, a mean, a variance or x may be a bare number."""
    depth = len(shape_of(exact))
    if axes is None or depth == len(axes):
        return exact
    if depth == axes.count("classes") and "dimension" in axes:
        return _wrapped(exact, axes.count("dimension"))
    wanted = ("one number", "a list of numbers", "a list of rows", "a list of matrices, one a class")
    raise ExgenError(f"expected {wanted[len(axes)]}")


def _wrapped(exact: Exact, times: int) -> Exact:
    if isinstance(exact, list):
        return [_wrapped(entry, times) for entry in exact]
    return _wrapped([exact], times - 1) if times else exact


def _check_priors(priors: list[str]) -> None:
    values = [value_of(prior) for prior in priors]
    if min(values) <= 0:
        raise ExgenError("priors: each must be greater than 0")
    total = sum(values)
    if abs(total - 1) > 1e-12:  # Room for square roots, and for priors that a program printed as floats.
        hint = '; write thirds and the like as "1/3"' if abs(total - 1) < 0.02 else ""
        raise ExgenError(f"priors: they sum to {float(total)}, not 1{hint}")


def _check_covariance(matrix: list[list[str]], field: str) -> None:
    rows: list[list[Any]] = [[value_of(entry) for entry in row] for row in matrix]
    for i, row in enumerate(rows):
        for j in range(i):
            if abs(row[j] - rows[j][i]) > 1e-14 * abs(row[j]):
                raise ExgenError(f"{field}: not symmetric (row {i + 1}, column {j + 1})")
    # Positive definite exactly when Gaussian elimination meets only positive pivots.
    variances = [row[i] for i, row in enumerate(rows)]
    for i, row in enumerate(rows):
        if row[i] <= (0 if isinstance(row[i], Fraction) else 1e-13 * abs(variances[i])):
            raise ExgenError(f"{field}: not positive definite")
        for k in range(i + 1, len(rows)):
            if factor := rows[k][i] / row[i]:
                rows[k] = [entry - factor * pivot for entry, pivot in zip(rows[k], row, strict=True)]
