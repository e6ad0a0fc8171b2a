"""Find a family by name: a built-in one, or one from the lecturer's own Python file."""

import pkgutil
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from types import ModuleType

from . import families
from .chain import Family, inputs_of
from .errors import ExgenError, suggest

DEFAULT_FAMILIES = ("linear", "risk", "error")

_OWN_FILE = "<family> "


def built_in_names() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(families.__path__)]


def find_family(name: str, own_sources: Mapping[str, str] | None = None) -> Family:
    if own_sources and name in own_sources:
        return family_from_source(own_sources[name], f"{name}.py")
    if name not in built_in_names():
        raise ExgenError(f"family: there is no '{name}'; {suggest(name, built_in_names())}")
    return import_module(f".{name.replace('-', '_')}", families.__name__).family


@cache
def family_from_source(source: str, file_name: str) -> Family:
    """Run the lecturer's own file, which sets `family`."""
    module = ModuleType(f"exgen_family_{abs(hash(source))}")
    sys.modules[module.__name__] = module
    try:
        code = compile(source, _OWN_FILE + file_name, "exec")
    except SyntaxError as error:
        raise ExgenError(f"{file_name}, line {error.lineno}: {error.msg}") from None
    with faults_in_own_families():
        exec(code, module.__dict__)
    family = getattr(module, "family", None)
    if not isinstance(family, Family):
        raise ExgenError(f"{file_name}: it must set `family = Family(...)`")
    _check_names(family, file_name)
    return family


@contextmanager
def faults_in_own_families() -> Iterator[None]:
    """Report an exception in the lecturer's code as their error, with its line."""
    try:
        yield
    except ExgenError:
        raise
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(_OWN_FILE)]
        if not frames:
            raise
        place = f"{frames[-1].filename.removeprefix(_OWN_FILE)}, line {frames[-1].lineno}"
        raise ExgenError(f"{place}: {type(error).__name__}: {error}") from None


def _check_names(family: Family, file_name: str) -> None:
    if not family.givens or not family.asks:
        raise ExgenError(f"{file_name}: the family needs at least one given and one `Ask`")
    known = ["shape", *family.givens, *family.steps]
    checks = [*family.steps.values(), *family.mistakes.values(), *family.rules, *family.requirements]
    formulas = [check.formula for check in checks] + family.balanced
    used = [name for formula in formulas for name in inputs_of(formula)]
    used += [name for formula in family.givens.values() for name in inputs_of(formula) if name != "draw"]
    for name in [*used, *family.asks, *(mistake.step for mistake in family.mistakes.values())]:
        if name not in known:
            raise ExgenError(f"{file_name}: '{name}' is not a given or a step; {suggest(name, known)}")
