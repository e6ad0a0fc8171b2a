"""A made-up class's answer files: exact, rounded, mistaken and blank."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from ..exercises.answer_file import answer_file
from ..exercises.answers import answer_text, entries_of
from ..exercises.catalogue import faults_in_own_families, find_family
from ..exercises.errors import ExgenError
from ..exercises.exact import text_of
from ..exercises.key import KEY_FILE, Key, Problem, Variant, load_key
from ..exercises.progress import Progress, silent
from ..exercises.tolerance import cut
from ..exercises.work import Work, rows
from .submissions import MADE_UP

_SPELLINGS: tuple[Callable[[float], str], ...] = (
    text_of,
    "{:.4g}".format,
    "{:.3g}".format,
    "{:.3g}".format,
    lambda value: f"{cut(value):g}",
)


def simulate(
    set_dir: str | Path | None = None,
    out: str | Path = "submissions",
    *,
    seed: int | str = 0,
    progress: Progress = silent,
) -> list[Path]:
    """Write an answer file for each sheet. Without `set_dir`, the newest set under `sets/` is used."""
    key, out = load_key(Path(set_dir) if set_dir else _newest_set()), Path(out)
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ExgenError(f"{out}: it is not an empty folder; made-up answers must not mix with real ones")
    out.mkdir(parents=True, exist_ok=True)
    questions = [question for problem in key.problems for question in problem.questions]
    written = []
    for number, sheet in enumerate(progress(key.sheets, "Simulating"), 1):
        rng = random.Random(f"{seed} {sheet.code}")
        skill, spell = rng.betavariate(4, 2), rng.choice(_SPELLINGS)
        answers: dict[str, str] = {}
        with faults_in_own_families():
            for problem, variant in zip(key.problems, sheet.problems, strict=True):
                answers |= _attempt(key, problem, variant, skill, spell, rng)
        written.append(out / f"{sheet.code}.txt")
        student = sheet.student or f"student{number:03}@example.com"
        written[-1].write_bytes(
            answer_file(sheet.code, student, questions, answers).encode() + MADE_UP + b"\n"
        )
    return written


def _newest_set() -> Path:
    keys = [path for path in Path("sets").glob(f"*/{KEY_FILE}") if not path.parent.name.startswith(".")]
    if not keys:
        raise ExgenError("there is no set under sets/; run `exgen make` first, or give --set")
    return max(keys, key=lambda path: path.stat().st_mtime_ns).parent


def _attempt(
    key: Key,
    problem: Problem,
    variant: Variant,
    skill: float,
    spell: Callable[[float], str],
    rng: random.Random,
) -> dict[str, str]:
    family = find_family(problem.family, key.families)
    entries = [part.values for part in variant.parts]
    if rng.random() > skill and family.mistakes:
        # Families list their commoner mistakes first.
        mistakes = list(family.mistakes.values())
        (mistake,) = rng.choices(mistakes, [1 / (rank + 2) for rank in range(len(mistakes))])
        work = Work.of(family, problem.shape, [variant.given]).with_mistake(mistake)
        entries = [entries_of(q.form, rows(work[q.name])[:, 0].tolist()) for q in problem.questions]
    answers = {}
    for question, values in zip(problem.questions, entries, strict=True):
        luck = rng.random() / (1.01 - skill)
        if luck < 0.12 or not all(map(math.isfinite, values)):
            continue
        if luck < 0.24 and question.form.is_numeric and values:
            values = (*values[:-1], values[-1] * rng.choice((-1, 0.5, 0.8, 1.2, 2)))
        answers[question.id] = answer_text(question.form, values, spell)
    return answers
