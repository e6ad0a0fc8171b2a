"""Small sets for tests."""

import tempfile
from pathlib import Path

import exgen
from exgen.grader.marking import Marker

SOURCE_PROBLEM = {
    "means": [[0, 0, 0], [1, 1, 1]],
    "covariance": [["1/4", 0, 0], [0, "1/4", 0], [0, 0, "1/4"]],
    "priors": ["1/3", "2/3"],
    "x": ["0.1", "0.8", "0.8"],
}


def made_set(*problems, n=1, seed=0, **top):
    """Only its key and notes are kept."""
    with tempfile.TemporaryDirectory() as folder:
        return exgen.make(
            {"problem": list(problems), **top}, n=n, seed=seed, formats=(), out=Path(folder, "set")
        )


def marks_for(key, answers):
    """The first sheet's first problem, marked. Both are keyed by part id."""
    return {mark.part: mark for mark in Marker(key).mark(key.problems[0], key.sheets[0].problems[0], answers)}
