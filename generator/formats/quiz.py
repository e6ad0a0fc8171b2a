"""What the LMS formats share: a pool of questions for each problem, and what boxes cannot carry."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from ...exercises.codes import variant_code
from ...exercises.errors import ExgenError
from ...exercises.fields import Field, fields_of
from ...exercises.key import Key, Problem, Variant
from ...templates.documents import ProblemWording, VariantText
from . import Job


@dataclass(frozen=True)
class Item:
    """One variant as a question."""

    code: str
    text: VariantText
    fields: list[list[Field]]
    """A list a part."""


def pool(key: Key, problem: Problem) -> dict[str, Variant]:
    """By code. Sheets that have the same variant share the question of the first."""
    index = key.problems.index(problem)
    first: dict[bytes, tuple[str, Variant]] = {}
    for sheet in key.sheets:
        variant = sheet.problems[index]
        first.setdefault(
            msgspec.json.encode(variant.given), (variant_code(sheet.code, problem.number), variant)
        )
    return dict(first.values())


def fields_in(problem: Problem, variant: Variant) -> list[list[Field]]:
    return [fields_of(problem, *asked) for asked in zip(problem.questions, variant.parts, strict=True)]


def items(job: Job, wording: ProblemWording, variants: dict[str, Variant]) -> Iterator[Item]:
    codes = job.progress(list(variants), f"Writing problem {wording.problem.number}")
    for code, text in zip(codes, wording.texts(list(variants.values())), strict=True):
        yield Item(code, text, fields_in(wording.problem, text.variant))


def box_caveats(key: Key) -> list[str]:
    counted = []
    for index, problem in enumerate(key.problems):
        for position, question in enumerate(problem.questions):
            if question.form.kind not in ("thresholds", "labels"):
                continue
            counted.append(question.id)
            for sheet in key.sheets:
                if not sheet.problems[index].parts[position].values:
                    raise ExgenError(
                        f"problem {problem.number}: on sheet {sheet.code} the answer to {question.id} is "
                        f"'none', which boxes cannot ask for; leave '{question.name}' out of its `parts`"
                    )
    return [f"the boxes of {', '.join(counted)} show how many values there are to find"] if counted else []


def point_list(key: Key) -> str:
    return ", ".join(f"problem {p.number}: {p.max_points.normalize():f}" for p in key.problems)


def box_names(problem: Problem, fields: list[list[Field]]) -> list[list[str]]:
    """A name for each box, such as `box_1a_2`, which no formula holds."""
    return [
        [f"box_{question.id}_{number}" for number in range(1, len(own) + 1)]
        for question, own in zip(problem.questions, fields, strict=True)
    ]
