"""An answer file, however it was edited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...exercises.errors import ExgenError
from ..review import Note, excerpt
from ..submissions import MAX_ANSWER, SHEET_CODE, Submission, sheet_code, sheet_work

MAX_CHARACTERS = 1_000_000

# No part is called x, y or z, so a line that starts `4x` continues a formula.
PART = (
    r"(?:(?:part|problem|question|answer|q|p)\.? ?)?\(?(?P<number>[1-9]\d?) ?[._-]? ?\(?(?P<letter>[a-w])"
    r"(?![^\W_])"
)

_BULLET = r"(?:[-*•>] |\*\*|\[)*"
_MARK = r"(?P<mark>\** ?[)\]]?\**\s*(?::=|=>|->|[:=：＝→]|[.,;](?=\s|$))\**|(?:\.\)|[)\].,;])\**|\*\*)?"
_LABEL = re.compile(rf"{_BULLET}{PART}{_MARK}(?P<rest>.*)", re.IGNORECASE)
_LETTER = re.compile(r"\(?(?P<letter>[a-f])(?P<mark>\)[:.]?|:|\. )(?P<rest>.*)", re.IGNORECASE)
_HEADING = re.compile(r"[#*=\- ]*(?:problem|question|exercise) ([1-9]\d?)\b(?:[:.*=\- ]\D*)?", re.IGNORECASE)
_FIELD = re.compile(
    rf"{_BULLET}(?:(?P<sheet>sheet[ _]?(?:code|id)?|code)|(?P<name>(?:full |student )?name)"
    rf"|student(?:[ _]?(?:id|number|no|e-?mail))?|id|e-?mail|username)\b{_MARK}(?P<rest>.*)",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-=_*~`]{3,}")
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|$)|^#.*")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\x1a]")
_WIDE_LABEL = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DASHES = ("-", "–", "—")


@dataclass
class _Entry:
    part: str
    is_bare: bool
    """Nothing but a space, if that, follows the label."""
    lines: list[str]


@dataclass
class _Draft:
    """One student's share of a file. Several may have been pasted together."""

    sheets: list[str] = field(default_factory=list)
    identifiers: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    entries: list[_Entry] = field(default_factory=list)
    title: list[str] = field(default_factory=list)
    stray: list[str] = field(default_factory=list)


def read_answer_text(text: str, source: str) -> list[Submission | Note]:
    """Empty if no line has a part's label."""
    if len(text) > MAX_CHARACTERS:
        raise ExgenError(f"longer than an answer file's limit of {MAX_CHARACTERS:,} characters")
    return [found for draft in _drafts(text) if draft.entries for found in _finish(draft, source)]


def part_id(label: re.Match[str]) -> str:
    return f"{int(label['number'])}{label['letter'].lower()}"


def _drafts(text: str) -> list[_Draft]:
    drafts = [draft := _Draft()]
    entry = problem = None
    after_gap = False
    for raw in _INVISIBLE.sub("", text).splitlines():
        line = raw.replace("\xa0", " ").strip()
        line = line[:8].translate(_WIDE_LABEL) + line[8:]
        if (heading := _HEADING.fullmatch(line[:200])) and not _label(line, None):
            entry, problem = None, heading[1]
            continue
        line = _COMMENT.sub("", line).strip()
        if not line or _RULE.fullmatch(line):
            after_gap = True
            continue
        if labelled := _label(line, problem):
            draft.entries.append(entry := labelled)
        elif (found := _FIELD.match(line)) and (value := _field_value(found)) is not None:
            kind = "sheets" if found["sheet"] else "names" if found["name"] else "identifiers"
            if _starts_another(draft, kind, value):
                drafts.append(draft := _Draft())
            getattr(draft, kind).append(value)
            entry = None
        elif entry and not (after_gap and any(entry.lines) and _is_prose(line)):
            entry.lines.append(line)
        else:
            (draft.stray if draft.entries else draft.title).append(line)
            entry = None
        after_gap = False
    # A signature under the answers is no new student.
    if len(drafts) > 1 and not draft.entries:
        drafts[-2].stray += filter(None, draft.sheets + draft.identifiers)
    return drafts


