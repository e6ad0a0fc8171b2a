"""Wrong answers that are the right answers of one other sheet. This never changes a mark."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from ..exercises.key import Key, Part
from ..exercises.progress import Progress, silent
from .marking import Marker
from .misses import Miss, misses
from .results import Script
from .review import Note, excerpt

# A copied answer is as near its sheet's value as three digits allow, with room for rounded working.
_NEAR = 0.01
_MOST_CHANCE = 3e-3
"""The estimate of luck errs high: honest simulated students stay above 0.1."""
_MOST_CANDIDATES = 5


def copying_notes(key: Key, scripts: Sequence[Script], progress: Progress = silent) -> Iterator[Note]:
    marker = Marker(key)
    index = _Index(key)
    users: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for script in scripts:
        for marked in script.problems:
            users[marked.work.sheet, marked.problem.number].append(script.student.id)
    for script in progress(scripts, "Comparing"):
        # A known mistake explains an answer, and a variant with the priors swapped may well be on some sheet.
        unexplained = [miss for miss in misses(script) if not miss.mark.reasons]
        if len(unexplained) < 2:
            continue
        fits = [(miss, index.near(miss)) for miss in unexplained]
        for place in _candidates([sheets for _, sheets in fits]):
            sheet = key.sheets[place]
            evidence = [
                (miss, len(sheets))
                for miss, sheets in fits
                if place in sheets
                and marker.is_right(miss.marked.problem, miss.question, index.part(place, miss), miss.typed)
            ]
            if _is_beyond_chance(evidence, len(key.sheets)):
                number = evidence[0][0].marked.problem.number
                owners = ", ".join(users[sheet.code, number][:3]) or sheet.student or "nobody handed it in"
                answers = "; ".join(f"{miss.mark.part}: {excerpt(miss.mark.read_as)}" for miss, _ in evidence)
                detail = (
                    f"{len(evidence)} answers that do not fit this sheet are right for {sheet.code} "
                    f"({owners}), which may also be a mix-up of sheets. {answers}"
                )
                parts = " ".join(miss.mark.part for miss, _ in evidence)
                source = "; ".join(one.source for one in script.submissions)
                yield Note("copying", detail, script.student.id, " ".join(script.sheets), parts, source)
                break


def _candidates(fits: list[NDArray[np.intp]]) -> list[int]:
    """The sheets that fit several answers, the best first."""
    sheets, counts = np.unique(np.concatenate(fits), return_counts=True)
    best = np.argsort(-counts, kind="stable")[:_MOST_CANDIDATES]
    return sheets[best[counts[best] > 1]].tolist()


def _is_beyond_chance(evidence: list[tuple[Miss, int]], sheets: int) -> bool:
    """Each answer comes with how many sheets it fits: one that fits many says little."""
    # In a tiny set, two single numbers would otherwise be enough.
    chance = max(sheets, 100) * prod(_luck(miss, fitting, sheets) for miss, fitting in evidence)
    return len(evidence) > 1 and chance < _MOST_CHANCE


def _luck(miss: Miss, fitting: int, sheets: int) -> float:
    """The share of other sheets that this answer fits. Where it fits none, its own detail sets a floor."""
    details = len({abs(value) for value in miss.values} - {0})
    floor = 0.02 ** min(details, 2) if miss.question.form.kind != "matrix" else 0.02
    return max((fitting - 1) / sheets, floor)


class _Index:
    """Every sheet's right answers, by part and length, sorted on one entry so that a search is short."""

    def __init__(self, key: Key) -> None:
        self._key = key
        self._places = {
            question.id: (problem_place, part_place)
            for problem_place, problem in enumerate(key.problems)
            for part_place, question in enumerate(problem.questions)
        }
        self._tables: dict[tuple[str, int], tuple[NDArray[np.intp], NDArray[np.float64]]] = {}

    def part(self, sheet: int, miss: Miss) -> Part:
        problem, part = self._places[miss.question.id]
        return self._key.sheets[sheet].problems[problem].parts[part]

    def near(self, miss: Miss) -> NDArray[np.intp]:
        """The places of the sheets whose answer is close to this one."""
        sheets, entries = self._table(miss)
        values = _comparable(np.array([miss.values]), miss)[0]
        reach = _NEAR * np.abs(values) + 1e-9
        low, high = np.searchsorted(entries[-1], [values[-1] - reach[-1], values[-1] + reach[-1]])
        return sheets[low:high][(np.abs(entries[:, low:high].T - values) <= reach).all(axis=1)]

    def _table(self, miss: Miss) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        length = len(miss.values)
        if (miss.question.id, length) not in self._tables:
            answers = {place: self.part(place, miss).values for place in range(len(self._key.sheets))}
            answers = {place: values for place, values in answers.items() if len(values) == length}
            rows = _comparable(np.array(list(answers.values())).reshape(-1, length), miss)
            order = np.argsort(rows[:, -1], kind="stable")
            self._tables[miss.question.id, length] = (
                np.array(list(answers), np.intp)[order],
                rows[order].T.copy(),
            )
        return self._tables[miss.question.id, length]


def _comparable(rows: NDArray[np.float64], miss: Miss) -> NDArray[np.float64]:
    """A function counts up to a positive multiple."""
    if miss.question.form.kind != "function":
        return rows
    return rows / np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-300)
