"""Read a lecturer's TOML file, with decimals kept exact."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from .errors import ExgenError

MAX_BYTES = 2_000_000

_HINTS = {
    r"/|[-+]?sqrt": 'a fraction or root needs quotes, as in "1/3"',
    r"[-+]?\.\d": "a decimal needs its leading zero, as in 0.5",
    r"[“”‘’]": 'quotes must be straight, as in "1/3"',
    "\u00a0": "replace the no-break space there with an ordinary one",
    "```": "remove the ``` lines",
}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ExgenError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ExgenError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ExgenError(f"{path}: TOML must be UTF-8; save the file again in that encoding") from None
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise ExgenError(f"{path}: brackets are nested too deeply") from None
    except ValueError as error:
        raise ExgenError(f"{path}: not valid TOML: {error}{_hint(text, str(error))}") from None


def _hint(text: str, error: str) -> str:
    """Advice for a number that is written well enough for a person, but not for TOML."""
    place = re.search(r"line (\d+), column (\d+)", error)
    rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :] if place else ""
    return next((f"; {hint}" for start, hint in _HINTS.items() if re.match(start, rest)), "")
