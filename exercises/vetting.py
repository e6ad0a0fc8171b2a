"""Find the slips in a lecturer's own family that would otherwise give a wrong key or a traceback."""

import re
from graphlib import CycleError, TopologicalSorter
from itertools import product
from types import FunctionType

import numpy as np

from .chain import Family, Formula, inputs_of
from .draw import Draw
from .errors import ExgenError, suggest
from .forms import Form
from .key import Shape
from .maths import Array
from .work import Work

# A count that no other axis is likely to have.
TRIAL = 23
# What Python makes of \alpha, \bar, \frac, \right, \text and \vec outside a raw string.
_ESCAPED = re.compile(r"[\a\b\f\r\v]|\t(?:ext|op|imes|heta|au|ilde)")


def vet(family: Family) -> None:
    _check_parts(family)
    _check_names(family)
    _check_order(family)
    for dimension, classes in product(family.dimensions, family.classes):
        _try_out(family, Shape(dimension, classes, family.covariances[0]))


def _check_parts(family: Family) -> None:
    if not family.givens or not family.asks:
        raise ExgenError("the family needs at least one given and one `Ask`")
    for field in ("dimensions", "classes", "covariances"):
        if not isinstance(getattr(family, field), tuple | list) or not getattr(family, field):
            raise ExgenError(f"{field}: list what the family offers, such as {getattr(Family, field)}")
    if _ESCAPED.search(family.template or ""):
        raise ExgenError('the template has lost a backslash; start it with r""", not """')
    for ask in family.asks.values():
        if not callable(ask.form):
            raise ExgenError(f"Ask '{ask.name}': give a form such as answers.number, without calling it")
        if not isinstance(ask.points, int | float) or not ask.points > 0:
            raise ExgenError(f"Ask '{ask.name}': its points must be a number greater than 0")
    for name in family.steps.keys() & family.givens.keys():
        raise ExgenError(f"'{name}' is both a given and a step")


def _check_names(family: Family) -> None:
    known = [*family.givens, *family.steps]
    users = [(f"step '{name}'", step.formula) for name, step in family.steps.items()]
    users += [(f"mistake '{code}'", mistake.formula) for code, mistake in family.mistakes.items()]
    users += [(f"rule '{rule.text}'", rule.formula) for rule in (*family.rules, *family.requirements)]
    users += [("balance", formula) for formula in family.balanced]
    for user, formula in users:
        if not isinstance(formula, FunctionType):
            raise ExgenError(f"{user}: give a function, such as `lambda decision: decision`")
    wanted = [(user, name, [*known, "shape"]) for user, formula in users for name in inputs_of(formula)]
    for given, formula in family.givens.items():
        wanted += [(f"given '{given}'", name, [*known, "shape", "draw"]) for name in inputs_of(formula)]
    wanted += [(f"mistake '{code}'", mistake.step, known) for code, mistake in family.mistakes.items()]
    for ask in family.asks.values():
        wanted += [("Ask", name, known) for name in (ask.name, ask.also_from, ask.logarithm) if name]
    for user, name, allowed in wanted:
        if name not in allowed:
            raise ExgenError(f"{user}: '{name}' is not a given or a step; {suggest(name, allowed)}")


def _check_order(family: Family) -> None:
    graph = {name: inputs_of(step.formula) for name, step in family.steps.items()}
    _refuse_cycle("the steps go round in a circle", graph)
    for code, mistake in family.mistakes.items():
        added = [name for name in inputs_of(mistake.formula) if name != mistake.step]
        _refuse_cycle(f"mistake '{code}' goes round in a circle", graph | {mistake.step: tuple(added)})
    givens = list(family.givens)
    for position, (given, formula) in enumerate(family.givens.items()):
        for name, later in product(inputs_of(formula), givens[position:]):
            if family.rests_on(name, later):
                raise ExgenError(f"given '{given}' needs '{later}', which must be defined above it")


def _refuse_cycle(complaint: str, graph: dict[str, tuple[str, ...]]) -> None:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        raise ExgenError(f"{complaint}: {' needs '.join(reversed(error.args[1]))}") from None


