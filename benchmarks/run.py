"""Time exgen, and its peers where they are installed: `python benchmarks/run.py --help`. It needs a Unix.

Each case runs in a process of its own on a fresh seed. CLI figures are the whole process's CPU time; API
figures are the CPU time of the call alone, after a small first call has loaded everything.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from formulas import formula_times
from inputs import KINDS, canvas_report

import exgen
from exgen.exercises.catalogue import built_in_names
from exgen.exercises.key import Key
from exgen.generator.formats import FORMATS

EXGEN = [str(Path(sys.executable).with_name("exgen"))]
EXAMPLES = Path(__file__).parents[1] / "examples"
API = "import exgen, time; {warm_up}; start = time.process_time(); {call}; print(time.process_time() - start)"
R_EXPORTS = {
    "moodle, default": "exams2moodle(f, n = {n})",
    "moodle": "exams2moodle(f, n = {n}, converter = 'ttm')",
    "html": "exams2html(f, n = {n}, converter = 'ttm', dir = 'out')",
    "qti21": "exams2qti21(f, n = {n}, converter = 'ttm')",
    "pdf": "exams2pdf(f, n = {n}, dir = 'out')",
}


@dataclass(frozen=True)
class Case:
    name: str
    size: int
    command: Sequence[str]
    call: str = ""
    warm_up: str = "pass"
    prepare: Callable[[Path], object] | None = None


def measured(command: Sequence[str], folder: Path) -> tuple[float, float, str]:
    """CPU seconds, peak megabytes and the last line of output."""
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        log.seek(0)
        last = (log.read().splitlines() or [""])[-1]
    if status:
        raise RuntimeError(last)
    return (
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
        last,
    )


def make_case(size: int, family: str | None, format_name: str) -> Case:
    families = [family] if family else []
    options = ["--n", str(size), "--format", format_name, *(f"--family={name}" for name in families)]
    call = f"exgen.make(n={{}}, families={families}, formats=[{format_name!r}])"
    return Case(
        f"make {family or 'default'} {format_name}",
        size,
        [*EXGEN, "make", *options],
        call.format(size),
        call.format(1),
    )


def class_of(size: int, kind: Callable[[Key, Path], Path], folder: Path) -> None:
    # In a process of its own, or its memory would count in the peak of those that are measured next.
    if os.fork() == 0:
        try:
            for name, count in (("small", 2), ("set", size)):
                key = exgen.make(n=count, formats=(), out=folder / name).key
                exgen.simulate(folder / name, folder / f"{name}-answers")
            (folder / "in").mkdir()
            path = kind(key, folder / "set-answers")  # pyright: ignore[reportPossiblyUnboundVariable]
            path.rename(folder / "in" / path.name)
        finally:
            os._exit(0)
    os.wait()


def cases(sizes: Sequence[int], rmd: Path | None) -> Iterator[Case]:
    def one_answer_file(folder: Path) -> None:
        (folder / "a.txt").write_text("sheet: K7Q2-9XWM\n1a: 4I\n1b: 6 - ln2 - 4(x1 + x2)\n1c: 0.183\n")

    yield Case("peer: import sympy", 1, [sys.executable, "-c", "import sympy"])
    yield Case("--help", 1, [*EXGEN, "--help"])
    yield Case("check", 1, [*EXGEN, "check", "a.txt"], prepare=one_answer_file)
    for path, other in (("linear.toml", "costs.toml"), ("costs.toml", "linear.toml")):
        call, warm_up = (f"exgen.solve({str(EXAMPLES / name)!r})" for name in (path, other))
        yield Case(f"solve {path}", 1, [*EXGEN, "solve", str(EXAMPLES / path)], call, warm_up)
    for size in sizes:
        yield from (make_case(size, family, "html") for family in (None, *built_in_names()))
        yield from (make_case(size, "linear", name) for name in FORMATS if name != "html")
        # Canvas's report grows as the square of the class, and passes the limit on cells.
        for kind in (kind for kind in KINDS if kind is not canvas_report or size <= 2500):
            command = [*EXGEN, "grade", "in", "--set", "set"]
            call, warm_up = (
                "exgen.grade('in', set_dir='set')",
                "exgen.grade('small-answers', set_dir='small')",
            )
            yield Case(f"grade {kind.__name__}", size, command, call, warm_up, partial(class_of, size, kind))
        for name, export in R_EXPORTS.items() if rmd and shutil.which("Rscript") else ():
            script = f"library(exams); f <- commandArgs(TRUE)[1]; invisible({export.format(n=size)})"
            if size <= (100 if name == "pdf" else 1000):
                yield Case(
                    f"peer: R/exams {name}", size, ["Rscript", "-e", script, str(rmd and rmd.absolute())]
                )


def rows(chosen: Sequence[Case], with_api: bool, repeats: int) -> Iterator[str]:
    """Medians over whole rounds, so that a machine whose speed drifts favours no case."""
    runs: list[list[tuple[float, float, float]]] = [[] for _ in chosen]
    for rounds_left in reversed(range(repeats)):
        for case, so_far in zip(chosen, runs, strict=True):
            try:
                so_far.append(run_once(case, with_api))
            except RuntimeError as refusal:
                yield f"| {case.name} | {case.size} | {refusal} | | | |"
                continue
            if not rounds_left:
                seconds, api_seconds, megabytes = map(median, zip(*so_far, strict=True))
                api = f"{1000 * api_seconds / case.size:.2f}" if api_seconds else ""
                each = 1000 * seconds / case.size
                yield f"| {case.name} | {case.size} | {seconds:.2f} | {each:.2f} | {api} | {megabytes:.0f} |"


def run_once(case: Case, with_api: bool) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if case.prepare:
            case.prepare(folder)
        seconds, megabytes, _ = measured(case.command, folder)
        api_seconds = 0.0
        if case.call and with_api:
            shutil.rmtree(folder / "set" / "grades", ignore_errors=True)
            script = API.format(warm_up=case.warm_up, call=case.call)
            api_seconds = float(measured([sys.executable, "-c", script], folder)[2])
    return seconds, api_seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20, 1000, 10_000])
    parser.add_argument("--only", default="", metavar="REGEX", help="run the cases whose name matches")
    parser.add_argument(
        "--rmd", type=Path, help="the linear problem as an R/exams exercise, to time that too"
    )
    parser.add_argument("--no-api", action="store_true", help="time the command line alone")
    parser.add_argument("--repeat", type=int, default=1, help="give the median of so many runs")
    arguments = parser.parse_args()
    print("| Case | n | CLI s | CLI ms each | API ms each | Peak MB |\n|---|--:|--:|--:|--:|--:|")
    chosen = [case for case in cases(arguments.sizes, arguments.rmd) if re.search(arguments.only, case.name)]
    for row in rows(chosen, not arguments.no_api, arguments.repeat):
        print(row, flush=True)
    if re.search(arguments.only, "formula"):
        with tempfile.TemporaryDirectory() as folder:
            key = exgen.make(n=40, families=["linear"], formats=(), out=Path(folder, "set")).key
        for name, milliseconds in formula_times(key):
            print(f"| formula: {name} | 320 | | | {milliseconds:.3f} | |", flush=True)


if __name__ == "__main__":
    main()
