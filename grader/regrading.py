"""A tolerance that the lecturer changes after the deadline."""

import re
from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from ..exercises.errors import ExgenError
from ..exercises.key import Key, Tolerance

_SETTING = re.compile(r"(?:(?P<problem>\d{1,3})[:=])?(?P<rule>.+)")
_NUMBER = r"(\d+\.?\d*|\.\d+)(e-?\d+)?"
_TERM = re.compile(rf"(?P<percent>{_NUMBER})%|(?P<kind>relative|absolute)=(?P<value>{_NUMBER})")


def changed_tolerances(
    earlier: Mapping[int, Tolerance], settings: Iterable[str | Tolerance], key: Key
) -> dict[int, Tolerance]:
    """Apply settings such as `2%`, `3:absolute=0.01` or `default`, in turn."""
    tolerances: dict[int, Tolerance | None] = dict(earlier)
    numbers = [problem.number for problem in key.problems]
    for setting in settings:
        number, tolerance = (None, setting) if isinstance(setting, Tolerance) else _parse(setting)
        if number is not None and number not in numbers:
            raise ExgenError(f"--tolerance {setting}: the set has no problem {number}")
        tolerances |= dict.fromkeys(numbers if number is None else [number], tolerance)
    return {number: tolerance for number, tolerance in sorted(tolerances.items()) if tolerance is not None}


def with_tolerances(key: Key, tolerances: Mapping[int, Tolerance]) -> Key:
    problems = (replace(one, tolerance=tolerances.get(one.number, one.tolerance)) for one in key.problems)
    return replace(key, problems=tuple(problems))


def describe(tolerances: Mapping[int, Tolerance]) -> str:
    """Such as `2% for problem 1, 3; ±0.01 for problem 2`."""
    problems: dict[str, list[str]] = {}
    for number, tolerance in tolerances.items():
        terms = [f"{100 * tolerance.relative:g}%"] if tolerance.relative or not tolerance.absolute else []
        terms += [f"±{tolerance.absolute:g}"] if tolerance.absolute else []
        problems.setdefault(" or ".join(terms), []).append(str(number))
    return "; ".join(
        f"{rule} for problem{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
        for rule, numbers in problems.items()
    )


def _parse(text: str) -> tuple[int | None, Tolerance | None]:
    setting = _SETTING.fullmatch("".join(text.lower().split()))
    number = int(setting["problem"]) if setting and setting["problem"] else None
    rule = setting["rule"] if setting else ""
    if rule == "default":
        return number, None
    terms = {}
    for term in map(_TERM.fullmatch, rule.split(",")):
        if term is None:
            raise ExgenError(
                f"--tolerance {text}: write 2%, relative=0.02, absolute=0.005 or default, "
                "with a problem's number in front if it is for that one alone, as in 3:2%"
            )
        terms[term["kind"] or "relative"] = float(term["value"] or f"{float(term['percent']) / 100:.12g}")
    try:
        return number, msgspec.convert(terms, Tolerance)
    except msgspec.ValidationError:
        raise ExgenError(f"--tolerance {text}: too large; a relative one must be under 100%") from None
