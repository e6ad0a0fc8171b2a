"""What a figure shows, read back from its SVG."""

from itertools import pairwise

import numpy as np
import pytest
from lxml import etree
from scipy.stats import multivariate_normal

from exgen.templates.figures import draw_figure
from exgen.templates.plot import COLOURS


def encloses(path, point):
    crossings = 0
    for outline in path.rstrip("Z").split("Z"):
        corners = np.array(outline.lstrip("M").split(), dtype=float).reshape(-1, 2)
        for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]]):
            if (y1 > point[1]) != (y2 > point[1]):
                crossings += point[0] < x1 + (x2 - x1) * (point[1] - y1) / (y2 - y1)
    return crossings % 2 == 1


@pytest.mark.parametrize(
    "covariances",
    [
        [[[2, 1], [1, 3]]] * 2,
        [[[2, 1], [1, 3]], [[0.5, 0], [0, 1]]],
        [[[2, 1], [1, 3]], [[0.5, 0], [0, 1]], [[1, 0], [0, 1]]],
    ],
    ids=["straight", "curved", "three classes"],
)
def test_the_query_point_lies_in_its_own_class_s_colour(covariances):
    rng, count = np.random.default_rng(0), len(covariances)
    for _ in range(40):
        means, priors, x = rng.uniform(-3, 3, (count, 2)), rng.dirichlet([3] * count), rng.uniform(-4, 4, 2)
        scores = np.log(priors) + [
            multivariate_normal(*each).logpdf(x) for each in zip(means, covariances, strict=True)
        ]
        if np.diff(np.sort(scores))[-1] < 0.1:
            continue
        given = {"means": means.tolist(), "covariances": covariances, "priors": priors, "x": x.tolist()}
        svg = etree.fromstring(draw_figure("plane", given))
        dot = svg.findall(".//{*}circle")[-1]
        point = float(dot.get("cx")), float(dot.get("cy"))
        areas = svg.findall(".//{*}path[@fill-rule]")
        around = [area.get("fill") for area in areas if encloses(area.get("d"), point)]
        assert around == [COLOURS[scores.argmax()]]
