"""One module an output format. Each has:

- `WRITES`: a glob, within the set, that shows that the set has this format;
- `caveats(key)`: what the format cannot carry. It raises `ExgenError` where the export would be wrong;
- `write(job)`, which returns the lecturer's next steps.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ...exercises.catalogue import faults_in_own_families
from ...exercises.errors import ExgenError, suggest
from ...exercises.key import Key, Sheet
from ...exercises.progress import Progress
from ...templates.documents import Documents

FORMATS = ("html", "pdf", "latex", "moodle", "canvas", "qti21", "blackboard", "gradescope")
HAND_OUT = "Hand out the files in students/. Everything else in the set gives answers away."


@dataclass(frozen=True)
class Job:
    key: Key
    sheets: Sequence[Sheet]
    """Those that need files of their own: all of the key's, or the ones just added."""
    folder: Path
    """Where to write. It is moved into `set_dir` when all is done."""
    set_dir: Path
    progress: Progress

    @cached_property
    def documents(self) -> Documents:
        return Documents(self.key)

    def path(self, relative: str) -> Path:
        path = self.folder / relative
        path.parent.mkdir(exist_ok=True)
        return path


def write_formats(names: Sequence[str], job: Job, tell: Callable[[Iterable[str]], None]) -> tuple[str, ...]:
    """Gives the next steps. Nothing is written until every format has accepted the set and had its say."""
    writers = {name: _writer(name) for name in map(str.lower, names)}
    with faults_in_own_families():
        tell([f"{name}: {note}" for name, writer in writers.items() for note in writer.caveats(job.key)])
        steps = [step for writer in writers.values() for step in writer.write(job)]
    # Formats share some steps, but the indented ones belong under their own heading.
    return tuple(step for at, step in enumerate(steps) if step.startswith(" ") or step not in steps[:at])


def formats_in(set_dir: Path) -> list[str]:
    return [name for name in FORMATS if any(set_dir.glob(_writer(name).WRITES))] or ["html"]


def _writer(name: str) -> ModuleType:
    if name not in FORMATS:
        raise ExgenError(f"--format: there is no '{name}'; {suggest(name, FORMATS)}")
    return import_module(f".{name}", __name__)
