"""The answer file as exgen writes it. `grader.intake` reads it back, however it was edited."""

import re
from collections.abc import Iterable, Mapping
from typing import cast, get_args

from .forms import Form, Kind, Quantity
from .key import Question

# These comments let `exgen check` read the answers without the key.
_EXPECTS = re.compile(
    r"#\s*(?P<id>\d+[a-z]) expects (?P<kind>number|vector|matrix|thresholds|function|choice|labels)"
    r"(?:, size (?P<size>\d{1,2}))?(?:, degree (?P<degree>[12]))?(?:, (?P<classes>\d{1,2}) classes)?"
    rf"(?P<probability>, probability)?(?:, for (?P<quantity>{'|'.join(get_args(Quantity))}))?"
    r"(?: \((?P<options>.*?)\))?(?:, features \((?P<features>.*)\))?\s*"
)


def answer_file(
    code: str, student: str | None, questions: Iterable[Question], answers: Mapping[str, str] | None = None
) -> str:
    lines = [f"sheet: {code}", f"student: {student or ''}"]
    for question in questions:
        lines += ["", _expects(question), f"{question.id}: {(answers or {}).get(question.id, '')}"]
    return "\n".join(lines) + "\n"


def expected_forms(text: str) -> dict[str, Form]:
    """The form of each part, as far as the file still has its comments."""
    forms = {}
    for found in filter(None, map(_EXPECTS.fullmatch, text.splitlines())):
        options, features = (
            tuple(found[names].split(" | ")) if found[names] else () for names in ("options", "features")
        )
        forms[found["id"]] = Form(
            cast(Kind, found["kind"]),
            size=int(found["size"] or 1),
            degree=int(found["degree"] or 1),
            probability=bool(found["probability"]),
            options=options,
            classes=int(found["classes"] or 0),
            features=features,
            quantity=cast(Quantity | None, found["quantity"]),
        )
    return forms


def _expects(question: Question) -> str:
    form = question.form
    return (
        f"# {question.id} expects {form.kind}"
        + (f", size {form.size}" if form.kind in ("vector", "matrix", "function") else "")
        + (f", degree {form.degree}" if form.kind == "function" else "")
        + (f", {form.classes} classes" if form.classes else "")
        + (", probability" if form.probability else "")
        + (f", for {form.quantity}" if form.quantity else "")
        + (f" ({' | '.join(form.options)})" if form.options else "")
        + (f", features ({' | '.join(form.features)})" if form.features else "")
    )
