"""Blocks as lines of Unicode text, for a terminal. Maths is read from its MathML, so LaTeX is parsed once."""

import html
import re
import textwrap
import unicodedata
from xml.etree.ElementTree import Element, fromstring

from .html import mathml
from .markup import Block, Blocks, Figure, Items, Maths, Paragraph, Spans, Table

_INDENT = "    "
_GLUE = "\u00a0"  # A space at which no line breaks.
_LOWERED = dict(zip("0123456789+−ijk", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖ", strict=True))
_RAISED = dict(zip("0123456789+−⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ", strict=True))
_SPACED = set("=≈<>≤≥+−±×·∣∈")
# What must be bracketed above and below a slash. `b` stands for anything that is in brackets already.
_LOOSE_TOP, _LOOSE_BOTTOM = " [+−] |/|^ln ", r"[ /]|\d[^\d.]|bb"
_LOOKALIKES = str.maketrans({"⋅": "·", "\u2061": None})


def plain_lines(blocks: Blocks, width: int) -> list[str]:
    lines = [line for block in blocks for line in (*_lines(block, width), "")]
    return [line.replace(_GLUE, " ").rstrip() for line in lines[:-1]]


def plain_maths(latex: str) -> str:
    """An `aligned` formula has several lines."""
    source = re.sub(r"&(?!lt;|gt;|amp;)\w+;", lambda entity: html.unescape(entity[0]), mathml(latex, True))
    return _written(fromstring(source)).replace("∣", "|")


def _lines(block: Block, width: int) -> list[str]:
    match block:
        case Paragraph(spans, "heading"):
            return [_text(spans), "─" * len(_text(spans))]
        case Paragraph(spans):
            return _wrapped(_text(spans), width)
        case Items(items):
            return [line for item in items for line in _wrapped(_text(item), width, "  • ", _INDENT)]
        case Maths(pieces):
            formulas = list(map(plain_maths, pieces))
            together = _INDENT + "      ".join(formulas)
            if len(together) <= width and "\n" not in together:
                return [together]
            lines = "\n".join(formulas).split("\n")
            return [part for line in lines for part in _wrapped(_by_terms(line), width, _INDENT, _INDENT * 3)]
        case Table(rows, caption):
            head, *body = _columns([list(map(_text, row)) for row in rows], "   ")
            rule = "─" * max(len(line.rstrip()) for line in (head, *body))
            return [
                *_wrapped(_text(caption), width, _INDENT, _INDENT),
                *(_INDENT + s for s in (head, rule, *body)),
            ]
        case Figure(_, caption):
            return _wrapped(f"[Figure: {_text(caption)}]", width)


def _wrapped(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    return textwrap.wrap(
        text,
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _by_terms(formula: str) -> str:
    """Let a line break only before a term, a relation or a matrix's row."""
    return re.sub(r"(?<!;) (?![+−=≈] )", _GLUE, formula)


def _text(spans: Spans) -> str:
    return "".join(plain_maths(text).replace(" ", _GLUE) if kind == "maths" else text for kind, text in spans)


def _columns(rows: list[list[str]], gap: str) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [gap.join(map(str.ljust, row, widths)) for row in rows]


def _written(node: Element) -> str:
    match node.tag, list(node):
        case "mo", _:
            sign = (node.text or "").translate(_LOOKALIKES)
            if sign in _SPACED and node.get("lspace") != "0":
                return f" {sign} "
            return {",": ", ", "": " "}.get(sign, sign)
        case "mi" | "mn" | "mtext", _:
            return unicodedata.normalize("NFKC", node.text or "")
        case "mspace", _:
            return {None: "", "1em": _GLUE * 3}.get(node.get("width"), " ")
        case "msub" | "munder", [base, low]:
            return _written(base) + _script(low, _LOWERED, "_") + " " * (base.text in ("∑", "∫"))
        case "msup", [base, high]:
            return _written(base) + _script(high, _RAISED, "^")
        case "msubsup", [base, low, high]:
            return _written(base) + _script(low, _LOWERED, "_") + _script(high, _RAISED, "^")
        case "mfrac", [top, bottom]:
            return _grouped(_written(top), _LOOSE_TOP) + "/" + _grouped(_written(bottom), _LOOSE_BOTTOM)
        case "msqrt", children:
            return "√" + _grouped(_joined(children), r"[^\d.]")
        case "mrow", [bracket, table, _] if table.tag == "mtable" and bracket.text == "(":
            rows = [", ".join(re.sub("^− ", "−", _written(cell)) for cell in row) for row in table]
            return f"({', '.join(rows)})ᵀ" if len(table[0]) == 1 else f"[{'; '.join(rows)}]"
        case "mtable", rows:
            return "\n".join(_columns([list(map(_written, row)) for row in rows], " "))
        case _, children:
            return _joined(children)


def _joined(children: list[Element]) -> str:
    texts = list(map(_written, children))
    for at, child in enumerate(children):
        if child.tag == "mfrac":
            before, after = "".join(texts[:at]).rstrip()[-1:], "".join(texts[at + 1 :]).lstrip()[:1]
            # Written on one line, a fraction needs brackets unless it is a whole term.
            if not {before, after} <= {*_SPACED, "", ",", ")"} and not (before == "(" and after in "+−)"):
                texts[at] = (
                    "½ " if texts[at] == "1/2" and not before.isalpha() and after else f"({texts[at]})"
                )
    text = re.sub(r"\bln(?=[^\s(])", "ln ", "".join(texts))
    return text if "\n" in text else re.sub(" +", " ", text).strip(" ").replace("ln (", "ln(")


def _grouped(text: str, loose: str) -> str:
    """Bracketed if `loose` is found in it outside any brackets."""
    bare = text
    for _ in range(text.count("(")):
        bare = re.sub(r"\([^()]*\)", "b", bare)
    return f"({text})" if re.search(loose, bare) else text


def _script(node: Element, letters: dict[str, str], mark: str) -> str:
    text = _written(node)
    if all(letter in letters for letter in text):
        return "".join(letters[letter] for letter in text)
    return mark + (text if len(text) == 1 else f"({text})")
