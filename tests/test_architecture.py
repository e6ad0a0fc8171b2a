"""Imports run one way, and every package is installed."""

import ast
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "exercises": set(),
    "templates": {"exercises"},
    "generator": {"exercises", "templates"},
    "grader": {"exercises", "templates"},
    "cli": {"exercises", "templates", "generator", "grader"},
}


def folders_imported(path):
    package = ("exgen", *path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            names = [".".join([*base, *filter(None, [node.module]), alias.name]) for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("exgen."))


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    imported = {name for path in (ROOT / folder).rglob("*.py") for name in folders_imported(path)}
    assert imported - {folder, "__version__"} == MAY_IMPORT[folder]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"][
        "packages"
    ]
    found = {
        path.parent.relative_to(ROOT).parts for folder in MAY_IMPORT for path in (ROOT / folder).rglob("*.py")
    }
    assert set(listed) == {"exgen", *(".".join(("exgen", *parts)) for parts in found)}
