"""Pasted LaTeX, rewritten as plain notation."""

import re

_WORDS = {
    **dict.fromkeys(("cdot", "times", "ast", "bullet"), "*"),
    **dict.fromkeys(("approx", "simeq", "sim", "cong", "doteq", "equiv", "propto", "coloneqq"), "="),
    **dict.fromkeys(("lt", "le", "leq", "leqslant"), "<"),
    **dict.fromkeys(("gt", "ge", "geq", "geqslant"), ">"),
    **dict.fromkeys(("to", "rightarrow", "longrightarrow", "implies", "iff", "leftrightarrow"), "⇒"),
    **dict.fromkeys(("top", "intercal"), "t"),
    **dict.fromkeys(("mid", "vert", "lvert", "rvert"), "|"),
    **dict.fromkeys(("emptyset", "varnothing"), "∅"),
    **dict.fromkeys(("dots", "ldots", "cdots"), "..."),
    **dict.fromkeys(("quad", "qquad"), " "),
    **dict.fromkeys(("ne", "neq"), "≠"),
    **dict.fromkeys(("lbrace", "lbrack", "langle"), "["),
    **dict.fromkeys(("rbrace", "rbrack", "rangle"), "]"),
    **{"div": "/", "pm": "±", "mp": "∓", "infty": "∞", "in": "∈", "cup": "∪", "therefore": "⇒"},
    **{"gtrless": "≷", "gtreqless": "≷", "lessgtr": "≶", "lesseqgtr": "≶", "lor": " or ", "vee": " or "},
    **{"omega": "ω", "alpha": "α", "pi": "π", "sigma": "σ", "mu": "μ", "prime": "'", "varphi": "phi"},
}
_STYLE = (
    r"(?:text|math)(?:bf|rm|it|sf|tt|cal|bb|normal)?|operatorname|boldsymbol|bm|boxed|fbox|mbox"
    r"|vec|hat|widehat|bar|tilde|underline|mathop|mathrel"
)
_LAYOUT = re.compile(
    r"\\(?:left|right|middle|[bB]igg?[lrm]?|displaystyle|textstyle|limits|rm|bf|it)(?![a-zA-Z])\.?|\\[!()\[\]]|\$"
)
_MATRIX = re.compile(
    r"\\begin\{(\w*matrix\*?|array)\}(?:\{[lcr| ]+\}|\[[lcr]\])?(.*?)\\end\{\1\}", flags=re.DOTALL
)
_ROW_END = re.compile(r"\\\\(?:\[\d[\w.]*\])?")
_FRACTION = re.compile(r"(?:(?<![\w.^])(\d+) ?)?\\[dtcs]?frac(?![a-zA-Z])")
_COMMAND = re.compile(rf"\\(?:(?P<style>{_STYLE})|(?P<root>sqrt))(?![a-zA-Z])(?:\[(?P<order>\d+)\])?")
_STACK = re.compile(r"\\(?:overset|stackrel|(underset))")
_BARE_ARGUMENT = re.compile(r"\\[a-zA-Z]+|.?", flags=re.DOTALL)


def from_latex(text: str) -> str:
    text = _ROW_END.sub("\x01", text)
    text = re.sub(r"(?<=\d)\\,(?=\d{3}\b)", "", text)
    text = re.sub(r"\\[,;: ]", " ", _LAYOUT.sub("", text))
    text = re.sub(r"\\\||\\[lr]?Vert", "||", text)
    text = _MATRIX.sub(_matrix, text)
    text = re.sub(r"\\(?:begin|end)\{[\w*]+\}|&", "", text).replace("\x01", "\n")
    for pattern, rewrite in ((_COMMAND, _command), (_FRACTION, _fraction), (_STACK, _stack)):
        # From the right, so that a command's arguments are already plain.
        for match in reversed(list(pattern.finditer(text))):
            text = text[: match.start()] + rewrite(match, text[match.end() :])
    text = re.sub(r"\\([a-zA-Z]+)", _word, text)
    return re.sub(r"\\([{}%_])", r"\1", text)


def _matrix(match: re.Match[str]) -> str:
    rows = [" ".join(row.split()).replace("&", ", ") for row in match[2].split("\x01")]
    return f"[{'; '.join(row for row in rows if row)}]"


def _argument(text: str) -> tuple[str, str]:
    """A command's next argument, and the text after it."""
    text = text.lstrip()
    depth = 0
    for place, character in enumerate(text if text.startswith("{") else ""):
        depth += (character == "{") - (character == "}")
        if depth == 0:
            return text[1:place], text[place + 1 :]
    bare = _BARE_ARGUMENT.match(text)
    end = bare.end() if bare else 0
    return text[:end], text[end:]


def _command(match: re.Match[str], rest: str) -> str:
    if match["root"] and not match["order"] and not rest.lstrip().startswith("{"):
        return "√" + rest
    argument, rest = _argument(rest)
    if match["style"]:
        gap = " " if match.string[: match.start()][-1:].isalpha() else ""
        return gap + argument + rest
    return (f"(({argument})^(1/{match['order']}))" if match["order"] else f"√({argument})") + rest


def _fraction(match: re.Match[str], rest: str) -> str:
    top, rest = _argument(rest)
    bottom, rest = _argument(rest)
    whole = match[1] or ""
    if whole and top.isdecimal() and bottom.isdecimal() and float(top) < float(bottom):
        return f"({whole}+{top}/{bottom}){rest}"
    top, bottom = (part if re.fullmatch(r"[\d.]+", part) else f"({part})" for part in (top, bottom))
    return f"{whole}({top}/{bottom}){rest}"


def _stack(match: re.Match[str], rest: str) -> str:
    label, rest = _argument(rest)
    sign, rest = _argument(rest)
    return f"{sign}{'_' if match[1] else '^'}({label}){rest}"


def _word(match: re.Match[str]) -> str:
    word = _WORDS.get(match[1].lower(), match[1])
    follows_letter = match.string[: match.start()][-1:].isalpha()
    return " " + word if follows_letter and word.isalpha() else word
