"""Name the known mistakes that give a wrong answer."""

from collections.abc import Sequence
from dataclasses import replace

from ..exercises.chain import Family, Mistake
from ..exercises.key import Question
from ..exercises.work import Work
from .comparison import SIDES_NOT_STATED, SIDES_REVERSED
from .routes import Answer, Marked, Route, compare_along


def diagnose(
    answer: Answer, work: Work, routes: Sequence[Route], earlier: Sequence[Marked]
) -> tuple[str, ...]:
    """Every match from the right working, or if there is none, from the student's own."""
    mistakes = _suspects(work.family, answer.question, earlier)
    for route in [Route(work), *(route for route in routes if route.slips and not route.work.mistake)]:
        used = route.work.sources_of(answer.question.name)
        fits = {
            mistake.code: compare_along(replace(route, work=route.work.with_mistake(mistake)), answer)
            for mistake in mistakes
            if mistake.step in used
        }
        if exact := [code for code, fit in fits.items() if fit.credit == 1]:
            return tuple(exact)
        for sides in (SIDES_NOT_STATED, SIDES_REVERSED):
            # Reversing the sides twice would only say that the answer is nearly right.
            if codes := [code for code, fit in fits.items() if fit.sides == sides and code != SIDES_REVERSED]:
                return (*codes, sides)
    return ()


def _suspects(family: Family, question: Question, earlier: Sequence[Marked]) -> list[Mistake]:
    if not question.form.is_numeric:
        # A wrong class agrees with most mistakes by chance, so only those made in choosing it are named.
        return [mistake for mistake in family.mistakes.values() if mistake.step == question.name]
    # This part is worked from those, so a mistake on the way to them was not made.
    settled = [
        one.name
        for one in earlier
        if one.is_right and one.answer.question.form.is_numeric and family.rests_on(question.name, one.name)
    ]
    return [
        mistake
        for mistake in family.mistakes.values()
        if family.rests_on(question.name, mistake.step)
        and (
            family.asks[question.name].afresh
            or not any(family.rests_on(name, mistake.step) for name in settled)
        )
    ]
