"""Run a family's chain: as it stands, with a mistake, or from a student's own answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from .chain import Family, Formula, Mistake, inputs_of
from .exact import floats_of
from .key import Shape
from .maths import Array
from .model import Given


@dataclass(frozen=True)
class Work:
    """`work[name]` is a given or a step, computed on first use. The last axis counts variants."""

    family: Family
    shape: Shape
    given: Mapping[str, Array]
    own: Mapping[str, Array] = field(default_factory=dict)
    """A student's answers, which stand in for the steps of those names."""
    mistake: Mistake | None = None
    nudges: Mapping[str, Array] = field(default_factory=dict)
    done: dict[str, Array] = field(default_factory=dict, init=False)
    sources: dict[str, frozenset[str]] = field(default_factory=dict, init=False)
    """For each value in `done`, the names that it rests on, its own included."""
    _mistaken: dict[str, "Work"] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, family: Family, shape: Shape, givens: Sequence[Given]) -> "Work":
        arrays = {name: batch([floats_of(given[name]) for given in givens]) for name in givens[0]}
        return cls(family, shape, arrays)

    @property
    def count(self) -> int:
        return next(iter(self.given.values())).shape[-1]

    def __getitem__(self, name: str) -> Array:
        if name == "shape":
            return self.shape
        if name not in self.done:
            self._work_out(name)
        return self.done[name]

    def sources_of(self, name: str) -> frozenset[str]:
        if name not in self.done:
            self._work_out(name)
        return self.sources[name]

    def apply(self, formula: Formula, **known: Array) -> Array:
        arguments = [known[name] if name in known else self[name] for name in inputs_of(formula)]
        # Candidates and mistakes leave the domain freely. The NaN that results matches nothing.
        with np.errstate(all="ignore"):
            return formula(*arguments)

    def with_mistake(self, mistake: Mistake) -> "Work":
        if mistake.code not in self._mistaken:
            other = self._mistaken[mistake.code] = Work(
                self.family, self.shape, self.given, self.own, mistake
            )
            other._keep(self, [name for name in self.done if mistake.step not in self.sources[name]])
        return self._mistaken[mistake.code]

    def with_own(self, answers: Mapping[str, Array]) -> "Work":
        other = replace(self, own=answers)
        other._keep(self, [name for name in self.done if self.sources[name].isdisjoint(answers)])
        return other

    def select(self, variants: Array) -> "Work":
        """Only some of the variants, with what has been computed for them."""
        other = replace(self, given={name: value[..., variants] for name, value in self.given.items()})
        other._keep(self, self.done, lambda value: value if value is None else value[..., variants])
        return other

    def _keep(
        self, source: "Work", names: Iterable[str], cut: Callable[[Array], Array] | None = None
    ) -> None:
        for name in names:
            self.done[name] = cut(source.done[name]) if cut else source.done[name]
            self.sources[name] = source.sources[name]

    def _work_out(self, name: str) -> None:
        inputs: tuple[str, ...] = ()
        if name in self.own:
            value = self.own[name]
        elif name in self.family.givens:
            value = self.given.get(name)
        else:
            formula = self.family.steps[name].formula
            value, inputs = self.apply(formula), inputs_of(formula)
        if self.mistake and self.mistake.step == name and name not in self.own:
            value = self.apply(self.mistake.formula, **{name: value})
            inputs += inputs_of(self.mistake.formula)
        self.done[name] = value + self.nudges[name] if name in self.nudges else value
        self.sources[name] = frozenset([name]).union(*(self.sources.get(source, ()) for source in inputs))


def batch(values: Sequence[Array]) -> Array:
    """One value a variant, as an array whose last axis counts the variants."""
    return np.ascontiguousarray(np.moveaxis(np.array(values, dtype=float), 0, -1))


def each_variant(values: Array) -> list[Array]:
    """The reverse of `batch`, in plain lists."""
    return np.moveaxis(values, -1, 0).tolist()


def rows(values: Array) -> Array:
    """A value's entries in reading order, one row each."""
    return values.reshape(-1, values.shape[-1]) if values.ndim != 2 else values
