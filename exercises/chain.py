"""A family: how its givens are drawn, its steps, which of them are asked, and its typical mistakes.

Every function here names what it needs by its parameters: givens, earlier steps, `shape`, and (for a
given) `draw`. `work.Work` runs them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar, overload

from .forms import Form
from .key import Covariance, Shape
from .maths import Array

Formula: TypeAlias = Callable[..., Array]
Slack: TypeAlias = float | Formula
"""An absolute error, or a function that gives it from the value."""
F = TypeVar("F", bound=Formula)


def inputs_of(formula: Formula) -> tuple[str, ...]:
    return formula.__code__.co_varnames[: formula.__code__.co_argcount]


def _always(shape: Shape) -> bool:
    return True


@dataclass(frozen=True)
class Step:
    formula: Formula
    slack: Slack = 0.0
    """Error to allow beyond rounding to four digits: a table look-up, or another route to this value."""
    rounded: bool = True
    """False for a step that only arranges values, and that no student writes down."""


@dataclass(frozen=True)
class Mistake:
    code: str
    step: str
    formula: Formula
    """Replaces the step. A parameter with the step's own name is its right value."""
    targeted: bool = True
    """Whether a variant is redrawn when this mistake lands near the key."""


@dataclass(frozen=True)
class Rule:
    text: str
    formula: Formula


@dataclass(frozen=True)
class Ask:
    name: str
    form: Callable[[Shape], Form]
    points: float = 1
    when: Callable[[Shape], bool] = _always
    also_from: str | None = None
    """An earlier part that this one can be worked from directly, passing over those in between."""
    afresh: bool = False
    """Students often work this part from the givens, so every earlier mistake must show in it too."""
    logarithm: str | None = None
    """For a function's exact key: the step whose logarithm (or half of it) is in the constant."""


@dataclass(eq=False)
class Chain:
    """Steps with their mistakes and rules. A later definition replaces an earlier one of its name."""

    steps: dict[str, Step] = field(default_factory=dict, init=False)
    mistakes: dict[str, Mistake] = field(default_factory=dict, init=False)
    rules: list[Rule] = field(default_factory=list, init=False)
    carry_conditions: list[Formula] = field(default_factory=list, init=False)

    @overload
    def step(self, formula: F, /) -> F: ...
    @overload
    def step(self, /, *, slack: Slack = 0.0, rounded: bool = True) -> Callable[[F], F]: ...
    def step(self, formula: Any = None, /, *, slack: Slack = 0.0, rounded: bool = True) -> Any:
        def add(formula: F) -> F:
            self.steps[formula.__name__] = Step(formula, slack, rounded)
            return formula

        return add(formula) if formula else add

    def mistake(self, step: str, *, targeted: bool = True) -> Callable[[F], F]:
        """The function's name is the mistake's code. It may also replace a given."""

        def add(formula: F) -> F:
            self.mistakes[formula.__name__] = Mistake(formula.__name__, step, formula, targeted)
            return formula

        return add

    def rule(self, text: str, formula: Formula) -> None:
        """What a drawn variant must satisfy, in every entry. Put cheap, choosy rules first."""
        self.rules.append(Rule(text, formula))

    def carry_only_if(self, formula: Formula) -> None:
        """What a student's own values must satisfy for the parts that use them to earn follow-through."""
        self.carry_conditions.append(formula)

    def use(self, *others: "Chain") -> None:
        for other in others:
            self.steps |= other.steps
            self.mistakes |= other.mistakes
            self.rules += other.rules
            self.carry_conditions += other.carry_conditions


@dataclass(eq=False)
class Family(Chain):
    name: str
    dimensions: tuple[int, ...] = (1,)
    """What can be drawn, the default first. With one entry, pinned givens must have that size too."""
    classes: tuple[int, ...] = (2,)
    covariances: tuple[Covariance, ...] = ("full", "diagonal", "isotropic")
    template: str | None = None
    """The wording, for a family that keeps it in its own file and not in `templates/NAME.md`."""

    givens: dict[str, Formula] = field(default_factory=dict, init=False)
    asks: dict[str, Ask] = field(default_factory=dict, init=False)
    requirements: list[Rule] = field(default_factory=list, init=False)
    balanced: list[Formula] = field(default_factory=list, init=False)

    def given(self, formula: F) -> F:
        """Draws a given, unless it is pinned. It returns None where the shape has no such given."""
        self.givens[formula.__name__] = formula
        return formula

    def ask(self, *asks: Ask) -> None:
        """Each names a step. List them in the order that they are worked."""
        self.asks |= {ask.name: ask for ask in asks}

    def require(self, text: str, formula: Formula) -> None:
        """What the problem makes no sense without. Unlike a rule, it binds pinned givens too."""
        self.requirements.append(Rule(text, formula))

    def balance(self, formula: F) -> F:
        """A choice or a yes/no whose outcomes are dealt evenly over a set, so that none is a good guess."""
        self.balanced.append(formula)
        return formula

    def asks_for(self, shape: Shape) -> list[Ask]:
        return [ask for ask in self.asks.values() if ask.when(shape)]

    def rests_on(self, name: str, source: str) -> bool:
        inputs = inputs_of(self.steps[name].formula) if name in self.steps else ()
        return name == source or any(self.rests_on(earlier, source) for earlier in inputs)

    def first_parts(self, step: str, parts: list[str]) -> list[str]:
        """The parts in which a mistake at `step` acts. Later ones only inherit it."""
        reached = [part for part in parts if self.rests_on(part, step)]
        return [
            part
            for part in reached
            if self.asks[part].afresh
            or not any(self.rests_on(part, other) for other in reached if other != part)
        ]
