"""Find and fill the text templates, the lecturer's own before the built-in ones.

A text template is a file of sections. Each starts with a line `=== name` and is Jinja with `<< value >>`,
`<% statement %>` and `<# comment #>`, which leaves braces to LaTeX.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import jinja2

from ..exercises.chain import Family
from ..exercises.errors import ExgenError, suggest
from ..exercises.key import Shape
from . import tex
from .markup import literal, spans, text_of

HERE = Path(__file__).parent
SHARED_FILES = ("common.md", "mistakes.md", "stories.md", "feedback.md", "lms.md", "print.md")
_OPEN_ENDED = ("story ", "classes ", "features ", "option ")
MAX_TEMPLATE_BYTES = 500_000

_SECTION = re.compile(r"^=== *(.*?) *\n", re.MULTILINE)
# Quoted text, filters and attributes match too, but leave the group empty.
_WORD = re.compile(r""""[^"]*"|'[^']*'|[|.]\w+|([A-Za-z_]\w*)""")
_CODE = re.compile(r"<<.*?>>|<%.*?%>", re.DOTALL)

_jinja = jinja2.Environment(
    variable_start_string="<<",
    variable_end_string=">>",
    block_start_string="<%",
    block_end_string="%>",
    comment_start_string="<#",
    comment_end_string="#>",
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
    optimized=False,
)
_jinja.filters |= tex.FILTERS
_jinja.globals["zip"] = zip


@dataclass(frozen=True)
class Section:
    place: str
    source: str

    @cached_property
    def words(self) -> frozenset[str]:
        """Every name that it may look up, so that no other step is computed for it."""
        return frozenset(_WORD.findall(" ".join(_CODE.findall(self.source))))

    @cached_property
    def _template(self) -> jinja2.Template:
        return _jinja.from_string(self.source)

    def render(self, values: Mapping[str, Any]) -> str:
        if not self.words and "<#" not in self.source:
            return self.source
        with template_faults(self.place):
            return self._template.render(values)


@contextmanager
def template_faults(place: str) -> Iterator[None]:
    try:
        yield
    except (jinja2.TemplateError, TypeError, ValueError, LookupError, ArithmeticError) as error:
        raise ExgenError(f"{place}: {error}") from None


class Wording:
    """`overrides` maps a file name to the lecturer's text for it. A section that it lacks stays built-in."""

    def __init__(self, overrides: Mapping[str, str], family: Family | None = None) -> None:
        self.overrides, self.family = overrides, family
        self._sections: dict[str, Section] = {}
        for file in (*SHARED_FILES, *([f"{family.name}.md"] if family else [])):
            inline = family.template if family and file not in SHARED_FILES else None
            self._sections |= sections(self._place(file), inline or built_in(file) or "")
            self._sections |= sections(f"templates/{file}", overrides.get(file, ""))

    def _place(self, file: str) -> str:
        is_inline = self.family and self.family.template and file not in SHARED_FILES
        return f"the template of the family {file.removesuffix('.md')}" if is_inline else f"templates/{file}"

    def source(self, file: str) -> str | None:
        """A whole template file, such as a page."""
        return self.overrides.get(file, built_in(file))

    def find(self, name: str) -> Section | None:
        return self._sections.get(name)

    def section(self, name: str) -> Section:
        if name not in self._sections:
            file = f"{self.family.name}.md" if self.family else SHARED_FILES[0]
            raise ExgenError(f"{self._place(file)}: the section '=== {name}' is missing")
        return self._sections[name]

    def label(self, name: str, /, default: str | None = None, **values: Any) -> str:
        """A section as one line of plain text."""
        if default is not None and name not in self._sections:
            return default
        shown = {key: literal(value) if isinstance(value, str) else value for key, value in values.items()}
        return text_of(spans(self.section(name).render(shown)))

    def stories(self) -> list[str]:
        return [name.removeprefix("story ") for name in self._sections if name.startswith("story ")]

    def story_names(self, shape: Shape) -> tuple[list[str], list[str]]:
        """The class and feature names of the shape's story."""
        if shape.story is None:
            return [], []
        if shape.story not in self.stories():
            raise ExgenError(f"story: there is no '{shape.story}'; {suggest(shape.story, self.stories())}")
        classes = self.label(f"classes {shape.story} {shape.classes}", default="").split(", ")
        features = self.label(f"features {shape.story}", default="").split(", ")
        return list(filter(None, classes)), list(filter(None, features[: shape.dimension]))


@cache
def sections(place: str, source: str) -> dict[str, Section]:
    _, *pieces = _SECTION.split(source + "\n")
    return {
        name: Section(f"{place}, section '{name}'", body.strip())
        for name, body in zip(pieces[::2], pieces[1::2], strict=True)
    }


@cache
def built_in_files() -> dict[str, Path]:
    """File names are unique across the folders, so an override needs no folder."""
    return {path.name: path for path in sorted(HERE.glob("*/*")) if path.parent.name != "__pycache__"}


@cache
def built_in(file: str) -> str | None:
    path = built_in_files().get(file)
    return path.read_text(encoding="utf-8") if path else None


def read_overrides(folder: Path) -> dict[str, str]:
    """The files of a lecturer's `templates/` folder that are named like a built-in one or a family's."""
    overrides = {}
    for path in sorted(folder.glob("*")):
        if path.is_file() and (path.name in built_in_files() or path.suffix == ".md"):
            if path.stat().st_size > MAX_TEMPLATE_BYTES:
                raise ExgenError(f"{path}: larger than the limit of {MAX_TEMPLATE_BYTES // 1000} kB")
            try:
                overrides[path.name] = path.read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                raise ExgenError(f"{path}: a template must be saved as UTF-8") from None
    return overrides


def unused_overrides(overrides: Mapping[str, str], own_families: Collection[str]) -> Iterator[str]:
    """A note for each file or section that nothing will look for, such as a misspelt one."""
    shared = [name for file in SHARED_FILES for name in sections(file, built_in(file) or "")]
    everything = "\n".join(overrides.values())
    for file, source in overrides.items():
        if not file.endswith(".md") or file.removesuffix(".md") in own_families:
            continue
        if built_in(file) is None:
            texts = [other for other in built_in_files() if other.endswith(".md")]
            yield f"templates/{file} is not used; {suggest(file, texts)}"
            continue
        own = sections(file, built_in(file) or "")
        for name in sections(file, source):
            is_called = f'"{name}"' in everything or f"'{name}'" in everything
            if name not in (*own, *shared) and not is_called and not name.startswith(_OPEN_ENDED):
                yield f"templates/{file}: the section '{name}' is not used; {suggest(name, own)}"