def _try_out(family: Family, shape: Shape) -> None:
    """Run everything on a few variants at once, and on the last of them alone."""
    given: dict[str, Array] = {}
    draw = Draw(np.random.default_rng(0), TRIAL, shape)
    for name, formula in family.givens.items():
        value = Work(family, shape, given).apply(formula, draw=draw)
        if value is None:
            return  # It is for the assignment to pin, and the steps may need it.
        if np.shape(value)[-1:] != (TRIAL,):
            raise ExgenError(f"given '{name}': take it from `draw`; a fixed value is draw.pick([value])")
        given[name] = np.asarray(value, dtype=float)
    work = Work(family, shape, given)
    alone = work.select([-1])

    def check(user: str, formula: Formula) -> Array:
        many, one = work.apply(formula), alone.apply(formula)
        if not isinstance(many, bool | None) and not _keeps_variants_apart(np.asarray(many), np.asarray(one)):
            raise ExgenError(
                f"{user} must give a value for each variant, from that variant alone; "
                "sum, max and the like need axis=0"
            )
        return many

    graph = {name: inputs_of(step.formula) for name, step in family.steps.items()}
    asks = family.asks_for(shape)
    # A step that no part of this shape rests on need not work in it.
    order = TopologicalSorter(graph).static_order()
    used = [name for name in order if any(family.rests_on(ask.name, name) for ask in asks)]
    for name in filter(graph.__contains__, used):
        value = check(f"step '{name}'", family.steps[name].formula)
        if not isinstance(value, np.ndarray) and not (value is None and "shape" in graph[name]):
            raise ExgenError(f"step '{name}': it must return an array; np.array([a, b]) joins entries")
    for ask in asks:
        _check_form(ask.name, ask.form(shape), work[ask.name])
    for code, mistake in family.mistakes.items():
        if mistake.step not in used:
            continue
        wrong, right = check(f"mistake '{code}'", mistake.formula), work[mistake.step]
        if type(wrong) is not type(right) or np.shape(wrong) != np.shape(right):
            raise ExgenError(
                f"mistake '{code}' gives {_described(wrong)}, but '{mistake.step}' is {_described(right)}"
            )
    for rule in (*family.rules, *family.requirements):
        if np.asarray(check(f"rule '{rule.text}'", rule.formula)).dtype != bool:
            raise ExgenError(f"rule '{rule.text}' must be a comparison, true or false")
    for formula in family.balanced:
        if np.asarray(check("balance", formula)).dtype != bool:
            raise ExgenError("balance takes a choice or a comparison, true or false")


def _keeps_variants_apart(many: Array, one: Array) -> bool:
    if many.shape != (*one.shape[:-1], TRIAL) or one.shape[-1:] != (1,):
        return False
    return np.allclose(many[..., -1:], one, equal_nan=True)


def _check_form(name: str, form: Form, value: Array) -> None:
    if not isinstance(form, Form):
        raise ExgenError(f'Ask \'{name}\': give a form such as answers.number or answers.one_of("a", "b")')
    # Thresholds and labels may be any number of entries.
    axes = {
        "number": (),
        "vector": (form.size,),
        "matrix": (form.size, form.size),
        "function": (len(form.monomials),),
        "choice": (len(form.options),),
    }.get(form.kind, np.shape(value)[:1])
    wanted = np.zeros((*axes, TRIAL), dtype=bool if form.kind == "choice" else float)
    if _described(value) != _described(wanted):
        hint = "; see maths.largest" if form.kind == "choice" else ""
        raise ExgenError(
            f"Ask '{name}': its form needs {_described(wanted)}, but the step gives {_described(value)}{hint}"
        )


def _described(value: Array) -> str:
    if not isinstance(value, np.ndarray):
        return "nothing" if value is None else f"a {type(value).__name__}"
    entry = "true-or-false value" if value.dtype == bool else "number"
    return f"{' by '.join(map(str, value.shape[:-1]))} {entry}s" if value.ndim > 1 else f"one {entry}"
