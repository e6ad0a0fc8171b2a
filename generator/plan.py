"""From an assignment to a key with no sheets yet: every default settled and every name checked."""

import math
import re
import string
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from fractions import Fraction
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ..exercises.assignment import Assignment, ProblemSpec
from ..exercises.catalogue import family_from_source, find_family
from ..exercises.chain import Family
from ..exercises.codes import set_code
from ..exercises.errors import ExgenError, located, suggest
from ..exercises.forms import Form
from ..exercises.key import Key, Problem, Question, Shape
from ..exercises.model import Given, check_given, one_covariance_a_class, sizes_of
from ..templates.wording import Wording, read_overrides, unused_overrides
from .precision import with_enough_digits

MAX_PINNED_SIZE = 8


def plan(assignment: Assignment, seed: str, folder: Path | None) -> tuple[Key, list[str]]:
    """`folder` holds the lecturer's own templates and families. Also gives the notes to show them."""
    templates = read_overrides(folder / "templates") if folder else {}
    sources: dict[str, str] = {}
    problems, notes = [], []
    for number, spec in enumerate(assignment.problem, 1):
        with located(f"problem {number}"):
            family = _family(spec.family, folder or Path(), sources)
            problem = _problem(number, spec, assignment, family, Wording(templates, family))
            problems.append(with_enough_digits(family, problem) if problem.pinned else problem)
        unused = [name for name in spec.given if name not in {*family.givens, "covariance"}]
        notes += [f"problem {number}: {family.name} has no use for the given '{name}'" for name in unused]
    notes += unused_overrides(templates, sources)
    # Whatever bears on a mark is in the code, so two sets that mark differently do not share codes.
    marked = [(p.family, p.shape, p.questions, p.tolerance, p.follow_through, p.pinned) for p in problems]
    key = Key(
        set=set_code(msgspec.json.encode([seed, marked, sources])),
        seed=seed,
        title=assignment.title or Wording(templates).label("default title"),
        introduction=assignment.introduction,
        instructions=assignment.instructions,
        problems=tuple(problems),
        templates=templates,
        families=sources,
        sheets=(),
    )
    return key, notes


def _family(name: str, folder: Path, sources: dict[str, str]) -> Family:
    if not name.endswith(".py"):
        return find_family(name.strip().lower().replace("_", "-"), sources)
    try:
        source = (folder / name).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise ExgenError(
            f"family: cannot read {folder / name}: {getattr(error, 'strerror', error)}"
        ) from None
    family = family_from_source(source, name)
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", family.name):
        raise ExgenError(f"{name}: name the family in lower-case letters, digits and hyphens")
    if sources.setdefault(family.name, source) != source:
        raise ExgenError(f"{name}: another file already defines the family '{family.name}'")
    return family


def _problem(
    number: int, spec: ProblemSpec, assignment: Assignment, family: Family, wording: Wording
) -> Problem:
    with located("given"):
        given = check_given(spec.given, family.givens)
    usable = {name: value for name, value in given.items() if name in {*family.givens, "covariance"}}
    shape = _shape(spec, assignment, family, usable)
    story_classes, story_features = wording.story_names(shape)
    class_names = _names("class_names", spec.class_names or story_classes, shape.classes)
    feature_names = _names("feature_names", spec.feature_names or story_features, shape.dimension)
    pinned = one_covariance_a_class(usable, shape.classes)
    if spec.tolerance and not (spec.tolerance.relative or spec.tolerance.absolute):
        raise ExgenError("tolerance: give a relative or an absolute tolerance greater than 0")
    questions = tuple(
        Question(
            f"{number}{letter}",
            name,
            points,
            _named(family.asks[name].form(shape), class_names, feature_names, wording),
        )
        for letter, (name, points) in zip(
            string.ascii_lowercase, _points(spec, family, shape).items(), strict=False
        )
    )
    return Problem(
        number=number,
        family=family.name,
        shape=shape,
        questions=questions,
        title=spec.title,
        introduction=spec.introduction,
        class_names=class_names,
        feature_names=feature_names,
        tolerance=spec.tolerance,
        follow_through=assignment.follow_through if spec.follow_through is None else spec.follow_through,
        pinned={name: value for name, value in pinned.items() if name in family.givens},
    )


