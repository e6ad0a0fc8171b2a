"""`key.json`: everything needed to grade a set and to render it again."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from .errors import ExgenError, located
from .exact import floats_of
from .forms import Form
from .model import Given

FORMAT = 1
KEY_FILE = "key.json"
HANDOUT_FILE = "sheets.csv"

Covariance: TypeAlias = Literal["isotropic", "diagonal", "full"]
Difficulty: TypeAlias = Literal["easy", "standard", "hard"]


class Shape(Struct, frozen=True):
    """The structure that every variant of a problem shares."""

    dimension: int
    classes: int
    covariance: Covariance
    difficulty: Difficulty = "standard"
    story: str | None = None
    reject: bool = False
    """Whether the lecturer pinned a reject cost."""
    digits: int = 4
    """To keep in the working. Pinned givens that are large beside their differences need more."""


class Tolerance(Struct, frozen=True, forbid_unknown_fields=True):
    """A lecturer's own tolerance. The wider of the two applies."""

    relative: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    absolute: Annotated[float, Meta(ge=0, le=1e30)] = 0.0


class Question(Struct, frozen=True):
    """One asked part, as it is on every sheet."""

    id: str
    name: str
    points: float
    form: Form

    @property
    def max_points(self) -> Decimal:
        """Points are added as decimals, so that totals are exact."""
        return Decimal(f"{self.points:.10g}")


class Problem(Struct, frozen=True):
    """What all variants of one problem share."""

    number: int
    family: str
    shape: Shape
    questions: tuple[Question, ...]
    title: str = ""
    introduction: str = ""
    class_names: tuple[str, ...] = ()
    feature_names: tuple[str, ...] = ()
    tolerance: Tolerance | None = None
    follow_through: float = 1.0
    pinned: Given = {}

    @property
    def max_points(self) -> Decimal:
        return sum((question.max_points for question in self.questions), Decimal(0))


class Part(Struct, frozen=True, gc=False):
    """The right answer to one question of one variant."""

    id: str
    name: str
    points: float
    answer: str
    """A text that earns full marks."""
    values: tuple[float, ...]
    """The entries. For a choice, each right option's index (several if they tie)."""
    spreads: tuple[float, ...]
    """How far working to four digits can move each entry."""


class Variant(Struct, frozen=True, gc=False):
    family: str
    given: Given
    parts: tuple[Part, ...]


class Sheet(Struct, frozen=True, gc=False):
    code: str
    student: str | None
    problems: tuple[Variant, ...]
    name: str | None = None
    identifiers: dict[str, str] = {}
    """Whatever else the roster knows the student by."""


class Key(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    set: str
    seed: str
    title: str
    introduction: str = ""
    instructions: str = ""
    problems: tuple[Problem, ...]
    templates: dict[str, str] = {}
    """The lecturer's template overrides, by file name."""
    families: dict[str, str] = {}
    """The Python source of the lecturer's own families, by family name."""
    sheets: tuple[Sheet, ...]

    @property
    def max_points(self) -> Decimal:
        return sum((problem.max_points for problem in self.problems), Decimal(0))


class _Header(Struct):
    format: int


def encode_key(key: Key) -> bytes:
    """A line a sheet: compact, yet easy to search."""
    head = msgspec.json.format(msgspec.json.encode(msgspec.structs.replace(key, sheets=())), indent=1)
    sheets = b",\n".join(map(msgspec.json.encode, key.sheets))
    return head[: head.rindex(b"[]")] + b"[\n" + sheets + b"\n]\n}\n"


def load_key(set_dir: Path) -> Key:
    path = set_dir / KEY_FILE
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ExgenError(f"{path}: {error.strerror}; is {set_dir} a set that `exgen make` wrote?") from None
    try:
        data = data.decode("utf-8-sig")
        stored = msgspec.json.decode(data, type=_Header).format
        if stored > FORMAT:
            raise ValueError
        key = msgspec.json.decode(data, type=Key)
        _check(key)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, ExgenError) as error:
        raise ExgenError(f"{path}: the key is damaged ({error}); restore it from a copy") from None
    except ValueError:
        raise ExgenError(
            f"{path}: its format is newer than this exgen reads ({FORMAT}); upgrade exgen"
        ) from None
    return key


def _check(key: Key) -> None:
    if key.format < 1 or not key.sheets or not key.problems:
        raise ExgenError("it has no valid format, no problems or no sheets")
    if len({sheet.code for sheet in key.sheets}) < len(key.sheets):
        raise ExgenError("two sheets have one code")
    asked = [[(question.id, question.points) for question in problem.questions] for problem in key.problems]
    for sheet in key.sheets:
        if asked != [[(part.id, part.points) for part in variant.parts] for variant in sheet.problems]:
            raise ExgenError(f"sheet {sheet.code} does not have the set's parts and points")
        if not sheet.code.replace("-", "").isalnum():
            raise ExgenError(f"{sheet.code!r} is not a sheet code")
        with located(f"sheet {sheet.code}"):
            for problem, variant, first in zip(
                key.problems, sheet.problems, key.sheets[0].problems, strict=True
            ):
                _check_variant(problem, variant, first)


def _check_variant(problem: Problem, variant: Variant, first: Variant) -> None:
    if variant.family != problem.family or variant.given.keys() != first.given.keys():
        raise ExgenError(f"problem {problem.number} is not the one that the set's other sheets have")
    for given in variant.given.values():
        floats_of(given)
    for question, part in zip(problem.questions, variant.parts, strict=True):
        if len(part.values) != len(part.spreads) or question.form.entries not in (None, len(part.values)):
            raise ExgenError(f"{part.id} has too few values or spreads, or too many")
