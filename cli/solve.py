"""`exgen solve`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from ..exercises.errors import ExgenError
from .terminal import progress_bar, say

_WIDEST = 100


def solve(
    problem: Annotated[Path, typer.Argument(help="A problem file in TOML.")],
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write the worked solution, with figures, to this .html or .pdf file.")
    ] = None,
) -> None:
    """Work out one problem: boundaries, posteriors, decisions, error and risk.

    \b
    A problem file looks like this:
      means = [[0, 0], [2, 1]]
      covariance = [[1, 0], [0, 2]]  # or covariances, one a class
      priors = ["1/3", "2/3"]
      costs = [[0, 2], [1, 0]]       # optional; a row is a decision, a column a true class
      reject_cost = "1/2"            # optional
      x = [0.5, 1]                   # optional
    """
    if out and out.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise ExgenError(f"--out: {out} must end in .html or .pdf")
    from ..exercises import solver

    solution = solver.solve(problem, progress=progress_bar)
    if out:
        from ..exercises.atomic import replace_file
        from ..templates.solved import solved_blocks, solved_page

        if out.suffix.lower() == ".pdf":
            from ..templates.pdf import solved_pdf

            replace_file(out, solved_pdf(solved_blocks(solution), problem.name))
        else:
            replace_file(out, solved_page(solution, problem.name).encode(errors="replace"))
        say(f"Wrote {out}", error=json)
    if json:
        import msgspec

        print(msgspec.json.format(msgspec.json.encode(solution)).decode())
    elif not out:
        from ..templates.plain import plain_lines
        from ..templates.solved import solved_blocks

        width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
        for line in plain_lines(solved_blocks(solution, figures=False), width):
            say(line)
