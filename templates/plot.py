"""Axes and marks in plain SVG, with no style sheet, so that a browser, a PDF and an LMS show the same."""

import math
from collections.abc import Sequence
from html import escape

import numpy as np

from ..exercises.maths import Array

# Okabe and Ito's colours, with a dash each for print in grey.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
DASHES = ("none", "70 40", "18 34", "90 30 18 30")
GREY, INK = "#777777", "#1b1b1b"

# Ten units to the pixel, so that whole numbers are precise enough.
WIDTH, LEFT, RIGHT, TOP, BOTTOM = 5200, 560, 140, 300, 480


class Plot:
    def __init__(self, x_range: Sequence[float], y_range: Sequence[float], height: int = 2000) -> None:
        self.x_range, self.y_range = x_range, y_range
        self.width, self.height = WIDTH - LEFT - RIGHT, height
        self.x_scale = self.width / (x_range[1] - x_range[0])
        self.y_scale = self.height / (y_range[1] - y_range[0])
        self._inside: list[str] = []
        self._labels: list[str] = []

    def across(self, x: Array) -> Array:
        return (x - self.x_range[0]) * self.x_scale

    def down(self, y: Array) -> Array:
        return (self.y_range[1] - y) * self.y_scale

    def _points(self, x: Array, y: Array) -> str:
        points = np.empty(2 * len(x))
        points[::2], points[1::2] = self.across(x), self.down(y)
        return " ".join(map(str, points.clip(-1e5, 1e5).round().astype(int).tolist()))

    def curve(self, x: Array, y: Array, colour: str, dash: str = "none", width: int = 20) -> None:
        self._inside.append(
            f'<path d="M{self._points(x, y)}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'stroke-dasharray="{dash}" stroke-linejoin="round"/>'
        )

    def area(self, outlines: Sequence[Array], colour: str, opacity: float = 0.13) -> None:
        """Each outline is a list of (x, y). One inside another is a hole."""
        path = "".join(f"M{self._points(outline[:, 0], outline[:, 1])}Z" for outline in outlines)
        self._inside.append(
            f'<path d="{path}" fill="{colour}" fill-opacity="{opacity}" fill-rule="evenodd"/>'
        )

    def band(self, low: float, high: float, colour: str, name: str) -> None:
        left, right = self.across(low), self.across(high)
        self._inside.append(
            f'<rect x="{left:.0f}" width="{right - left:.0f}" height="{self.height}" fill="{colour}" '
            'fill-opacity="0.13"/>'
        )
        if right - left > 170:
            self._text((left + right) / 2, -80, name, colour)

    def upright(self, x: float, dash: str = "none", name: str = "") -> None:
        self._inside.append(
            f'<path d="M{self.across(x):.0f} 0v{self.height}" stroke="{INK}" '
            f'stroke-width="{12 if name else 6}" stroke-dasharray="{dash}"/>'
        )
        if name:
            self._text(self.across(x) + 45, 150, name, INK, "start")

    def ellipse(self, centre: Sequence[float], radii: Sequence[float], angle: float, colour: str) -> None:
        """For axes of one scale. The angle is in radians, anticlockwise."""
        self._inside.append(
            f'<ellipse rx="{radii[0] * self.x_scale:.0f}" ry="{radii[1] * self.x_scale:.0f}" fill="none" '
            f'stroke="{colour}" stroke-width="11" transform="translate({self.across(centre[0]):.0f} '
            f'{self.down(centre[1]):.0f}) rotate({-math.degrees(angle):.1f})"/>'
        )

    def dot(self, x: float, y: float, colour: str, name: str = "", hollow: bool = False) -> None:
        across, down = self.across(x), self.down(y)
        self._inside.append(
            f'<circle cx="{across:.0f}" cy="{down:.0f}" r="36" fill="{"#ffffff" if hollow else colour}" '
            f'stroke="{colour}" stroke-width="16"/>'
        )
        if name:
            self._text(across + 65, down - 55, name, colour, "start")

    def name(self, x: float, y: float, text: str, colour: str) -> None:
        self._text(self.across(x), self.down(y), text, colour)

    def legend(self, names: Sequence[str], colours: Sequence[str]) -> None:
        """A row under the axis, with each curve's dash."""
        pitch = min(400 + 62 * max(map(len, names)), self.width // len(names))
        for index, (name, colour) in enumerate(zip(names, colours, strict=True)):
            left = (self.width - pitch * len(names)) // 2 + index * pitch - 120
            self._labels.append(
                f'<path d="M{left} {self.height + 380}h240" stroke="{colour}" stroke-width="20" '
                f'stroke-dasharray="{DASHES[index % len(DASHES)]}"/>'
            )
            self._text(left + 290, self.height + 420, name, INK, "start")

    def _text(self, across: float, down: float, text: str, colour: str, anchor: str = "middle") -> None:
        """`ω_1` has a subscript."""
        first, *rest = escape(text).split("_")
        body = first + "".join(
            f'<tspan dy="35" font-size="105">{piece[0]}</tspan><tspan dy="-35">{piece[1:]}</tspan>'
            for piece in rest
        )
        self._labels.append(
            f'<text x="{across:.0f}" y="{down:.0f}" fill="{colour}" text-anchor="{anchor}">{body}</text>'
        )

    def svg(self, x_name: str, y_name: str = "") -> str:
        marks = ""
        for tick in _ticks(self.x_range, 9):
            marks += f"M{self.across(tick):.0f} {self.height}v45"
            self._text(self.across(tick), self.height + 195, f"{tick:.8g}".replace("-", "−"), INK)
        for tick in _ticks(self.y_range, self.height // 340):
            marks += f"M0 {self.down(tick):.0f}h-45"
            self._text(-75, self.down(tick) + 45, f"{tick:.6g}".replace("-", "−"), INK, "end")
        self._text(self.width, self.height + 400, x_name, INK, "end")
        self._text(-75, -130, y_name, INK, "end")
        tall = self.height + TOP + BOTTOM
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH // 10}" height="{tall // 10}" '
            f'viewBox="{-LEFT} {-TOP} {WIDTH} {tall}" font-size="145" '
            'font-family="exgen maths, Libertinus Serif, serif">'
            f'<svg width="{self.width}" height="{self.height}">{"".join(self._inside)}</svg>'
            f'<path d="M0 0h{self.width}v{self.height}H0Z{marks}" fill="none" stroke="{GREY}" '
            f'stroke-width="8"/>{"".join(self._labels)}</svg>'
        )


def _ticks(limits: Sequence[float], most: int) -> list[float]:
    low, high = limits
    power = 10 ** math.floor(math.log10((high - low) / most))
    step = next(power * size for size in (1, 2, 5, 10) if (high - low) / (power * size) <= most)
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
