"""The part of STIX Two Math that pages embed, so that their maths looks the same offline."""

import base64
import hashlib
import io
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from ..exercises.atomic import replace_file

_RANGES = (
    (0x20, 0x7E),
    (0x391, 0x3C9),  # Greek
    (0x1D41A, 0x1D467),  # bold small and all italic letters
    (0x1D6FC, 0x1D71B),  # italic Greek
)
_SIGNS = "ℎℒℛℝ𝒩±×·⋅−‾¯^ˆ̂̄′…⋯→⇒⇔⟹⟺∂∅⌀∈∏∑√∝∞∣‖∩∪∫∼≈≠≤≥≷≶⊤\u00a0\u2061"


@cache
def maths_font() -> str:
    """WOFF2 in base 64. Cutting it takes a second or two, so it is kept in the user's cache."""
    letters = _SIGNS + "".join(chr(code) for first, last in _RANGES for code in range(first, last + 1))
    kept = user_cache_path("exgen") / f"maths-{hashlib.sha256(letters.encode()).hexdigest()[:12]}.woff2"
    font = kept.read_bytes() if kept.exists() else _subset(letters)
    if not kept.exists():
        with suppress(OSError):
            replace_file(kept, font)
    return base64.b64encode(font).decode()


def _subset(letters: str) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    # Found without importing the package, which would load the whole font.
    package = find_spec("ziamath")
    assert package and package.origin
    font = TTFont(Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf", recalcTimestamp=False)
    # Names 0, 13 and 14 are the copyright and the licence.
    options = subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 13, 14])
    options.drop_tables += ["FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=letters)
    subsetter.subset(font)
    font.flavor = "woff2"
    output = io.BytesIO()
    font.save(output)
    return output.getvalue()
