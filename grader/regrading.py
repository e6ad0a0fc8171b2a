"""A tolerance that the lecturer changes after the deadline."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from ..exercises.errors import ExgenError
from ..exercises.key import Key, Problem, Tolerance
from .marking import Marker
from .results import MarkedProblem, Script, counted

_MOST_NAMED = 5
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


def tolerance_remarks(
    set_key: Key, tolerances: Mapping[int, Tolerance], scripts: Sequence[Script]
) -> Iterator[str]:
    """Students were promised the set's own tolerance, so say who has fewer points than it would give."""
    marker = Marker(set_key)
    losses = [
        (script.student.id, part)
        for script in scripts
        for problem, marked in zip(set_key.problems, script.problems, strict=True)
        if problem.number in tolerances and marked.points < problem.max_points
        for part in _lost_parts(marker, problem, marked)
    ]
    if losses:
        students, parts = (list(dict.fromkeys(column)) for column in zip(*losses, strict=True))
        named = ", ".join(students[:_MOST_NAMED]) + (", ..." if len(students) > _MOST_NAMED else "")
        yield (
            f"The changed tolerance takes marks away from {counted(len(students), 'student')} ({named}) in "
            f"{', '.join(sorted(parts))}: it replaces the one that the sheet promised, which is wider there."
        )


def _lost_parts(marker: Marker, problem: Problem, marked: MarkedProblem) -> list[str]:
    if marked.variant is None:
        return []
    promised = marker.mark(problem, marked.variant, marked.work.trusted)
    losses = {
        now.part: before.points - now.points
        for before, now in zip(promised, marked.marks, strict=True)
        if now.status != "overridden"
    }
    return [part for part, loss in losses.items() if loss > 0] if sum(losses.values()) > 0 else []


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
