"""`exgen families`, `init` and `templates`: what a lecturer writes an assignment with."""

from itertools import product
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..exercises.errors import ExgenError, suggest
from .terminal import say


def families() -> None:
    """List the families of problems, with their parts and options."""
    from ..exercises.catalogue import built_in_names, find_family
    from ..exercises.key import Shape
    from ..templates.wording import Wording

    for family in map(find_family, built_in_names()):
        sizes = product(family.dimensions, family.classes)
        shapes = [Shape(dimension, classes, family.covariances[0]) for dimension, classes in sizes]
        parts = [
            f"{ask.name} ({ask.points:g})" + ("" if ask.when(shapes[0]) else "*")
            for ask in family.asks.values()
        ]
        options = {"classes": family.classes, "dimension": family.dimensions}
        covariances = {"covariance": family.covariances} if max(family.dimensions) > 1 else {}
        say(f"{family.name}: {Wording({}, family).label('summary')}")
        for name, values in ({"parts": parts} | options | covariances | {"given": family.givens}).items():
            say(f"  {name:<11} {', '.join(map(str, values))}")
        say()
    say(
        "Points are in brackets, and the first value of an option is its default. * Not in the default shape."
    )
    say("Every family also takes difficulty (standard, easy, hard)")
    say(f"and story ({', '.join(Wording({}).stories())}).")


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
