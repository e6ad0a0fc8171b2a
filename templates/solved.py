"""The worked solution of `exgen solve`, as blocks and as a page. Its words are in text/solved.md."""

import math
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

import numpy as np
from msgspec.structs import asdict

from ..exercises.exact import floats_of, value_of
from ..exercises.maths import between, phi
from ..exercises.solver.solution import Action, Regions, Solution
from .exact_tex import about, exact, exact_matrix, fixed, formula, normal_form, weighted
from .figures import draw_figure
from .html import Pages
from .markup import Blocks, Paragraph, figure_line, parse
from .wording import Wording, built_in, sections

_FILE = "solved.md"
_IN_VIEW = 8  # standard deviations


def solved_blocks(solution: Solution, *, figures: bool = True) -> Blocks:
    given = {name: floats_of(text) for name, text in solution.given.items()}
    classes, size = len(given["priors"]), len(given.get("means", [[]])[0])
    drawn: list[str] = []
    common = Wording({})

    def section(name: str, /, **extra: Any) -> str:
        own = sections(_FILE, built_in(_FILE) or "").get(name)
        return (own or common.section(name)).render(values | extra)

    def figure(kind: str, caption: str, /, rule: Regions | None = None, **extra: Any) -> str:
        drawn.append(draw_figure(kind, given | _in_view(given, rule) | extra))
        return figure_line(len(drawn) - 1, caption)

    resolved = size > 0 and _floats_resolve(given)
    values: dict[str, Any] = {
        **dict.fromkeys(("costs", "reject_cost", "x")),
        **asdict(solution),
        **given,
        "shape": SimpleNamespace(classes=classes, dimension=size),
        "classes": range(1, classes + 1),
        "shared": len(set(map(str, solution.inverse_covariances or ()))) == 1,
        "with_costs": "costs" in given or "reject_cost" in given,
        "with_figures": figures and resolved,
        "resolved": resolved,
        "named": _named,
        "cost_columns": _cost_columns(given),
        **{spell.__name__: spell for spell in (about, exact, exact_matrix, fixed, normal_form, weighted)},
        "formula": lambda name, g: formula(name, g, size),
        "dot": lambda u, v: float(np.dot(u, v)),
        "separation": lambda: _separation(solution),
        "ln": math.log,
        "phi": lambda z: float(phi(z)),
        "section": section,
        "figure": figure,
    }
    return tuple(
        replace(block, role="answer")
        if isinstance(block, Paragraph) and block.spans[0].kind == "bold"
        else block
        for block in parse(section("solution"), drawn)
    )


def solved_page(solution: Solution, name: str) -> str:
    """One self-contained HTML file. `name` is what the problem is called, such as its file's name."""
    return Pages(Wording({})).render("solved.html", name=name, blocks=solved_blocks(solution))


def _named(action: Action) -> str:
    return "reject" if action == "reject" else rf"$\omega_{{{action}}}$"


def _cost_columns(given: dict[str, Any]) -> list[list[float]]:
    """For each true class, the cost of each decision and then of rejecting."""
    costs = np.array(given.get("costs", 1 - np.eye(len(given["priors"]))))
    return [[*column, given.get("reject_cost", 0)] for column in costs.T.tolist()]


def _separation(solution: Solution) -> float:
    """The squared Mahalanobis distance between two classes with one covariance."""
    slopes = (solution.boundaries or {})["1-2"].coefficients
    first, second = ([Fraction(value_of(entry)) for entry in mean] for mean in solution.given["means"])
    return sum(
        slopes.get(f"x{i}", 0) * float(a - b) for i, (a, b) in enumerate(zip(first, second, strict=True), 1)
    )


def _in_view(given: dict[str, Any], rule: Regions | None) -> dict[str, Any]:
    """The query point and the rule's thresholds, without any that would shrink the classes to a speck."""
    reach = _IN_VIEW * np.sqrt(np.diagonal(given["covariances"], axis1=1, axis2=2))
    low, high = (given["means"] - reach).min(axis=0), (given["means"] + reach).max(axis=0)
    shown: dict[str, Any] = {} if between(np.array(given.get("x", low)), low, high).all() else {"x": None}
    if rule:
        first, last = np.searchsorted(rule.thresholds, [low[0], high[0]])
        rows = [len(reach) if label == "reject" else label - 1 for label in rule.labels]
        shown |= {"cuts": rule.thresholds[first:last], "labels": rows[first : last + 1]}
    return shown


def _floats_resolve(given: dict[str, Any]) -> bool:
    """Whether floats can tell a class's narrowest spread from its place and its widest spread."""
    variances = np.linalg.eigvalsh(given["covariances"])
    return bool(variances.min() > 1e-14 * max(variances.max(), np.square(given["means"]).max()))