def _label(line: str, problem: str | None) -> _Entry | None:
    if found := _LABEL.match(line):
        # Without punctuation, `4 I` and `2e-3` are the rest of an answer.
        is_value = found["letter"].lower() > "h" or re.match(r"\d+\.?e[-+−]\d", line, re.IGNORECASE)
        if found["mark"] or not is_value:
            return _Entry(part_id(found), not found["mark"], [found["rest"].strip()])
    if problem and (found := _LETTER.match(line)):
        return _Entry(problem + found["letter"].lower(), False, [found["rest"].strip()])
    return None


def _field_value(found: re.Match[str]) -> str | None:
    """None for a title that only starts like a field, such as `Sheet 3 answers`."""
    rest = found["rest"].strip()
    value = excerpt(rest.lstrip("".join(_DASHES)), 200)
    is_evident = SHEET_CODE.search(value) if found["sheet"] else " " not in value
    return value if found["mark"] or rest.startswith(_DASHES) or is_evident else None


def _starts_another(draft: _Draft, kind: str, value: str) -> bool:
    earlier = getattr(draft, kind)
    return bool(draft.entries and earlier and kind != "names" and value not in earlier)


def _is_prose(line: str) -> bool:
    return not re.search(r"[\d\[\](){}=<>+ω]", line)


def _finish(draft: _Draft, source: str) -> Iterator[Submission | Note]:
    answers: dict[str, str] = {}
    doubts = {}
    for part, typed, doubt in _answers(draft.entries):
        if typed and answers.get(part, typed) not in ("", typed):
            typed, doubt = (
                f"{answers[part][:MAX_ANSWER]}\n{typed}",
                "the file gives this part more than one answer",
            )
        answers[part] = typed or answers.get(part, "")
        if doubt:
            doubts[part] = doubt
    signed = tuple(dict.fromkeys(filter(None, draft.identifiers[:5] + draft.names[:5])))
    sheet = _sheet(draft, source)
    yield Submission(source, sheet_work(sheet, answers, doubts), signed, name=next(iter(draft.names), None))
    if draft.stray:
        detail = f"this belongs to no part and was not marked: {excerpt(' '.join(draft.stray), 200)}"
        yield Note("stray_text", detail, next(iter(signed), ""), sheet, source=source)


def _answers(entries: list[_Entry]) -> Iterator[tuple[str, str, str]]:
    """Each part, answer and doubt. The file's other lines tell whether `1a - 3` means 3 or -3."""
    filled = [entry for entry in entries if entry.lines[0]]
    dashed = [entry.is_bare and entry.lines[0].startswith(_DASHES) for entry in filled]
    always_dashes = len(filled) > 1 and all(dashed)
    some_spaces = sum(entry.is_bare for entry in filled) > sum(dashed)
    for entry in entries:
        first, doubt = entry.lines[0], ""
        if entry.is_bare and first.startswith(_DASHES):
            is_spaced = not first[1:2].strip()
            if always_dashes or (is_spaced and not some_spaces):
                first = first[1:].strip()
            elif is_spaced:
                doubt = "the dash after the label may or may not be a minus sign"
        yield entry.part, "\n".join([first, *entry.lines[1:]]).strip(), doubt


def _sheet(draft: _Draft, source: str) -> str:
    """From the `sheet:` line, or else from the title or the file's name."""
    codes = [code for code in map(sheet_code, draft.sheets) if code]
    if codes:
        return max(codes, key=lambda code: bool(SHEET_CODE.fullmatch(code)))
    nearby = SHEET_CODE.findall(" ".join([*draft.title, re.split(r"[/\\]", source)[-1]]))
    # Words such as `week-2345` have a code's shape, but not its capitals.
    return next((code for code in nearby if code.isupper()), "")
