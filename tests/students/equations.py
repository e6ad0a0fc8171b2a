"""Solving a x² + b x + c = 0 with a pen."""

import math


def solutions(a, b, c, pen, slip=None):
    if not a:
        return [pen(-c / b)] if b else []
    route = "formula" if slip else pen.route("formula", "scaled", "monic", "completed square")
    if route == "scaled":
        scale = pen.route(2, 4, 6, 8, 10, 12)
        a, b, c = pen([scale * a, scale * b, scale * c])
    elif route != "formula":
        a, b, c = 1, pen(b / a), pen(c / a)
    if route == "completed square":
        vertex = pen(-b / 2)
        square = pen(pen(vertex**2) - c)
        return [pen(vertex + sign * pen(math.sqrt(square))) for sign in (-1, 1)] if square > 0 else []
    radicand = pen(pen(b * b) - pen(4 * a * c))
    if radicand <= 0:
        return []
    start, divisor = b if slip == "root_sign" else -b, a if slip == "root_not_halved" else 2 * a
    return sorted(pen(pen(start + sign * pen(math.sqrt(radicand))) / divisor) for sign in (-1, 1))
