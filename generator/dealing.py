"""Deal a problem's fair variants, one a sheet: none twice until they run out, and no answer a good guess."""

import hashlib
import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.json import encode

from ..exercises.answers import answer_text, entries_of
from ..exercises.chain import Family
from ..exercises.errors import ExgenError, located
from ..exercises.exact import as_fraction, exact_of
from ..exercises.key import Part, Problem, Sheet, Variant
from ..exercises.work import Work
from .screening import BATCH, Candidates, Outcome, Screen

# After so many batches with nothing new of a kind, that kind has run out.
DRY_BATCHES = 30
# Enough candidates to tell which outcomes occur.
PILOT = 100
# An outcome rarer than this share of the commonest is not waited for.
RAREST = 0.01
REDEALS = 1000


class Dealer:
    """What it deals depends on the seed alone, never on how many are taken."""

    def __init__(self, family: Family, problem: Problem, seed: str, issued: Sequence[Variant] = ()) -> None:
        self.screen = Screen(family, problem)
        self.dealt = list({encode(variant.given): variant for variant in issued}.values())
        self.ran_out = False
        digest = hashlib.sha256(f"{seed} {problem.number} {problem.family}".encode()).digest()
        self._drawing, self._ordering = np.random.default_rng(int.from_bytes(digest)).spawn(2)
        self._waiting: dict[Outcome, deque[tuple[Candidates, int]]] = defaultdict(deque)
        self._batches = 0
        self._last_new: dict[Outcome, int] = {}
        self._seen: set[int] = set()
        if issued:
            self._seen.update(
                self.screen.fingerprints(Work.of(family, problem.shape, [v.given for v in issued])).tolist()
            )
        self.variants = self._deal()

    def _deal(self) -> Iterator[Variant]:
        with located(f"problem {self.screen.problem.number}"):
            yield from self._each_once()
        self.ran_out = True
        while True:
            yield from (self.dealt[i] for i in self._ordering.permutation(len(self.dealt)))

    def _each_once(self) -> Iterator[Variant]:
        for wanted in self._schedule():
            while not self._waiting[wanted] and self._batches - self._last_new[wanted] < DRY_BATCHES:
                self._draw_batch()
            self._draw_until(1)
            queue = self._waiting[wanted] or max(self._waiting.values(), key=len)
            if not queue:
                break
            self.dealt.append(self._variant(*queue.popleft()))
            yield self.dealt[-1]
        if not self.dealt:
            raise ExgenError(
                f"no fair variant in {self._batches * BATCH:,} draws; "
                f"the hardest rule to meet was that {self.screen.harshest}"
            )

    def _schedule(self) -> Iterator[Outcome]:
        """Each outcome once, in a fresh order, again and again."""
        self._draw_until(PILOT, at_most=DRY_BATCHES)
        counts = Counter({outcome: len(queue) for outcome, queue in self._waiting.items()})
        outcomes = sorted(o for o, count in counts.items() if count >= RAREST * max(counts.values()))
        while outcomes:
            yield from (outcomes[i] for i in self._ordering.permutation(len(outcomes)))

    def _draw_until(self, waiting: int, at_most: float = float("inf")) -> None:
        while sum(map(len, self._waiting.values())) < waiting and self._batches < min(
            at_most, max(self._last_new.values(), default=0) + DRY_BATCHES
        ):
            self._draw_batch()

    def _draw_batch(self) -> None:
        fair = self.screen.fair(self._drawing)
        self._batches += 1
        if not fair.work.count:
            return
        work = fair.work
        # Only the givens are kept, since a long run holds many batches.
        lean = Candidates(Work(work.family, work.shape, work.given), None, fair.targets)
        traits = zip(self.screen.fingerprints(work).tolist(), self.screen.outcomes(work), strict=True)
        for index, (fingerprint, outcome) in enumerate(traits):
            if fingerprint not in self._seen:
                self._seen.add(fingerprint)
                self._waiting[outcome].append((lean, index))
                self._last_new[outcome] = self._batches

    def _variant(self, batch: Candidates, index: int) -> Variant:
        family, problem = self.screen.family, self.screen.problem
        given = {
            name: problem.pinned.get(name) or exact_of(value[..., index].tolist())
            for name, value in batch.work.given.items()
        }
        parts = []
        for question in problem.questions:
            target, logarithm = batch.targets[question.name], family.asks[question.name].logarithm
            entries = entries_of(question.form, target.values[:, index].tolist())
            values = tuple(float(as_fraction(entry) or entry) for entry in entries)
            spreads = tuple(
                float(f"{spread:.3g}") for spread in target.spreads[: len(values), index].tolist()
            )
            under_logarithm = float(batch.work[logarithm][index]) if logarithm else None
            answer = answer_text(question.form, values, under_logarithm=under_logarithm)
            parts.append(Part(question.id, question.name, question.points, answer, values, spreads))
        return Variant(problem.family, given, tuple(parts))


def deal_sheets(dealers: Sequence[Dealer], issued: Sequence[Sheet]) -> Iterator[tuple[Variant, ...]]:
    """Whole sheets go on differing after each problem's own variants have run out, while they can."""
    seen = {encode([variant.given for variant in sheet.problems]) for sheet in issued}
    while True:
        hand, tries = (), 0
        while not hand or (encode([variant.given for variant in hand]) in seen and tries < REDEALS):
            hand = tuple(next(dealer.variants) for dealer in dealers)
            tries += 1 if len(seen) < math.prod(len(dealer.dealt) for dealer in dealers) else REDEALS
        seen.add(encode([variant.given for variant in hand]))
        yield hand
