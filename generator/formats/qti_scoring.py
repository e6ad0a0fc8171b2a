"""The grader's rules for a part, as QTI 2.1 response processing.

Tolerances are written as guarded ranges: engines disagree on `equal`, and some read a blank as 0.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...exercises.fields import ChoiceField, Field, NumberField
from ...exercises.key import Question
from ...exercises.tolerance import EDGE


def option_name(index: int) -> str:
    return f"option_{index + 1}"


def scoring(questions: Sequence[Question], names: list[list[str]], fields: list[list[Field]]) -> str:
    """`names` holds the response identifier of each box of each part."""
    return "\n".join([_set("SCORE", _number(0)), *map(_part, questions, names, fields)])


def _part(question: Question, names: list[str], fields: list[Field]) -> str:
    points, hits = _number(question.points), list(map(_is_right, names, fields))
    if len(fields) == 1 or question.form.kind in ("function", "labels"):
        return _when(_joined("and", hits), _add("SCORE", points))
    numbers = [field for field in fields if isinstance(field, NumberField)]
    if question.form.kind == "thresholds":
        if all(_ranges(lower)[-1][1] < _ranges(upper)[0][0] for lower, upper in pairwise(numbers)):
            hits = [_joined("or", [_is_right(name, field) for name in names]) for field in fields]
        counting = [_when(hit, _add("RIGHT", _ONE)) for hit in hits]
    else:
        counting = map(_entry, names, numbers, hits)
    right, counted = _variable("RIGHT"), _variable("COUNTED")
    share = f"<divide><product>{points}{right}</product>{counted}</divide>"
    return "\n".join(
        [
            _set("RIGHT", _number(0)) + _set("COUNTED", _number(len(fields))),
            *counting,
            _when(f"<gte>{right}{counted}</gte>", _add("SCORE", points), _add("SCORE", share)),
        ]
    )


def _entry(name: str, field: NumberField, hit: str) -> str:
    """A zero that should be zero earns nothing by itself, so a page of zeros scores 0."""
    if not field.window.accepts(0):
        return _when(hit, _add("RIGHT", _ONE))
    return _when(hit, _when(_within(name, 0, 0), _add("COUNTED", _number(-1)), _add("RIGHT", _ONE)))


def _is_right(name: str, field: Field) -> str:
    if isinstance(field, ChoiceField):
        picks = (
            f'<baseValue baseType="identifier">{option_name(index)}</baseValue>' for index in field.right
        )
        tests = [f"<match>{_variable(name)}{pick}</match>" for pick in picks]
    else:
        tests = [_within(name, *ends) for ends in _ranges(field)]
    return f"<and><not><isNull>{_variable(name)}</isNull></not>{_joined('or', tests)}</and>"


def _ranges(field: NumberField) -> list[tuple[float, float]]:
    """In increasing order, each widened as `Window.accepts` does."""
    low, high, shorts = field.window
    give = EDGE * max(-low, high)
    return sorted([(low - give, high + give), *((short - give, short + give) for short in shorts)])


def _within(name: str, low: float, high: float) -> str:
    typed = _variable(name)
    return f"<and><gte>{typed}{_number(low)}</gte><lte>{typed}{_number(high)}</lte></and>"


def _joined(operator: str, tests: Iterable[str]) -> str:
    first, *rest = tests
    return f"<{operator}>{first}{''.join(rest)}</{operator}>" if rest else first


def _when(test: str, then: str, otherwise: str = "") -> str:
    otherwise = otherwise and f"<responseElse>{otherwise}</responseElse>"
    return f"<responseCondition><responseIf>{test}{then}</responseIf>{otherwise}</responseCondition>"


def _add(outcome: str, amount: str) -> str:
    return _set(outcome, f"<sum>{_variable(outcome)}{amount}</sum>")


def _set(outcome: str, value: str) -> str:
    return f'<setOutcomeValue identifier="{outcome}">{value}</setOutcomeValue>'


def _variable(name: str) -> str:
    return f'<variable identifier="{name}"/>'


def _number(value: float) -> str:
    return f'<baseValue baseType="float">{value:.14g}</baseValue>'


_ONE = _number(1)
