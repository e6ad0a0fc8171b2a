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
from .chain import Family
from .errors import ExgenError, located, suggest
from .vetting import vet

DEFAULT_FAMILIES = ("linear", "risk", "error")

_OWN_FILE = "<family> "
# Words in numpy's complaints, and what they mean in a family.
_ADVICE = {
    "truth value of an array": "a value holds many variants, which `if`, `and`, `or`, `not`, `max` and `min` "
    "cannot test; use np.where, &, |, ~ and axis=0",
    "converted to Python scalars": "a value holds many variants; use numpy's functions, such as np.exp",
}

_loaded: dict[str, Family] = {}


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules(families.__path__))


def find_family(name: str, own_sources: Mapping[str, str] | None = None) -> Family:
    if own_sources and name in own_sources:
        return family_from_source(own_sources[name], f"{name}.py")
    if name not in built_in_names():
        raise ExgenError(f"family: there is no '{name}'; {suggest(name, built_in_names())}")
    return import_module(f".{name.replace('-', '_')}", families.__name__).family


def family_from_source(source: str, file_name: str) -> Family:
    """Run the lecturer's own file, which sets `family`. Later faults are reported under its first name."""
    if source not in _loaded:
        _loaded[source] = _load(source, file_name)
    return _loaded[source]


def _load(source: str, file_name: str) -> Family:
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
    for name, value in vars(module).items():
        if getattr(value, "__qualname__", "").startswith("Chain.mistake."):
            raise ExgenError(f"{file_name}: mistake '{name}': name its step, as in @family.mistake(\"step\")")
    try:
        with faults_in_own_families(), located(file_name):
            vet(family)
    except (TypeError, ValueError) as error:
        raise ExgenError(f"{file_name}: a function's result is not an array of numbers ({error})") from None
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
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        advice = next((advice for words, advice in _ADVICE.items() if words in cause), cause)
        raise ExgenError(f"{place}: {advice}") from None
