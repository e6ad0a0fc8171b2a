"""Read a lecturer's TOML file, with decimals kept exact."""

import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from .errors import ExgenError

MAX_BYTES = 2_000_000


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ExgenError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"), parse_float=Decimal)
    except OSError as error:
        raise ExgenError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ExgenError(f"{path}: TOML must be UTF-8; save the file again in that encoding") from None
    except RecursionError:
        raise ExgenError(f"{path}: brackets are nested too deeply") from None
    except ValueError as error:
        hint = '; a fraction needs quotes, as in "1/3"' if "Unclosed array" in str(error) else ""
        raise ExgenError(f"{path}: not valid TOML: {error}{hint}") from None
