"""Which free font has a sign, so that a message can name it and LaTeX can ask for it."""

import unicodedata
from functools import cache
from typing import NamedTuple

_FAMILIES = {
    **dict.fromkeys(("Latn", "Grek", "Cyrl"), "Noto Serif"),
    **dict.fromkeys(("Hani", "Bopo"), "Noto Serif CJK SC"),
    **dict.fromkeys(("Hira", "Kana"), "Noto Serif CJK JP"),
    "Hang": "Noto Serif CJK KR",
}
_JOINED = {"Arab": "Noto Naskh Arabic", "Tibt": "Noto Serif Tibetan"}
_FIRST_EMOJI = "\U0001f000"


class Font(NamedTuple):
    family: str
    script: str = "DFLT"
    """The OpenType tag by which its letters are joined and ordered."""
    right_to_left: bool = False


@cache
def font_for(sign: str) -> Font:
    from fontTools import unicodedata as scripts

    script = scripts.script(sign)
    if script in _FAMILIES:
        return Font(_FAMILIES[script])
    if script not in ("Zyyy", "Zinh", "Zzzz"):
        family = _JOINED.get(script, f"Noto Sans {scripts.script_name(script)}")
        tag = scripts.ot_tags_from_script(script)[0]
        return Font(family, tag, scripts.script_horizontal_direction(script) == "RTL")
    is_wide = unicodedata.east_asian_width(sign) in "WF"
    if sign >= _FIRST_EMOJI or (is_wide and unicodedata.category(sign) == "So"):
        return Font("Noto Emoji")
    return Font(_FAMILIES["Hani"] if is_wide else "DejaVu Sans")