def _shape(spec: ProblemSpec, assignment: Assignment, family: Family, given: Given) -> Shape:
    implied = sizes_of(given)
    with located("class_names") if spec.classes is None and spec.class_names else nullcontext():
        wanted = len(spec.class_names) or None if spec.classes is None else spec.classes
        classes = _size("classes", wanted, implied, family.classes, family.name)
    with located("feature_names") if spec.dimension is None and spec.feature_names else nullcontext():
        wanted = len(spec.feature_names) or None if spec.dimension is None else spec.dimension
        dimension = _size("dimension", wanted, implied, family.dimensions, family.name)
    # Three dimensions are work for the hand only with a diagonal matrix.
    usual = "diagonal" if dimension > 2 and "diagonal" in family.covariances else family.covariances[0]
    if spec.covariance and spec.covariance not in family.covariances:
        raise ExgenError(f"covariance: {family.name} offers {', '.join(family.covariances)}")
    difficulty = spec.difficulty or assignment.difficulty
    return Shape(dimension, classes, spec.covariance or usual, difficulty, spec.story, "reject_cost" in given)


def _size(
    field: str, wanted: int | None, implied: Mapping[str, int], offered: Sequence[int], family: str
) -> int:
    if field in implied and wanted not in (None, implied[field]):
        raise ExgenError(f"{field}: {wanted} does not fit the pinned givens, which have {implied[field]}")
    size = implied.get(field, offered[0] if wanted is None else wanted)
    pinned_freely = field in implied and len(offered) > 1
    if pinned_freely and size > MAX_PINNED_SIZE:
        raise ExgenError(f"{field}: a sheet's limit is {MAX_PINNED_SIZE}, not {size}")
    if size not in offered and not pinned_freely:
        raise ExgenError(f"{field}: {family} offers {' or '.join(map(str, sorted(offered)))}, not {size}")
    return size


def _names(field: str, names: Sequence[str], count: int) -> tuple[str, ...]:
    tidy = tuple(" ".join(name.split()) for name in names)
    if tidy and len(tidy) != count:
        raise ExgenError(f"{field}: {count} names are needed, not {len(tidy)}")
    if len({name.casefold() for name in tidy} - {""}) < len(tidy):
        raise ExgenError(f"{field}: the names must differ, and none may be empty")
    for position, name in enumerate(tidy, 1):
        numbered = re.fullmatch(r"(?:class|omega|[wωcx])?[ _]?(\d+)", name, re.IGNORECASE)
        if (numbered and int(numbered[1]) != position) or name.casefold() == "reject":
            raise ExgenError(f"{field}: as name number {position}, '{name}' would make answers ambiguous")
    return tidy


def _named(form: Form, class_names: Sequence[str], feature_names: tuple[str, ...], wording: Wording) -> Form:
    if form.kind == "function":
        form = replace(form, features=feature_names, classes=2)
    classes = tuple(class_names[: form.classes])
    if form.is_numeric:
        # With the names, "ill: 0.8, healthy: 0.2" and "ill if x > 2" can be read.
        return replace(form, options=classes, classes=len(classes))
    classes = classes or form.options[: form.classes]
    others = (wording.label(f"option {name}", default=name) for name in form.options[form.classes :])
    return replace(form, options=(*classes, *others))


def _points(spec: ProblemSpec, family: Family, shape: Shape) -> dict[str, float]:
    weights = {ask.name: ask.points for ask in family.asks_for(shape)}
    if spec.parts is not None:
        for name in spec.parts:
            if name in family.asks and name not in weights:
                raise ExgenError(f"parts: '{name}' is not asked with this number of classes or dimensions")
            if name not in weights:
                raise ExgenError(f"parts: {family.name} has no '{name}'; {suggest(name, weights)}")
        chosen = spec.parts if isinstance(spec.parts, dict) else weights
        weights = {name: chosen[name] for name in weights if name in spec.parts}
    if not weights:
        raise ExgenError("parts: choose at least one")
    if spec.points is None:
        return {name: float(f"{weight:.10g}") for name, weight in weights.items()}
    return dict(zip(weights, _apportioned(spec.points, list(weights.values())), strict=True))


def _apportioned(total: float, weights: Sequence[float]) -> list[float]:
    """Shares in hundredths (finer if need be) that add up to the total exactly: 0.34, 0.33 and 0.33."""
    whole, parts = Fraction(f"{total:.10g}"), [Fraction(str(weight)) for weight in weights]
    grain = Fraction(1, 100)
    while whole % grain or whole * min(parts) / sum(parts) < grain:
        grain /= 10
    exact = [whole * part / sum(parts) / grain for part in parts]
    grains = [math.floor(share) for share in exact]
    by_remainder = sorted(range(len(parts)), key=lambda index: grains[index] - exact[index])
    for index in by_remainder[: int(whole / grain) - sum(grains)]:
        grains[index] += 1
    return [float(count * grain) for count in grains]
