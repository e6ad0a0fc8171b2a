"""A set's statements, prompts and worked solutions as blocks, ready for any output format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from ..exercises.catalogue import find_family
from ..exercises.key import Key, Part, Problem, Question, Sheet, Variant
from ..exercises.maths import phi
from ..exercises.tolerance import ANSWER_DIGITS, WORKING_DIGITS
from ..exercises.work import Work, each_variant
from . import tex
from .figures import draw_figure
from .markup import Blocks, Paragraph, Span, Spans, figure_line, literal, parse, plain_blocks, spans
from .wording import Wording

# Steps are computed for this many variants at a time.
CHUNK = 500


class Documents:
    def __init__(self, key: Key) -> None:
        self.title = key.title
        self.wording = Wording(key.templates)
        self.introduction = plain_blocks(key.introduction)
        self.max_points = key.max_points
        self._own_instructions = plain_blocks(key.instructions)
        self.problems = [ProblemWording(key, problem) for problem in key.problems]

    def sheet_texts(self, sheets: Sequence[Sheet]) -> Iterator[tuple["VariantText", ...]]:
        """For each sheet in turn, a text a problem."""
        columns = [
            problem.texts([sheet.problems[index] for sheet in sheets])
            for index, problem in enumerate(self.problems)
        ]
        return zip(*columns, strict=True)

    @cached_property
    def instructions(self) -> Blocks:
        """The lecturer's own, then the rounding and the conventions."""
        values = {"working_digits": WORKING_DIGITS, "answer_digits": ANSWER_DIGITS}
        values["follow_through"] = all(p.problem.follow_through for p in self.problems)
        return self._own_instructions + parse(self.wording.section("instructions").render(values))

    @cached_property
    def needs_phi(self) -> bool:
        return any(problem.needs_phi for problem in self.problems)

    @cached_property
    def phi_table(self) -> Blocks:
        """The whole table, since a list of the values needed would give the thresholds away."""
        table = [[f"{phi(row / 10 + column / 100):.4f}" for column in range(10)] for row in range(40)]
        return parse(self.wording.section("phi table").render({"table": table}))


class ProblemWording:
    """What reads the same in every variant of a problem."""

    def __init__(self, key: Key, problem: Problem) -> None:
        self.problem = problem
        self.family = find_family(problem.family, key.families)
        self.wording = Wording(key.templates, self.family)
        self.title = problem.title or self.wording.label("title", default=problem.family)
        self.values: dict[str, Any] = {
            "shape": problem.shape,
            "classes": range(1, problem.shape.classes + 1),
            "class_names": [literal(name) for name in problem.class_names],
            "feature_names": [literal(name) for name in problem.feature_names],
            "asked": [question.name for question in problem.questions],
            "tolerance": problem.tolerance,
            "fine_parts": [one for one in problem.questions if (one.form.digits or 0) > ANSWER_DIGITS],
            "named": self._named,
        }
        prompts = [self.wording.section(f"ask {question.name}") for question in problem.questions]
        self.needs_phi = any(r"\Phi" in prompt.source for prompt in prompts)
        self.hints = {question.id: self._hint(question) for question in problem.questions}

    def texts(self, variants: Sequence[Variant]) -> Iterator["VariantText"]:
        for start in range(0, len(variants), CHUNK):
            chunk = variants[start : start + CHUNK]
            steps = _Steps(Work.of(self.family, self.problem.shape, [variant.given for variant in chunk]))
            yield from (VariantText(self, variant, steps, index) for index, variant in enumerate(chunk))

    def mistake(self, code: str) -> Spans:
        """The sentence that teaches, worded as "consistent with"."""
        section = self.wording.find(f"mistake {code}")
        lesson = section.render(self.values) if section else literal(code.replace("_", " ")) + "."
        return spans(self.wording.section("consistent with").render({"lesson": lesson}))

    def answer(self, question: Question, part: Part) -> Spans:
        form = question.form
        if form.is_numeric:
            return (Span("maths", tex.answer(form, part.values)),)
        options = [
            self._named(i + 1) if i < form.classes else literal(form.options[i])
            for i in map(int, part.values)
        ]
        return spans((", " if form.kind == "labels" else f" {self.wording.label('or')} ").join(options))

    def _named(self, number: int) -> str:
        """A class as running text names it."""
        names = self.problem.class_names
        return rf"$\omega_{{{number}}}$" + (f" ({literal(names[number - 1])})" if names else "")

    def _hint(self, question: Question) -> Spans:
        """How to type this kind of answer."""
        form = question.form
        options = [literal(option) for option in form.options]
        values = self.values | {"form": form, "others": options[form.classes :]}
        return spans(self.wording.section(f"type {form.kind}").render(values))


