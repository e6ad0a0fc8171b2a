"""The figures of a worked solution.

Each takes a problem's values as floats: `means`, `covariances`, `priors`, and where they apply `costs`,
`reject_cost` and `x`.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..exercises.errors import ExgenError, suggest
from ..exercises.maths import Array, phi, softmax
from .plot import COLOURS, DASHES, GREY, INK, LEFT, RIGHT, WIDTH, Plot

Values = Mapping[str, Any]


def draw_figure(kind: str, values: Values) -> str:
    if kind not in _FIGURES:
        raise ExgenError(f"figure: there is no '{kind}'; {suggest(kind, _FIGURES)}")
    return _FIGURES[kind](values)


def densities(values: Values) -> str:
    """Prior times density over x, with the MAP regions, or with `cuts` and their `labels` (from 0).

    Priors of 1 give the densities alone.
    """
    grid = _line_grid(values)
    scores = _log_joints(values, grid[None])
    regions = _regions(grid, scores)
    if values.get("cuts") is not None:
        cuts = [cut for cut in values["cuts"] if math.isfinite(cut)]
        regions = list(zip(pairwise([grid[0], *cuts, grid[-1]]), map(int, values["labels"]), strict=False))
    name = "p(x | ω_#)" if min(values["priors"]) == 1 else "P(ω_#) p(x | ω_#)"
    return _over_x(values, grid, np.exp(scores), regions, name)


def posteriors(values: Values) -> str:
    """With the MAP regions."""
    grid = _line_grid(values)
    scores = _log_joints(values, grid[None])
    return _over_x(values, grid, softmax(scores), _regions(grid, scores), "P(ω_# | x)")


def risks(values: Values) -> str:
    """With the regions of least risk."""
    grid = _line_grid(values)
    curves = _costs(values) @ softmax(_log_joints(values, grid[None]))
    return _over_x(values, grid, curves, _regions(grid, -curves), "R(α_# | x)")


def plane(values: Values) -> str:
    """Regions (of least risk, given costs), contours, the query point and any `samples` (a list a class)."""
    plot, classes = _square_plot(values), len(values["means"])
    with_costs = values.get("costs") is not None or values.get("reject_cost") is not None
    if classes == 2 and not with_costs and np.array_equal(*values["covariances"]):
        _half_planes(plot, values)
    else:
        _curved_regions(plot, values, with_costs)
    for index, (mean, ((a, b), (_, c))) in enumerate(
        zip(values["means"], values["covariances"], strict=True)
    ):
        colour, half_gap = _colour(index, classes), math.hypot((a - c) / 2, b)
        axes = [math.sqrt(max(0.0, (a + c) / 2 + side * half_gap)) for side in (1, -1)]
        for deviations in (1, 2):
            plot.ellipse(mean, [deviations * axis for axis in axes], math.atan2(2 * b, a - c) / 2, colour)
        plot.dot(mean[0], mean[1], colour, f"μ_{index + 1}" if index < 9 else "")
    by_class: list[list[list[float]]] = values.get("samples") or []
    for index, samples in enumerate(by_class):
        for sample in samples:
            plot.dot(sample[0], sample[1], _colour(index, classes), hollow=True)
    if values.get("x") is not None:
        plot.dot(values["x"][0], values["x"][1], INK, "x_0", hollow=True)
    return plot.svg("x_1", "x_2")


def roc(values: Values) -> str:
    """Power against false alarms for means `separation` deviations apart, with named `points`."""
    z = np.linspace(-4, 4 + min(values["separation"], 8), 70)
    plot = Plot((-0.02, 1.02), (0, 1.08), 2600)
    plot.curve(np.array([0, 1]), np.array([0, 1]), GREY, DASHES[2], width=10)
    plot.curve(phi(-z), phi(values["separation"] - z), COLOURS[0])
    height = math.inf
    for name, (false_alarms, power) in sorted(values["points"].items(), key=lambda item: -item[1][1]):
        height = min(max(power - 0.06, 0.1), height - 0.07)  # Each name below the last.
        plot.dot(false_alarms, power, INK)
        plot.name(min(false_alarms + 0.02 + len(name) / 125, 0.85), height, name, INK)
    return plot.svg("P(decide ω_2 | ω_1)", "power")


def bound(values: Values) -> str:
    """A `curve` of bounds at even steps of s from 0 to 1, and the points that `marked` gives by name."""
    curve = np.array(values["curve"])
    plot = Plot((-0.02, 1.02), (0, 1.1 * curve.max()))
    plot.curve(np.linspace(0, 1, len(curve)), curve, COLOURS[0])
    for name, (s, height) in values["marked"].items():
        plot.upright(s, "40 30")
        plot.dot(s, height, COLOURS[1], name)
    return plot.svg("s", "bound")


_FIGURES: dict[str, Callable[[Values], str]] = {
    f.__name__: f for f in (densities, posteriors, risks, plane, bound, roc)
}


def _log_joints(values: Values, points: Array) -> Array:
    """A row a class and a column a point."""
    covariances = np.array(values["covariances"])
    offsets = points[None] - np.array(values["means"])[..., None]
    distances = (offsets * (np.linalg.inv(covariances) @ offsets)).sum(axis=1)
    return (np.log(values["priors"]) - np.log(np.linalg.det(2 * np.pi * covariances)) / 2)[
        :, None
    ] - distances / 2


def _costs(values: Values) -> Array:
    classes = len(values["means"])
    costs = 1 - np.eye(classes) if values.get("costs") is None else np.array(values["costs"])
    return (
        costs if values.get("reject_cost") is None else np.vstack([costs, [values["reject_cost"]] * classes])
    )


def _colour(action: int, classes: int) -> str:
    return GREY if action >= classes else COLOURS[action % len(COLOURS)]


def _line_grid(values: Values) -> Array:
    """Even over the whole range, and close about each mean, so that a narrow class is drawn smoothly too."""
    centres, deviations = np.ravel(values["means"]), np.sqrt(np.ravel(values["covariances"]))
    shown = [
        point for point in (*(values.get("x") or ()), *(values.get("cuts") or ())) if math.isfinite(point)
    ]
    low, high = min(*(centres - 3 * deviations), *shown), max(*(centres + 3 * deviations), *shown)
    even = np.linspace(low - (high - low) / 25, high + (high - low) / 25, 110)
    narrow = deviations < (high - low) / 22
    close = (centres[narrow, None] + deviations[narrow, None] * np.linspace(-3.5, 3.5, 29)).ravel()
    return np.sort(np.concatenate([even, close.clip(even[0], even[-1])]))


def _regions(grid: Array, scores: Array) -> list[tuple[tuple[float, float], int]]:
    best = scores.argmax(axis=0)
    changes = np.flatnonzero(best[1:] != best[:-1]).tolist()
    cuts = []
    for at in changes:
        before, after = scores[best[at], at : at + 2] - scores[best[at + 1], at : at + 2]
        cuts.append(grid[at] + (grid[at + 1] - grid[at]) * before / (before - after))
    return list(zip(pairwise([grid[0], *cuts, grid[-1]]), best[[*changes, -1]].tolist(), strict=True))


def _over_x(
    values: Values, grid: Array, curves: Array, regions: Sequence[tuple[tuple[float, float], int]], name: str
) -> str:
    classes = len(values["means"])
    low, high = min(0.0, curves.min()), max(0.0, curves.max())
    plot = Plot((grid[0], grid[-1]), (low, high + ((high - low) or 1) * 0.12))
    for (start, end), action in regions:
        plot.band(start, end, _colour(action, classes), f"ω_{action + 1}" if action < classes else "reject")
    for (_, end), _ in regions[:-1]:
        plot.upright(end)
    colours = [_colour(index, classes) for index in range(len(curves))]
    for index, curve in enumerate(curves):
        plot.curve(grid, curve, colours[index], DASHES[index % len(DASHES)])
    if values.get("x") is not None:
        plot.upright(values["x"][0], "40 30", "x_0")
    if len(curves) <= 5:
        names = [
            name.replace("#", str(index + 1)) if index < classes else "reject" for index in range(len(curves))
        ]
        plot.legend(names, colours)
    return plot.svg("x")


def _square_plot(values: Values) -> Plot:
    """Both axes have one scale, so that angles and distances are true."""
    height = 3300
    aspect, spans = ((WIDTH - LEFT - RIGHT) / height, 1), []
    for axis in (0, 1):
        ends = [
            mean[axis] + side * math.sqrt(covariance[axis][axis])
            for mean, covariance in zip(values["means"], values["covariances"], strict=True)
            for side in (-2.3, 2.3)
        ]
        ends += [] if values.get("x") is None else [values["x"][axis]]
        spans.append((min(ends), max(ends)))
    half = 0.53 * max((high - low) / ratio for (low, high), ratio in zip(spans, aspect, strict=True))
    x_range, y_range = (
        ((low + high) / 2 - half * ratio, (low + high) / 2 + half * ratio)
        for (low, high), ratio in zip(spans, aspect, strict=True)
    )
    return Plot(x_range, y_range, height)


def _half_planes(plot: Plot, values: Values) -> None:
    """A straight boundary needs no contours: walk round the frame, and cut it where the lead changes."""
    (left, right), (bottom, top) = plot.x_range, plot.y_range
    corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])
    first, second = _log_joints(values, corners.T)
    outlines, boundary = ([], []), []
    for (start, lead), (end, next_lead) in pairwise(zip(corners, (first - second).tolist(), strict=True)):
        outlines[lead < 0].append(start)
        if (lead < 0) != (next_lead < 0):
            crossing = start + (end - start) * (lead / (lead - next_lead))
            for points in (*outlines, boundary):
                points.append(crossing)
    for index, outline in enumerate(outlines):
        if outline:
            plot.area([np.array(outline)], COLOURS[index])
    if boundary:
        across, up = np.array(boundary).T
        plot.curve(across, up, INK, width=14)


def _curved_regions(plot: Plot, values: Values, with_costs: bool) -> None:
    from contourpy import contour_generator

    across, up = (np.linspace(low, high, 70) for low, high in (plot.x_range, plot.y_range))
    scores = _log_joints(values, np.array([np.tile(across, len(up)), np.repeat(up, len(across))]))
    if with_costs:
        scores = -_costs(values) @ softmax(scores)
    # Of two actions, the second leads wherever the first trails.
    is_pair = len(scores) == 2
    for action, score in enumerate(scores[:1] if is_pair else scores):
        ahead = (score - np.delete(scores, action, axis=0).max(axis=0)).reshape(len(up), len(across))
        contours: Any = contour_generator(across, up, ahead, line_type="Separate", fill_type="OuterOffset")
        for owner, levels in enumerate([(0, np.inf), (-np.inf, 0)][: 1 + is_pair], action):
            for outline, starts in zip(*contours.filled(*levels), strict=True):
                plot.area([outline[a:b] for a, b in pairwise(starts)], _colour(owner, len(values["means"])))
        for boundary in contours.lines(0) if action < len(scores) - 1 else ():
            plot.curve(boundary[:, 0], boundary[:, 1], INK, width=14)
