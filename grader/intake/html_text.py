"""The text that a student typed into an LMS's editor."""

import re
from html.parser import HTMLParser

_BLOCKS = {"br", "p", "div", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_HIDDEN = {"script", "style", "title"}


def is_html(text: str) -> bool:
    return bool(re.match(r"\s*<(!doctype|\?xml|!--|html|head|body|meta|p|div|pre|h1)\b", text, re.IGNORECASE))


def html_text(page: str) -> str:
    parser = _Text()
    # `<![` can trip an assertion in the parser, and its `close` is slow on a page of unfinished tags.
    parser.feed(page.replace("<![", "<!") + "<br>")
    return "".join(parser.pieces)


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.is_hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_hidden = tag in _HIDDEN
        if tag in _BLOCKS:
            self.pieces.append("\n")
        elif tag == "sup":
            self.pieces.append("^(")
        elif tag == "img":
            # An equation editor leaves its LaTeX here. Any other picture must not pass for a blank answer.
            self.pieces.append(dict(attrs).get("data-equation-content") or "[picture]")

    def handle_endtag(self, tag: str) -> None:
        self.is_hidden = False
        self.pieces.append("\n" if tag in _BLOCKS else {"sup": ")", "td": " ", "th": " "}.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if not self.is_hidden:
            self.pieces.append(data)
