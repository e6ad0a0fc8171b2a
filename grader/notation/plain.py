"""Reduce the many ways to type one sign to a single lower-case spelling."""

import html
import re
import unicodedata

from .brackets import GROUP, check_nesting
from .latex import from_latex
from .limits import MAX_LENGTH
from .reading import Unreadable
from .refusals import PastLimit

_SIGNS = str.maketrans(
    {
        variant: sign
        for variants, sign in {
            "−–—‐‑‒―➖˗": "-",
            "×·⋅∙•∗✕✖⨯・": "*",
            "÷⁄∕": "/",
            "≈≃≅≒≐≡∼∝≔": "=",
            "≤⩽≦": "<",
            "≥⩾≧": ">",
            "→⟶⟹⇔⟺↔∴➔": "⇒",
            "’‘′ʹʼ´": "'",
            '“”„"«»`': "",
            "〖": "(",
            "〗": ")",
            "∨": " or ",
            "∧": " and ",
            "⋛": "≷",
            "⋚": "≶",
            "⟨〈【⎡⎢⎣⎛⎜⎝": "[",
            "⟩〉】⎤⎥⎦⎞⎟⎠": "]",
            "、،": ",",
            "。٫": ".",
            "٪": "%",
            "∣│": "|",
            "‖∥": "||",
            "ˆ": "^",
            "⊤": "t",
            "∑": "σ",
            "ɸф": "φ",
            "⍵ѡꞷ": "ω",
            "\u2028\u2029\x85": "\n",
        }.items()
        for variant in variants
    }
)
_SUPERSCRIPT = re.compile(r"[⁺⁻]?[⁰¹²³⁴-⁹]+(?:[·˙.][⁰¹²³⁴-⁹]+)?|[ᵀᵗ]")
_VULGAR_FRACTION = re.compile(r"(?:(?<![\w.,^/])([0-9]+)( ?))?([¼-¾⅐-⅞])")
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![^ \n])\*\*(?=[^ ])([^\n]+?)(?<! )\*\*(?![^ \n.,])", r"\1"),
        (r"\A'(.*)'\Z|\A'", r"\1"),
        (r"\b(?:np|numpy|math|sp|sympy|scipy|stats|st|special|linalg|torch)\.(?=[a-z])", ""),
        (r"\.?\*\*(?! ?=)|\.\^", "^"),
        (r"\.\*|%\*%", "*"),
        (r"(?<=[\])]) ?\./", "/"),
        (r"<?=+>|<?-+>", "⇒"),
        (r"<=|=<", "<"),
        (r">=", ">"),
        (r"(?<= )>/?<(?= )", "≷"),
        (r"!=|<>|=/=", "≠"),
        (r"[:~]=+|=[=~]+|~+|<- (?=c\(|matrix)", "="),
        (r"\+/-", "±"),
        (r"\^(\{\d\}|\d)_(\{\d\}|\d)", r"_\2^\1"),
        (r"_\{([^{}]*)\}|_\((\d+)\)", r"_\1\2"),
        (r"\^ ?(?:t\b|t(?=x)|\{t\}|\(t\)|'|\{'\})|(?<=[)\]xw])(?:\.t\b|\.')|(?<=[)\]])t\b", "'"),
        (r"(?<=[\d)]) ?(?:per ?cent|pct)\b", "%"),
        (r"(?<![\w.'])(0|\d+(?!'\d{3}(?!\d)))'(?=\d)", r"\1."),
        (r"(?<=\d) ?[-+] ?0(?:\.0*)?[ij]\b", ""),
        (r"([-+*/] ?|\d)in(?=\(|\d)", r"\1ln"),
        (r"(x_?\d?) squared\b", r"\1^2"),
        (r"\bplus (?:or )?minus\b", "±"),
        (r"\b(?:minus|negative) (?=[\d.])|(?<=[\d)x] )minus\b", "-"),
        (r"(?<=[\d)x] )plus\b", "+"),
        (r"((?:\A|= ?|is )-?[\d.]+) (?:over|divided by|out of) (?=[\d.]+(?:\Z| ?=))", r"\1/"),
    )
]
# Most answers need none of the respellings, and one search tells.
_NEEDS_RESPELLING = re.compile(
    r"\*\*|[a-z]\.|\.[*^t'/]|[<>=!:+-][=>/-]|[=>]<|['~%_t]|[0.][ij]|in|us |over|divi|squa"
)
# Bullets, headings, prompts and smileys.
_DECORATION = re.compile(r"(?m)^(?:\*|#{2,}|>>>?) | [:;]-?\)$| ?[✓✔✅🙂😊👍]\ufe0f?")
# Only letter case tells the logistic function from a covariance or a sum.
_LOGISTIC = re.compile(r"(?:[σ𝜎]|(?<![a-z])\\?sigma) ?(?=[(（]|\\left)")


def plain(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise PastLimit(f"the answer is longer than {MAX_LENGTH} characters")
    check_nesting(text)
    if "&" in text:
        text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = _LOGISTIC.sub("sigmoid", text)
    if not text.isascii():
        text = _from_unicode(text)
    text = text.replace("{,}", ",")
    if "\\" in text or "$" in text:
        text = from_latex(text)
    lines = text.casefold().replace('"', "").replace("`", "").splitlines()
    text = "\n".join(" ".join(words) for line in lines if (words := line.split()))
    text = _DECORATION.sub("", text)
    if _NEEDS_RESPELLING.search(text):
        for pattern, replacement in _RESPELLINGS:
            text = pattern.sub(replacement, text)
    return text.strip()


def _from_unicode(text: str) -> str:
    if re.fullmatch(r"\W*[1-9]\d*·\d+\s*", text):
        raise Unreadable("a raised dot may be a decimal point or a product; type . or *")
    text = re.sub(f"■{GROUP}", lambda word: f"[{word[0][2:-1]}]".replace("&", ", ").replace("@", "; "), text)
    text = re.sub(r"(?<![\d.,])0·(?=\d)", "0.", text)
    text = re.sub(r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))", "", text)
    # Compatibility folding would turn 10² into 102 and 1½ into 11/2, so these come first.
    text = _SUPERSCRIPT.sub(_raised, text)
    text = _VULGAR_FRACTION.sub(_fraction, text)
    text = re.sub(r"(?<=log)(?=[₀-₉ₑ])", "_", text)
    text = re.sub(r"(?<=[₀-₉])(?=[0-9])", " ", text)
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS)).casefold().translate(_SIGNS)
    return "".join(
        str(unicodedata.decimal(character, character))
        for character in text
        if unicodedata.category(character) != "Cf"
    )


def _raised(match: re.Match[str]) -> str:
    power = unicodedata.normalize("NFKC", re.sub("[·˙]", ".", match[0]))
    return f"^({power})"


def _fraction(match: re.Match[str]) -> str:
    whole, gap, fraction = match[1], match[2], unicodedata.normalize("NFKC", match[3])
    if gap:
        return f"{whole} {fraction}"
    return f"({whole}+{fraction})" if whole else f"({fraction})"
