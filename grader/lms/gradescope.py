"""What runs inside a Gradescope autograder: mark one upload, and write `results.json`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...exercises.errors import ExgenError
from ...exercises.key import Key, Sheet, load_key
from ...exercises.roster import comparable
from ...templates.documents import Documents, ProblemWording
from ...templates.markup import Paragraph
from ...templates.plain import plain_lines
from ...templates.wording import Wording
from ..assessment import assess
from ..intake.receiving import receive
from ..marks import Mark
from ..register import Register
from ..results import Script
from ..review import Note, by_urgency, excerpt

# These are about the upload itself. The others name classmates, or say what the parts' own lines say.
_FOR_STUDENTS = (
    *("unreadable_file", "unreadable_row", "unknown_sheet", "duplicate"),
    *("mistyped_sheet", "unknown_part", "stray_text", "no_answers"),
)
# One student's number in an LMS may be another's Student ID.
_LMS_NUMBERS = ("canvas_id", "moodle_participant")
_WIDTH = 100


class _User(Struct):
    email: str | None = None
    sid: str | int | None = None

    @property
    def identifiers(self) -> list[str]:
        """Not the name, which students can change and may share."""
        return [comparable(str(one)) for one in (self.email, self.sid) if one]

    def holds(self, sheet: Sheet) -> bool:
        known = (value for kind, value in sheet.identifiers.items() if kind not in _LMS_NUMBERS)
        login = comparable(self.email or "").partition("@")[0]
        return bool(sheet.student) and not {login, *self.identifiers}.isdisjoint(
            map(comparable, filter(None, (sheet.student, *known)))
        )


class _Metadata(Struct):
    users: list[_User] = []


def run(root: Path) -> None:
    """`root` is Gradescope's `/autograder`."""
    metadata = msgspec.json.decode((root / "submission_metadata.json").read_bytes(), type=_Metadata)
    results = _results(load_key(root / "source"), root / "submission", metadata.users)
    common = {"stdout_visibility": "hidden", "test_output_format": "text", "test_name_format": "text"}
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_bytes(msgspec.json.encode(common | results))


def _results(key: Key, folder: Path, users: Sequence[_User]) -> dict[str, Any]:
    documents, register = Documents(key), Register(key)
    words = documents.wording
    own = [sheet for sheet in key.sheets if any(user.holds(sheet) for user in users)]
    account = own[-1].student if own else next((one for user in users for one in user.identifiers), None)
    script, notes = _assess(key, register, folder, account)
    lines = [
        f"{note.source}: {note.detail}".replace(f"{folder}/", "").removeprefix(": ")
        for note in sorted(notes, key=by_urgency)
        if note.concern in _FOR_STUDENTS
    ]
    if script is None:
        return {"score": 0, "tests": [_receipt(words, [words.label("upload missing"), *lines], ok=False)]}

    sheets = [register.sheets[code] for code in script.sheets]
    if users and (borrowed := [sheet.code for sheet in sheets if sheet.student and sheet not in own]):
        who = users[0].email or account or ""
        refusal = words.label("upload borrowed", sheet=borrowed[0], account=who, own=own and own[-1].code)
        return {"score": 0, "tests": [_receipt(words, [refusal], ok=False)]}

    files = ", ".join(one.source.removeprefix(f"{folder}/") for one in script.submissions)
    lines.insert(0, words.label("upload read", file=files, sheet=", ".join(script.sheets)))
    if not users:
        lines.append(words.label("upload no account"))
    lines += ["", *(_reading(words, mark) for mark in script.marks), "", words.label("upload closing")]
    is_read = not script.is_blank and all(mark.status != "unreadable" for mark in script.marks)
    tests = [_receipt(words, lines, ok=is_read), *_marked(documents, script)]
    return {"score": float(script.points), "tests": tests}


def _assess(
    key: Key, register: Register, folder: Path, account: str | None
) -> tuple[Script | None, list[Note]]:
    """All the files count as the account's, whoever signed them."""
    try:
        received = receive([folder]).received
    except ExgenError as error:
        return None, [Note("unreadable_file", str(error))]
    submissions = [
        replace(one, signed=(), account={"id": account}, drawn=False) if account else one
        for file in received
        for one in file.submissions
    ]
    scripts, notes = assess(key, register, submissions)
    return next(iter(scripts), None), notes + [note for file in received for note in file.notes]


def _receipt(words: Wording, lines: Sequence[str], *, ok: bool) -> dict[str, Any]:
    """All that is shown before the grades are published. It never depends on what is right."""
    return {
        "name": words.label("upload heading"),
        "status": "passed" if ok else "failed",
        "output": "\n".join(lines),
        "visibility": "visible",
    }


def _reading(words: Wording, mark: Mark) -> str:
    if mark.status == "unreadable":
        return f"{mark.part}: {words.label('status unreadable')}: {mark.read_as}"
    return f"{mark.part}: {words.label('status blank') if mark.status == 'blank' else mark.read_as}"


def _marked(documents: Documents, script: Script) -> Iterator[dict[str, Any]]:
    for wording, marked in zip(documents.problems, script.problems, strict=True):
        for place, mark in enumerate(marked.marks):
            answer = marked.variant.parts[place].answer if marked.variant else None
            yield {
                "name": f"({mark.part}) {wording.title}",
                "score": float(mark.points),
                "max_score": float(mark.max_points),
                "output": "\n".join(_feedback(wording, mark, answer)),
                "visibility": "after_published",
            }


def _feedback(wording: ProblemWording, mark: Mark, answer: str | None) -> Iterator[str]:
    label = wording.wording.label
    yield label(f"status {mark.status}")
    if mark.typed:
        yield f"{label('you wrote')}: {excerpt(mark.typed, 300)}"
        yield f"{label('why unreadable' if mark.status == 'unreadable' else 'read as')}: {mark.read_as}"
    if answer and mark.status != "correct":
        yield f"{label('right answer')}: {answer}"
    if mark.status == "partial" and mark.entries:
        yield label("entries right", right=mark.entries[0], count=mark.entries[1])
    if mark.follows:
        yield label("follows from", parts=", ".join(mark.follows))
    if mark.points < mark.max_points:
        yield from plain_lines(tuple(Paragraph(wording.mistake(code)) for code in mark.reasons), _WIDTH)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
