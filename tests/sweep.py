"""Simulated students against the marker: `python tests/sweep.py --variants 10000 [FAMILY...]`.

Each module in `students/` works its family from the givens alone and imports nothing of exgen. It has

- `work(given, pen, slip=None)`: the answers by part name. A function is its coefficients, highest degree
  first; a class is its number; any other option is its name. `slip` is the code of a mistake to make.
- `ACTS_IN`: for each code, the part in which that mistake is made.
"""

import argparse
import importlib
import math
import random
import tempfile
from collections import Counter
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np

import exgen
from exgen.exercises.catalogue import built_in_names, find_family
from exgen.grader.marking import Marker

FAILURES = ("honest answers that lost marks", "mistakes with full marks", "mistakes not named")


def shortened(value, digits, rounding=ROUND_HALF_UP):
    if not math.isfinite(value):
        return value
    return float(Context(prec=digits, rounding=rounding).create_decimal(Decimal(f"{value:.13e}")))


class Pen:
    """`pen(value)` is what the student writes down and goes on with."""

    def __init__(self, rng, digits=4):
        self.rng, self.digits = rng, digits
        self.reads_table = digits == 4 and rng.random() < 0.75

    def __call__(self, value):
        return np.vectorize(shortened, otypes=[float])(value, self.digits)[()]

    def route(self, *routes):
        return self.rng.choice(routes)

    def phi(self, z):
        """From the printed table, or from a calculator."""
        if not self.reads_table:
            return self(math.erfc(-z / math.sqrt(2)) / 2)
        if z < 0:
            return 1 - self.phi(-z)
        return 1.0 if z > 3.995 else round(math.erfc(-round(z, 2) / math.sqrt(2)) / 2, 4)


STYLES = {
    "four digits": (4, ROUND_HALF_UP),
    "three digits": (3, ROUND_HALF_UP),
    "cut to three": (3, ROUND_DOWN),
    "two digits": (2, ROUND_HALF_UP),
}


def written(value, style):
    """To two digits 11.3 is 11, since 11.0 would claim a third."""
    digits, rounding = STYLES[style]
    short = shortened(value, digits, rounding)
    return repr(int(short) if 10 ** (digits - 1) <= abs(short) < math.inf else short)


def typed(form, answer, style, rng):
    if form.kind == "choice":
        return str(answer)
    if form.kind == "labels":
        return ", ".join(map(str, answer))
    if form.kind == "function":
        return typed_function(form, np.array(answer, dtype=float), style, rng)
    texts = np.vectorize(lambda value: written(value, style), otypes=[object])(answer)
    if form.kind == "thresholds":
        return "; ".join(rng.sample(list(texts), len(texts))) or "none"
    return str(texts.tolist()).replace("'", "")


def typed_function(form, coefficients, style, rng):
    """As it stands, or scaled to a leading 1 or to unit length; as a function or as an inequality."""
    slopes = coefficients[:-1]
    if slopes.any():
        coefficients = coefficients / rng.choice([1, 1, abs(slopes[slopes != 0][0]), np.linalg.norm(slopes)])
    *slopes, constant = (written(value, style) for value in coefficients)
    terms = [
        "*".join(f"x{i + 1}" for i in term)
        for power in range(form.degree, 0, -1)
        for term in combinations_with_replacement(range(form.size), power)
    ]
    left = " + ".join(f"({slope})*{term}" for slope, term in zip(slopes, terms, strict=True))
    return rng.choice([f"{left} + ({constant})", f"{left} > -({constant})"])


def numbers(exact):
    return float(Fraction(exact)) if isinstance(exact, str) else np.array([numbers(entry) for entry in exact])


def same(first, second):
    if isinstance(first, str) or isinstance(second, str):
        return first == second
    return np.shape(first) == np.shape(second) and np.allclose(first, second, rtol=1e-7, atol=1e-10)


def sweep(name, variants, seed=0, **options):
    """The counts, and a line for each failure."""
    students = importlib.import_module(f"students.{name.replace('-', '_')}")
    with tempfile.TemporaryDirectory() as folder:
        assignment = {"problem": [{"family": name, **options}]}
        key = exgen.make(assignment, n=variants, seed=seed, formats=(), out=Path(folder, "set")).key
    (problem,), marker, rng = key.problems, Marker(key), random.Random(seed)
    mistakes, counts, failures = find_family(name).mistakes, Counter(), []

    def marks(variant, answers, style):
        texts = {
            q.id: typed(q.form, answers[q.name], style, rng) for q in problem.questions if q.name in answers
        }
        return {mark.name: mark for mark in marker.mark(problem, variant, texts)}

    def tally(kind, failed, *evidence):
        counts[kind] += bool(failed)
        if failed:
            failures.append(f"{kind}: {evidence}")

    for (variant,) in (sheet.problems for sheet in key.sheets):
        given = {field: numbers(value) for field, value in variant.given.items()}
        exact = students.work(given, Pen(rng, 14))
        for style in STYLES:
            answers = students.work(given, Pen(rng))
            # Each part alone, so that no credit comes by follow-through.
            for question in problem.questions:
                mark = marks(variant, {question.name: answers[question.name]}, style)[question.name]
                counts["honest answers"] += 1
                tally(FAILURES[0], mark.status != "correct", style, mark, variant)

        asked = [question.name for question in problem.questions]
        for code, part in students.ACTS_IN.items():
            if part not in asked or same(students.work(given, Pen(rng, 14), code)[part], exact[part]):
                continue
            style = rng.choice(list(STYLES))
            answers = students.work(given, Pen(rng), code)
            before = {earlier: exact[earlier] for earlier in asked[: asked.index(part)]}
            script = marks(variant, answers | before, style)
            mark = script[part]
            counts[f"made: {code}"] += 1
            counts["mistakes"] += 1
            full = mark.points == mark.max_points
            tally(FAILURES[1], full and mistakes[code].targeted, code, style, mark, variant)
            tally(FAILURES[2], not full and code not in mark.reasons, code, style, mark, variant)
            for later in asked[asked.index(part) + 1 :]:
                counts["later parts"] += 1
                counts["later parts with full marks"] += script[later].points == script[later].max_points
    return counts, failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Mark simulated students' work.")
    parser.add_argument("families", nargs="*", default=built_in_names())
    parser.add_argument("--variants", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    all_failures = []
    for family in arguments.families:
        found, failed = sweep(family, arguments.variants, arguments.seed)
        print(
            family, {kind: count for kind, count in found.items() if not kind.startswith("made")}, flush=True
        )
        print(*(f"  {line}\n" for line in failed[:5]), sep="", end="")
        all_failures += failed
    raise SystemExit(bool(all_failures))
