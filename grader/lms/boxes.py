"""Share out a quiz's responses among the parts. Only the key says how many boxes each part has."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from ...exercises.fields import Field, NumberField, fields_of
from ...exercises.key import Key
from ..review import Note
from ..submissions import MAX_ANSWER, Received, Submission, Work
from . import canvas, moodle

_SPLITTERS = {"moodle": moodle.split_response, "canvas": canvas.split_response}


class Boxes:
    """The boxes of each variant, by part."""

    def __init__(self, key: Key) -> None:
        self._places = {problem.number: place for place, problem in enumerate(key.problems)}
        self._problems = key.problems
        self._sheets = {sheet.code: sheet for sheet in key.sheets}
        self._known: dict[tuple[str, int], dict[str, list[Field]]] = {}

    def of(self, work: Work) -> dict[str, list[Field]]:
        """Empty if the key has no such variant."""
        if work.sheet not in self._sheets or work.problem not in self._places:
            return {}
        if (variant := (work.sheet, work.problem)) not in self._known:
            place = self._places[work.problem]
            problem, parts = self._problems[place], self._sheets[work.sheet].problems[place].parts
            self._known[variant] = {
                question.id: fields_of(problem, question, part)
                for question, part in zip(problem.questions, parts, strict=True)
            }
        return self._known[variant]


def with_answers(received: Sequence[Received], key: Key) -> Iterator[Received]:
    boxes = Boxes(key)
    for file in received:
        submissions = tuple(_shared_out(one, boxes) if one.attempt else one for one in file.submissions)
        if _are_right_answers(submissions, boxes):
            source = submissions[0].source.rpartition(", row ")[0]
            note = Note("unreadable_file", moodle.RIGHT_ANSWERS_ONLY, source=source)
            yield replace(file, submissions=(), notes=(note,))
        else:
            yield replace(file, submissions=submissions)


def _shared_out(submission: Submission, boxes: Boxes) -> Submission:
    is_finished = submission.attempt is not None and submission.attempt.is_finished
    work = (_answered(one, submission.lms, boxes.of(one) if is_finished else {}) for one in submission.work)
    return replace(submission, work=tuple(work))


def _answered(work: Work, lms: str, fields: dict[str, list[Field]]) -> Work:
    response, work = work.response, replace(work, response="")
    if not fields or (lms == "moodle" and response == "-"):
        return work
    count = sum(map(len, fields.values()))
    shown = response[:MAX_ANSWER]
    texts = _SPLITTERS[lms](response, count)
    if texts is None:
        cause = (
            f"{lms.title()}'s report does not give this question's {count} boxes, as when a student types <; "
            f"see the attempt in {lms.title()}"
        )
        return replace(work, answers=dict.fromkeys(fields, shown or "?"), doubts=dict.fromkeys(fields, cause))
    answers, doubts, remaining = {}, {}, iter(texts)
    for part, own in fields.items():
        typed = list(islice(remaining, len(own)))
        answers[part] = shown if None in typed else tuple(text[:MAX_ANSWER] for text in map(str, typed))
        if None in typed:
            doubts[part] = "a box holds one of Moodle's own labels, so it is unclear where the box ends"
        elif any(len(text or "") > MAX_ANSWER for text in typed):
            doubts[part] = f"a box holds more than {MAX_ANSWER:,} characters"
    return replace(work, answers=answers, doubts=doubts)


def _are_right_answers(submissions: Sequence[Submission], boxes: Boxes) -> bool:
    """Whatever its title, a column that is the key to the digit, where Moodle took marks off, is the key."""
    attempts = [one for one in submissions if one.lms == "moodle" and one.attempt and not one.is_blank]
    if not any(
        one.attempt and one.lms_points is not None and one.lms_points < (one.attempt.out_of or 0)
        for one in attempts
    ):
        return False
    return all(
        text.replace(",", ".") == field.shown
        if isinstance(field, NumberField)
        else text in (field.options[index] for index in field.right)
        for one in attempts
        for work in one.work
        for part, typed in work.answers.items()
        for field, text in zip(boxes.of(work)[part], typed, strict=False)
    )
