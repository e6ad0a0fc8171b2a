"""Give students their sheets."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..exercises.catalogue import find_family
from ..exercises.codes import MAX_SHEETS, sheet_codes
from ..exercises.errors import ExgenError
from ..exercises.key import Key, Sheet
from ..exercises.progress import Progress
from ..exercises.roster import Student
from .dealing import Dealer, deal_sheets


def issue(key: Key, students: Sequence[Student | None], progress: Progress) -> tuple[Key, list[str]]:
    """The key with a new sheet for each student after those that it has, and notes for the lecturer."""
    if len(key.sheets) + len(students) > MAX_SHEETS:
        raise ExgenError(f"a set holds at most {MAX_SHEETS:,} sheets")
    dealers = [
        Dealer(
            find_family(problem.family, key.families),
            problem,
            key.seed,
            [sheet.problems[index] for sheet in key.sheets],
        )
        for index, problem in enumerate(key.problems)
    ]
    hands = deal_sheets(dealers, key.sheets)
    issued = {sheet.code for sheet in key.sheets}
    codes = (code for code in sheet_codes(key.set, key.seed) if code not in issued)
    sheets = [
        Sheet(next(codes), student.id, next(hands), student.name, student.identifiers)
        if student
        else Sheet(next(codes), None, next(hands))
        for student in progress(students, "Drawing")
    ]
    notes = [
        f"problem {dealer.screen.problem.number}: {note}" for dealer in dealers for note in _notes(dealer)
    ]
    return replace(key, sheets=(*key.sheets, *sheets)), notes


def _notes(dealer: Dealer) -> list[str]:
    notes = []
    if waived := dealer.screen.waived:
        more = f"; and {len(waived) - 4} more" if len(waived) > 4 else ""
        notes.append(
            f"used as you set it, though it breaks these fairness rules: {'; '.join(waived[:4])}{more}"
        )
    if dealer.ran_out and len(dealer.dealt) > 1:
        notes.append(f"it has only {len(dealer.dealt):,} fair variants, so some students share one")
    elif dealer.ran_out:
        notes.append("it is the same on every sheet")
    for place, question in enumerate(dealer.screen.problem.questions):
        answers = {variant.parts[place].values for variant in dealer.dealt}
        if question.form.kind == "choice" and len(dealer.dealt) >= 12 and len(answers) == 1:
            notes.append(f"{question.id} has the same answer on every sheet, so it can be passed on")
    return notes
