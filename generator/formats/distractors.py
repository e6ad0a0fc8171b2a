"""The wrong value that each typical mistake puts in each box, for an LMS that gives feedback by value."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np

from ...exercises.answers import entries_of
from ...exercises.chain import Family, Mistake
from ...exercises.key import Problem, Question, Variant
from ...exercises.tolerance import NOISE
from ...exercises.work import Work, rows
from ...templates.documents import CHUNK

Slips: TypeAlias = list[tuple[str, tuple[float, ...]]]
"""For one part of one variant: each mistake's code, and the entries that it leads to."""


def slips_in(family: Family, problem: Problem, variants: Sequence[Variant]) -> Iterator[list[Slips]]:
    """For each variant in turn, a list a part."""
    mistakes = [_mistakes_in(family, problem, question) for question in problem.questions]
    for start in range(0, len(variants), CHUNK):
        work = Work.of(family, problem.shape, [variant.given for variant in variants[start : start + CHUNK]])
        for question in problem.questions:
            work.sources_of(question.name)  # Worked once, so that each mistake redoes only what it changes.
        mistaken = {mistake.code: work.with_mistake(mistake) for own in mistakes for mistake in own}
        columns = [
            [(mistake.code, _columns(mistaken[mistake.code], question)) for mistake in own]
            for question, own in zip(problem.questions, mistakes, strict=True)
        ]
        for index in range(work.count):
            yield [[(code, entries[index]) for code, entries in part] for part in columns]


def _mistakes_in(family: Family, problem: Problem, question: Question) -> list[Mistake]:
    """A wrong class agrees with most mistakes by chance, so only those made in choosing it are named."""
    names = [asked.name for asked in problem.questions]
    return [
        mistake
        for mistake in family.mistakes.values()
        if mistake.step == question.name
        or (question.form.is_numeric and question.name in family.first_parts(mistake.step, names))
    ]


def _columns(work: Work, question: Question) -> list[tuple[float, ...]]:
    values = rows(work[question.name])
    columns = np.where(np.abs(values) < NOISE, 0, values).T.tolist()
    if question.form.kind == "thresholds":
        return [tuple(sorted(filter(math.isfinite, column))) for column in columns]
    return [entries_of(question.form, column) for column in columns]
