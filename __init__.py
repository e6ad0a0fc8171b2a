"""Individual Bayesian decision problems: generated, solved, typeset and graded."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .exercises.errors import ExgenError
    from .exercises.solver import solve
    from .generator.sets import add, export, make
    from .grader.grading import grade
    from .grader.simulation import simulate

__version__ = "0.1.0"
__all__ = ["ExgenError", "add", "export", "grade", "make", "simulate", "solve"]

_HOMES = {
    "ExgenError": ".exercises.errors",
    "add": ".generator.sets",
    "export": ".generator.sets",
    "grade": ".grader.grading",
    "make": ".generator.sets",
    "simulate": ".grader.simulation",
    "solve": ".exercises.solver",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `exgen --help` loads neither numpy nor sympy.
    if name not in _HOMES:
        raise AttributeError(f"module 'exgen' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
