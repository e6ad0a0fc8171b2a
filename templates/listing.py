"""A family as `exgen families` describes it."""

from collections.abc import Iterator

from ..exercises.chain import Family
from ..exercises.key import Shape
from .markup import parse
from .plain import plain_lines
from .wording import Wording

WIDTH = 100


def family_lines(family: Family) -> Iterator[str]:
    default = _default_shape(family)
    parts = [f"{ask.name} ({ask.points:g}){'' if ask.when(default) else '*'}" for ask in family.asks.values()]
    rows = {
        "parts": parts,
        "classes": family.classes,
        "dimension": family.dimensions,
        "covariance": family.covariances if max(family.dimensions) > 1 else (),
        "given": family.givens,
    }
    yield f"{family.name}: {Wording({}, family).label('summary')}"
    yield from (f"  {name:<11} {', '.join(map(str, values))}" for name, values in rows.items() if values)


def mistake_lines(family: Family) -> Iterator[str]:
    wording = Wording({}, family)
    yield "  mistakes"
    for code in family.mistakes:
        lesson = wording.section(f"mistake {code}").render({"shape": _default_shape(family)})
        yield from (f"  {line}" for line in plain_lines(parse(f"- {code}: {lesson}"), WIDTH) if line)


def _default_shape(family: Family) -> Shape:
    return Shape(family.dimensions[0], family.classes[0], family.covariances[0])


def option_lines() -> Iterator[str]:
    yield "Points are in brackets; * marks a part of other shapes. An option's first value is its default."
    stories = ", ".join(Wording({}).stories())
    yield f"Every family also takes difficulty (standard, easy, hard) and story ({stories})."
