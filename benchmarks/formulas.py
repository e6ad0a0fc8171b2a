"""Reading and marking a formula, against general graders on the same answers."""

import contextlib
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from exgen.exercises.key import Key
from exgen.grader.marking import Marker


def _spellings(a: float, b: float, c: float) -> list[str]:
    """Right, rescaled, unexpanded and wrong answers, in notations that the peers can attempt too."""
    return [
        f"{a:.4g}*x1 + {b:.4g}*x2 + {c:.4g}",
        f"{a:.3g}x1 {b:+.3g}x2 {c:+.3g}",
        f"{c:.3g} {b:+.3g} x2 {a:+.3g} x1",
        f"{2 * a:.4g}x1 {2 * b:+.4g}x2 {2 * c:+.4g}",
        f"{a:.4g}(x1 {b / a:+.4g}x2 {c / a:+.4g})",
        f"({10 * a:.4g}x1 {10 * b:+.4g}x2)/10 {c - 0.693147:+.4g} + ln(2)",
        f"{a:.3g}x1 {b:+.3g}x2 {c + 1:+.3g}",
        f"{-a:.3g}x1 {-b:+.3g}x2 {-c:+.3g}",
    ]


def _sympy() -> Callable[[str, str], object]:
    from sympy import simplify, symbols
    from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

    names = {symbol.name: symbol for symbol in symbols("x1 x2")}
    rules = (*standard_transformations, implicit_multiplication)
    return lambda right, typed: (
        simplify(parse_expr(right, names, rules) - parse_expr(typed, names, rules)) == 0
    )


def _math_verify() -> Callable[[str, str], object]:
    from math_verify import parse, verify  # pyright: ignore[reportMissingImports]

    return lambda right, typed: verify(parse(f"${right}$"), parse(f"${typed}$"))


def formula_times(key: Key) -> Iterator[tuple[str, float]]:
    """Mean CPU ms an answer. `key` is a `linear` set."""
    marker, (problem,) = Marker(key), key.problems
    question = problem.questions[1]
    variants = [sheet.problems[0] for sheet in key.sheets]
    cases = [(variant, typed) for variant in variants for typed in _spellings(*variant.parts[1].values)]

    def mean(grade: Callable[..., object], arguments: list[tuple[object, ...]]) -> float:
        start = 0.0
        for number, each in enumerate([arguments[-1], *arguments[:-1]]):
            # A peer that cannot read an answer has still spent the time.
            with contextlib.suppress(SyntaxError, TypeError):
                grade(*each)
            start = start if number else time.process_time()
        return 1000 * (time.process_time() - start) / (len(arguments) - 1)

    yield (
        "exgen, right or wrong",
        mean(marker.is_right, [(problem, question, v.parts[1], typed) for v, typed in cases]),
    )
    yield (
        "exgen, with the mistake named",
        mean(marker.mark, [(problem, v, {question.id: typed}) for v, typed in cases]),
    )
    pairs: list[tuple[object, ...]] = [(variant.parts[1].answer, typed) for variant, typed in cases]
    yield "sympy parse_expr and simplify", mean(_sympy(), pairs)
    if find_spec("math_verify"):
        yield "math-verify", mean(_math_verify(), pairs)
