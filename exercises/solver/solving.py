"""From a problem file to its solution."""

from collections.abc import Mapping
from decimal import localcontext
from pathlib import Path
from typing import Any

from ..errors import ExgenError
from ..progress import Progress, silent
from ..tomlfile import read_toml
from .algebra import Algebra
from .performance import log_odds_rule, performance
from .problem import WORKING, complete_given, problem_of
from .query import at_point, from_likelihoods
from .solution import Solution


def solve(problem: str | Path | Mapping[str, Any], *, progress: Progress = silent) -> Solution:
    """Solve the problem in a TOML file, or in a mapping with the same keys."""
    if isinstance(problem, Mapping):
        return _solve(problem, progress)
    raw = read_toml(Path(problem))
    try:
        return _solve(raw, progress)
    except ExgenError as error:
        raise ExgenError(f"{problem}: {error}") from None


def _solve(raw: Mapping[str, Any], progress: Progress) -> Solution:
    given = complete_given(raw)
    with localcontext(WORKING):
        if "likelihoods" in given:
            problem = problem_of(given)
            found = from_likelihoods(problem)
        else:
            algebra, problem = Algebra(given), problem_of(given)
            found = algebra.figures() | performance(problem, progress)
            if "x" in given:
                found |= at_point(problem, algebra.squared_distances(), algebra.shared)
        if len(problem.priors) == 2:
            found["min_risk_log_odds"] = log_odds_rule(problem)
    return Solution(given=given, **found)
