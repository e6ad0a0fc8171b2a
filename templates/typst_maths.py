"""LaTeX maths as Typst, by way of the MathML that the pages show, so that paper and screen agree.

Converters that read the LaTeX themselves drop what they do not know, such as `\\lt`, without a word.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile, zip_longest
from string import ascii_letters
from xml.etree.ElementTree import Element, fromstring

from ..exercises.errors import ExgenError
from .html import mathml

_ENTITY = re.compile(r"&(?!lt;|gt;|amp;)\w+;")
_LENGTH = re.compile(r"-?[\d.]+(?:em|pt|mm|cm|in)")
_UNSEEN = str.maketrans(dict.fromkeys("\u2061\u2062\u2063"))
_ACCENTS = {"ˆ": "hat", "\u0302": "hat", "˜": "tilde", "\u0303": "tilde", "¯": "macron", "⃗": "arrow"}
_ACCENTS |= {"˙": "dot", "¨": "dot.double", "ˇ": "caron", "˘": "breve", "´": "acute", "`": "grave"}
_ACCENTS |= {"\u0332": "overline", "‾": "overline", "⏞": "overbrace"}
_UNDER = {"\u0332": "underline", "⏟": "underbrace"}
_OPENING, _CLOSING = "([{⟨⌊⌈", ")]}⟩⌋⌉"


@lru_cache(maxsize=4096)
def typst_maths(latex: str) -> str:
    """What stands between Typst's dollar signs."""
    root = _tree(latex)
    try:
        if len(root) == 1 and _is_aligned(root[0]):
            return r" \ ".join(map(_aligned_line, root[0]))
        return _row(list(root))
    except NotImplementedError as error:
        raise ExgenError(f"a template's maths cannot be printed: {error} in {latex[:80]!r}") from None


@lru_cache(maxsize=4096)
def most_width(latex: str) -> float:
    """In ems, never too little: enough to tell the formulas that need measuring from the rest."""
    return _most_width(_tree(latex))


def text_width(text: str) -> float:
    return sum(
        0.55 if sign.isdigit() else 0.6 if sign.islower() else 0.4 if sign in " .," else 1 for sign in text
    )


