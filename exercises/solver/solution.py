"""What the solver finds. Classes count from 1, and a field that does not apply is None."""

from typing import Literal, TypeAlias

from msgspec import Struct

from ..model import Given

Action: TypeAlias = int | Literal["reject"]
Numbers: TypeAlias = tuple[float, ...]


class Polynomial(Struct, frozen=True):
    exact: str
    """Text that sympy reads, such as `-4*x1 - 4*x2 + 6 - log(2)`."""
    coefficients: dict[str, float]
    """Keyed `1`, `x1`, `x1^2`, `x1*x2`. Terms that are zero are left out."""
    exact_coefficients: dict[str, str]


class Plane(Struct, frozen=True):
    """A linear boundary as `normal · x = threshold`, with whole numbers in the normal where they will do."""

    normal: tuple[str, ...]
    exact_threshold: str
    threshold: float
    below: int
    """Which of the two classes has the larger discriminant where `normal · x < threshold`."""
    above: int


class Boundary(Polynomial, frozen=True, omit_defaults=True):
    """The difference of two discriminants."""

    plane: Plane | None = None


class Regions(Struct, frozen=True):
    thresholds: Numbers
    labels: tuple[Action, ...]
    """The action on each interval, from left to right: one more than there are thresholds."""
    empty: tuple[Action, ...]
    """The actions that are taken on no interval."""


class Solution(Struct, frozen=True, omit_defaults=True, kw_only=True):
    given: Given

    inverse_covariances: list[list[list[str]]] | None = None
    determinants: list[str] | None = None
    discriminants: tuple[Polynomial, ...] | None = None
    boundaries: dict[str, Boundary] | None = None

    mahalanobis_sq: Numbers | None = None
    exact_mahalanobis_sq: list[str] | None = None
    discriminant_values: Numbers | None = None
    likelihoods: Numbers | None = None
    joint: Numbers | None = None
    evidence: float | None = None
    posteriors: Numbers | None = None
    map_class: int | None = None
    map_ties: tuple[int, ...] | None = None
    """Every class with the largest posterior if there are several, and otherwise empty."""
    conditional_risks: Numbers | None = None
    """One for each class, then one for rejecting if that is allowed."""
    min_risk_action: Action | None = None
    min_risk_ties: tuple[Action, ...] | None = None

    map_regions: Regions | None = None
    min_risk_regions: Regions | None = None
    min_risk_log_odds: Regions | None = None
    """For two classes in any dimension: the least-risk rule as intervals of g1 - g2."""

    confusion: tuple[Numbers, ...] | None = None
    """P(the MAP rule decides the row's class | the truth is the column's)."""
    class_errors: Numbers | None = None
    p_error: float | None = None
    p_correct: float | None = None
    map_risk: float | None = None
    min_risk_confusion: tuple[Numbers, ...] | None = None
    min_risk_p_error: float | None = None
    p_reject: float | None = None
    bayes_risk: float | None = None
    method: Literal["closed form", "quadrature", "sampling"] | None = None
    accuracy: dict[str, float] | None = None
    """For each integral above, by name, a bound on its absolute error."""
