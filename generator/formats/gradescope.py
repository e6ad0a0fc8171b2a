"""A Gradescope autograder: the key, this very version of exgen, and the two scripts that Gradescope runs."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from ...exercises.errors import ExgenError
from ...exercises.key import KEY_FILE, Key, encode_key
from . import Job
from .archive import Member, write_zip

WRITES = "lms/gradescope.zip"

_PACKAGE = Path(__file__).parents[2]
# Named, since in a checkout the package's folder also holds tests and perhaps sets.
_SOURCE = ("__init__.py", "__main__.py", "cli", "exercises", "generator", "grader", "templates")
_SCRIPTS = {"setup.sh": "gradescope_setup.sh", "run_autograder": "gradescope_run.sh"}


def caveats(key: Key) -> list[str]:
    _requirements()
    notes = ["each upload is marked alone: overrides.csv is not applied, and copying is not looked for"]
    issued = [(sheet.student, *sheet.identifiers.values()) for sheet in key.sheets if sheet.student]
    if len(issued) < len(key.sheets):
        notes.append(
            "a sheet with no student on it earns marks for whoever uploads it, even a classmate's file; "
            "make the set with --roster to tie each sheet to its student"
        )
    if not all("@" in "".join(identifiers) for identifiers in issued):
        notes.append(
            "some students have no e-mail address in the roster; their uploads earn marks only if their id "
            "is Gradescope's Student ID, or their address up to the @"
        )
    return notes


def write(job: Job) -> list[str]:
    scripts = [(name, job.documents.wording.source(file) or "") for name, file in _SCRIPTS.items()]
    members = [
        *scripts,
        ("python-version", f"{sys.version_info.major}.{sys.version_info.minor}\n"),
        ("requirements.txt", _requirements()),
        (KEY_FILE, encode_key(job.key)),
        *_source(),
    ]
    write_zip(job.path(WRITES), members, executable=_SCRIPTS)
    return [
        f"Gradescope: create a Programming Assignment of {job.key.max_points.normalize():f} autograder "
        f"points, and upload {WRITES}.",
        "  Students need their sheets (--format html or pdf), and upload their answer files.",
        "  They see at once how their file was read, and their marks when you publish the grades.",
    ]


def _source() -> Iterator[Member]:
    for name in _SOURCE:
        for path in sorted([_PACKAGE / name, *(_PACKAGE / name).rglob("*")]):
            inside = path.relative_to(_PACKAGE)
            if path.is_file() and "__pycache__" not in inside.parts and not path.name.startswith("."):
                yield f"exgen/{inside.as_posix()}", path.read_bytes()


def _requirements() -> str:
    """Each library at the version that is installed here, so that Gradescope marks as this machine does."""
    try:
        declared = metadata.requires("exgen") or []
    except metadata.PackageNotFoundError:
        raise ExgenError("gradescope: exgen must be installed with pip, to know what it depends on") from None
    lines = []
    for requirement in (line for line in declared if "extra ==" not in line):
        name = re.split(r"[^\w.\[\]-]", requirement, maxsplit=1)[0]
        with suppress(metadata.PackageNotFoundError):
            requirement = f"{name}=={metadata.version(name.partition('[')[0]).partition('+')[0]}"
        lines.append(f"{requirement}\n")
    return "".join(lines)