def string(text: str) -> str:
    """A Typst string, in which nothing is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


@lru_cache(maxsize=64)
def _tree(latex: str) -> Element:
    return fromstring(_ENTITY.sub(lambda entity: html.unescape(entity[0]), mathml(latex, True)))


def _most_width(node: Element) -> float:
    match node.tag:
        case "mo":
            return 0.6 if (node.text or "") in "()[],\u2061" else 1.4
        case "mspace":
            return float(node.get("width", "0").rstrip(ascii_letters))
        case "mfrac":
            return max(map(_most_width, node)) + 0.3
        case "msub" | "msup" | "msubsup":
            return _most_width(node[0]) + 0.8 * max(map(_most_width, node[1:]))
        case "mtable":
            columns = zip_longest(*([_most_width(cell) for cell in row] for row in node), fillvalue=0)
            return sum(max(column) + 1 for column in columns)
    return text_width(node.text or "") + sum(map(_most_width, node)) + (node.tag == "msqrt")


def _is_aligned(node: Element) -> bool:
    return node.tag == "mtable" and node.get("displaystyle") == "true"


def _aligned_line(cells: Element) -> str:
    """As in LaTeX, a sign that starts a continued line is spaced as an operator, indented or not."""
    pieces = [_typst(cells[0])]
    for cell in cells[1:]:
        indent = len(list(takewhile(lambda node: node.tag == "mspace", cell)))
        pieces.append(f'{_row(cell[:indent])} class("normal", zws)/**/{_row(cell[indent:])}')
    return " & ".join(pieces)


def _row(nodes: Sequence[Element]) -> str:
    """Empty comments part the signs, since Typst would print a space that stood beside a word."""
    return "/**/".join(filter(None, map(_typst, nodes))) or "zws"


def _typst(node: Element) -> str:
    text = "".join(node.itertext()).translate(_UNSEEN) if node.tag in ("mi", "mn", "mo", "mtext") else ""
    match node.tag, list(node):
        case "mi", _ if len(text.rstrip("\ufe00\ufe01")) > 1:
            return string(text)
        case "mi", _:
            return f"upright({_signs(text)})" if node.get("mathvariant") == "normal" else _signs(text)
        case "mn", _:
            return text if re.fullmatch(r"\d+(\.\d+)?", text) else string(text)
        case "mtext", styles:
            return f"bold({string(text)})" if styles and styles[0].tag == "b" else string(text)
        case "mo", _:
            return _operator(node, text)
        case "mspace", _:
            return _space(node.get("width") or node.get("style"))
        case "mfrac", [top, bottom]:
            return _fraction(node, _part(top), _part(bottom))
        case "msqrt", children:
            return f"sqrt({_row(children)})"
        case "mroot", [base, index]:
            return f"root({_part(index)}, {_part(base)})"
        case "mover", [base, mark] if node.get("accent") and mark.text in _ACCENTS:
            return f"{_ACCENTS[mark.text or '']}({_part(base)})"
        case "munder", [base, mark] if node.get("accentunder") and mark.text in _UNDER:
            return f"{_UNDER[mark.text or '']}({_part(base)})"
        case "msub" | "munder", [base, low]:
            return f"attach({_base(node, base)}, b: {_part(low)})"
        case "msup" | "mover", [base, high]:
            return f"attach({_base(node, base)}, {_raised(high)})"
        case "msubsup" | "munderover", [base, low, high]:
            return f"attach({_base(node, base)}, b: {_part(low)}, {_raised(high)})"
        case "mtable", rows:
            return _table(rows)
        case "menclose", children if node.get("notation") == "box":
            return f"#box(stroke: 0.5pt, inset: (x: 3pt), outset: (y: 3pt), ${_row(children)}$)"
        case "mphantom", children:
            return f"#hide(${_row(children)}$)"
        case "mrow", [first, *inside, last] if _stretches(first) and _stretches(last):
            return f"lr({_fence(first, 'opening')} {_row(inside)} {_fence(last, 'closing')})"
        case "mrow" | "mtd" | "mstyle" | "mpadded", children:
            return f"display({_row(children)})" if node.get("displaystyle") == "true" else _row(children)
    raise NotImplementedError(f"there is no layout for its {node.tag}")


def _part(node: Element) -> str:
    return _typst(node) or "zws"


def _signs(text: str) -> str:
    """Escaped, a sign is never syntax, and a bracket keeps its size as it does in LaTeX."""
    return "".join(f"\\{sign}" if unicodedata.category(sign)[0] in "PS" else sign for sign in text)


def _space(style: str | None) -> str:
    length = _LENGTH.search(style or "")
    return f"#h({length[0]});" if length else ""


def _operator(node: Element, text: str) -> str:
    if not text:
        return _space(node.get("lspace"))
    if len(text) > 1 and text.isalpha():
        return f"op({string(text)})"
    signs = _signs(text)
    if size := node.get("minsize"):
        return f"lr({signs}, size: #{size})"
    if node.get("stretchy") == "true":
        return f"mid({signs})"
    is_tight = node.get("rspace") == "0" and text == ","
    return f'class("normal", {signs})' if is_tight or text in "|‖" else signs


def _stretches(node: Element) -> bool:
    is_fence = node.tag == "mo" and (node.text or " ") in f"{_OPENING}{_CLOSING}|‖\u2063"
    return is_fence and node.get("stretchy") != "false" and not node.get("minsize")


def _fence(node: Element, side: str) -> str:
    signs = _signs((node.text or "").translate(_UNSEEN))
    return f'class("{side}", {signs})' if signs else "zws"


def _fraction(node: Element, top: str, bottom: str) -> str:
    if node.get("linethickness") == "0":
        return f"vec(delim: #none, {top}, {bottom})"
    size = {"true": "display", "false": "inline"}.get(node.get("displaystyle", ""))
    return f"{size}(frac({top}, {bottom}))" if size else f"frac({top}, {bottom})"


def _base(node: Element, base: Element) -> str:
    """Typst itself puts the limits of a sum beside it in running text."""
    if node.tag.startswith("msu"):
        return f"scripts({_part(base)})" if base.tag == "mo" else _part(base)
    return _part(base) if base.text in ("∑", "∏") else f"limits({_part(base)})"


def _raised(node: Element) -> str:
    if primes := {"′": 1, "″": 2, "‴": 3}.get(node.text or ""):
        return f"tr: primes(#{primes})"
    return f"t: {_part(node)}"


def _table(rows: Sequence[Element]) -> str:
    """`display` keeps the entries at full size in running text."""
    width = max(map(len, rows), default=1)
    cells = "; ".join(", ".join([*map(_typst, row), *["zws"] * (width - len(row))]) for row in rows)
    is_left = any("text-align: left" in cell.get("style", "") for row in rows for cell in row)
    return f"display(mat(delim: #none, {'align: #left, ' * is_left}{cells}))"