class _Steps:
    """The values of a chunk of variants as plain lists, each computed when a template first names it."""

    def __init__(self, work: Work) -> None:
        self.names = {*work.family.givens, *work.family.steps}
        self._work = work
        self._lists: dict[str, Sequence[Any]] = {}

    def __getitem__(self, name: str) -> Sequence[Any]:
        if name not in self._lists:
            value = self._work[name]
            self._lists[name] = [None] * self._work.count if value is None else each_variant(value)
        return self._lists[name]


@dataclass(frozen=True)
class QuestionText:
    question: Question
    prompt: Blocks
    hint: Spans


class VariantText:
    def __init__(self, wording: ProblemWording, variant: Variant, steps: _Steps, index: int) -> None:
        self.wording, self.variant = wording, variant
        self.problem, self.title = wording.problem, wording.title
        self._steps, self._index = steps, index

    @cached_property
    def statement(self) -> Blocks:
        story = self._blocks(f"story {self.problem.shape.story}") if self.problem.shape.story else ()
        names = self._blocks("names") if self.problem.class_names or self.problem.feature_names else ()
        tolerance = self._blocks("own tolerance") if self.problem.tolerance else ()
        digits = self._blocks("more digits") if self.problem.shape.digits > WORKING_DIGITS else ()
        opening = plain_blocks(self.problem.introduction) + story + names
        return opening + self._blocks("statement") + digits + tolerance

    @cached_property
    def questions(self) -> list[QuestionText]:
        return [
            QuestionText(question, self._blocks(f"ask {question.name}"), self.wording.hints[question.id])
            for question in self.problem.questions
        ]

    @cached_property
    def solution(self) -> Blocks:
        """Every part up to the last one asked, since the later ones rest on the earlier."""
        words, last = self.wording.wording, self.problem.questions[-1].name
        asked = {
            part.name: (q, part) for q, part in zip(self.problem.questions, self.variant.parts, strict=True)
        }
        blocks: Blocks = ()
        for ask in self.wording.family.asks_for(self.problem.shape):
            heading = f"({asked[ask.name][0].id})" if ask.name in asked else words.label("working")
            blocks += (Paragraph((Span("text", heading),), "heading"),)
            if words.find(f"solve {ask.name}"):
                blocks += self._blocks(f"solve {ask.name}")
            if ask.name in asked:
                lead = (Span("bold", words.label("answer")), Span("text", " "))
                blocks += (Paragraph(lead + self.wording.answer(*asked[ask.name]), "answer"),)
            if ask.name == last:
                break
        return blocks + (self._blocks("figures") if words.find("figures") else ())

    def _blocks(self, name: str) -> Blocks:
        figures: list[str] = []
        earlier = tex.shown_digits.set(self.problem.shape.digits)
        try:
            return parse(self._render(figures, name), figures)
        finally:
            tex.shown_digits.reset(earlier)

    def _render(self, figures: list[str], name: str, /, **extra: Any) -> str:
        section = self.wording.wording.section(name)
        values = {word: self._steps[word][self._index] for word in section.words & self._steps.names}
        if "figure" in section.words:
            values["figure"] = partial(self._figure, figures)
        if "section" in section.words:
            values["section"] = partial(self._render, figures)
        return section.render(self.wording.values | values | extra)

    def _figure(self, figures: list[str], kind: str, caption: str, /, **extra: Any) -> str:
        given = {name: self._steps[name][self._index] for name in self.variant.given}
        figures.append(draw_figure(kind, given | extra))
        return figure_line(len(figures) - 1, caption)
