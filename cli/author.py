"""`exgen families`, `init` and `templates`: what a lecturer writes an assignment with."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from ..exercises.errors import ExgenError, suggest
from .terminal import say


def families(name: Annotated[str | None, Argument(metavar="[NAME]")] = None) -> None:
    """List the families of problems, with their parts and options. Name one to see its mistakes too."""
    from ..exercises.catalogue import built_in_names, find_family
    from ..templates.listing import family_lines, mistake_lines, option_lines

    for family in map(find_family, [name] if name else built_in_names()):
        for line in [*family_lines(family), *(mistake_lines(family) if name else ()), ""]:
            say(line)
    for line in option_lines():
        say(line)


def init(path: Annotated[Path, Argument(metavar="[FILE]")] = Path("assignment.toml")) -> None:
    """Write a commented assignment file to edit."""
    from ..templates.wording import built_in_files

    _copy(built_in_files()["assignment.toml"], path)
    say(f"Wrote {path}. Edit it, then run: exgen make {path} --n 20")


def templates(names: Annotated[list[str] | None, Argument(metavar="[NAME]...")] = None) -> None:
    """List the built-in templates, or copy some into ./templates to reword or translate them."""
    from ..templates.wording import built_in_files

    files = {name: path for name, path in built_in_files().items() if name != "assignment.toml"}
    for name in names or ():
        if name not in files:
            raise ExgenError(f"there is no template '{name}'; {suggest(name, files)}")
        _copy(files[name], Path("templates", name))
        say(f"Wrote templates/{name}. It applies to assignment files in this folder.")
    if not names:
        for folder in dict.fromkeys(path.parent for path in files.values()):
            say(f"{folder.name + ':':<7}{', '.join(name for name in files if files[name].parent == folder)}")


def _copy(source: Path, target: Path) -> None:
    if target.exists():
        raise ExgenError(f"{target}: it exists already, and was left as it is")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(source.read_bytes())
