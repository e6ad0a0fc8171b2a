"""Which free font has a sign, so that a message can name it and LaTeX can ask for it."""

import unicodedata
from functools import cache
from typing import NamedTuple

_FAMILIES = {
    **dict.fromkeys(("Latn", "Grek", "Cyrl"), "Noto Serif"),
    **dict.fromkeys(("Hani", "Bopo"), "Noto Serif CJK SC"),
    **dict.fromkeys(("Hira", "Kana"), "Noto Serif CJK JP"),
    "Hang": "Noto Serif CJK KR",
    "Arab": "Noto Naskh Arabic",
    "Tibt": "Noto Serif Tibetan",
}
_FIRST_EMOJI = "\U0001f000"


class Font(NamedTuple):
    family: str
    right_to_left: bool = False


@cache
def font_for(sign: str) -> Font:
    from fontTools import unicodedata as scripts

    script = scripts.script(sign)
    if script not in ("Zyyy", "Zinh", "Zzzz"):
        family = _FAMILIES.get(script, f"Noto Sans {scripts.script_name(script)}")
        return Font(family, scripts.script_horizontal_direction(script) == "RTL")
    is_wide = unicodedata.east_asian_width(sign) in "WF"
    if sign >= _FIRST_EMOJI or (is_wide and unicodedata.category(sign) == "So"):
        return Font("Noto Color Emoji")
    return Font(_FAMILIES["Hani"] if is_wide else "DejaVu Sans")
