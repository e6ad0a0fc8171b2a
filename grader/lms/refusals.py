"""Downloads that are easily taken for the right one. Each gets a message that says what to do instead."""

import re

from ...exercises.errors import ExgenError
from ...exercises.tables import TITLE_ROWS, Table, heading
from .gradebook import gradebook_of

_USE_FILES = "have students hand in answer files, or copy the answers into a table with a column a part"
# By the titles that the header has, without their numbers.
_REFUSED = {
    ("itemid", "itemtype", "earnedpoints"): "a Canvas New Quizzes report, which exgen cannot read for "
    "certain; it reads Student Analysis of a Classic quiz",
    ("questionid", "possiblepoints", "autoscore"): "Blackboard's test results, which exgen cannot read for "
    f"certain; {_USE_FILES}",
    (
        "qtext",
        "answermatch",
    ): f"Brightspace's attempt details, which exgen cannot read for certain; {_USE_FILES}",
}
_MOODLE_MARK = re.compile(r".{0,12}\d.{0,3} /\d+(?:[.,]\d+)?")
_MOODLE_JSON = re.compile(r'\s*\[\s*\[\s*\{\s*"')
_MOODLE_PAGE = re.compile(r"<table border=1 cellspacing=0 cellpadding=3>")


def refuse_other_reports(table: Table, source: str) -> None:
    for row in table.rows[:TITLE_ROWS]:
        titles = {heading(title[:40]).rstrip("0123456789") for title in row.cells}
        for telling, cause in _REFUSED.items():
            if titles.issuperset(telling):
                raise ExgenError(cause)
        if len(row.cells) > 6 and _MOODLE_MARK.fullmatch(row.cells[-1]) and row is table.rows[0]:
            raise ExgenError("Moodle's Grades report, which has no answers; download Results > Responses")


def refuse_gradebook(table: Table, source: str) -> None:
    if gradebook := gradebook_of(table):
        raise ExgenError(f"{gradebook.lms.title()}'s gradebook, which has no answers; give it as --roster")


def refuse_other_formats(text: str) -> None:
    if _MOODLE_JSON.match(text) or _MOODLE_PAGE.search(text[:5000]):
        raise ExgenError("a Moodle report as JSON or HTML; download it as CSV, XLSX or ODS")
