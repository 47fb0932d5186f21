"""Shapes. Each is a function that says which of the pixels `xs`, `ys` belong to it."""

import math

import numpy as np

from .place import NUDGE, ONE, fixed


def points(listed):
    return lambda xs, ys: np.any([(xs == x) & (ys == y) for x, y in listed], axis=0)


def line(x0, y0, x1, y1):
    if abs(y1 - y0) > abs(x1 - x0):
        return lambda xs, ys: line(y0, x0, y1, x1)(ys, xs)
    if x1 < x0:
        return line(x1, y1, x0, y0)
    steps, rise = max(x1 - x0, 1), y1 - y0
    return (
        lambda xs, ys: (x0 <= xs)
        & (xs <= x1)
        & (ys == y0 + np.sign(rise) * ((2 * (xs - x0) * abs(rise) + steps) // (2 * steps)))
    )


def rect(x, y, width, height):
    return lambda xs, ys: (x <= xs) & (xs < x + width) & (y <= ys) & (ys < y + height)


def ellipse(x, y, width, height):
    def holds(xs, ys):
        dx, dy = 2 * (xs - x) + 1 - width, 2 * (ys - y) + 1 - height  # in half pixels
        inside = (dx * height) ** 2 + (dy * width) ** 2 <= (width * height) ** 2
        return rect(x, y, width, height)(xs, ys) & (inside | (abs(dx) <= 1) | (abs(dy) <= 1))

    return holds


def rounded_rect(x, y, width, height, radius):
    r = min(radius, (min(width, height) - 1) // 2)

    def holds(xs, ys):
        dx = xs - np.clip(xs, x + r, x + width - 1 - r)
        dy = ys - np.clip(ys, y + r, y + height - 1 - r)
        return rect(x, y, width, height)(xs, ys) & (dx * dx + dy * dy < max(r * r + r, 1))

    return holds


def circle(x, y, r):
    return lambda xs, ys: (xs - x) ** 2 + (ys - y) ** 2 < max(r * r + r, 1)


def sides(shape, xs, ys):
    return [shape(xs + dx, ys + dy) for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))]


def outline(shape):
    return lambda xs, ys: shape(xs, ys) & ~np.all(sides(shape, xs, ys), axis=0)


def snapped(vertices):
    return [(math.floor(x * 256 + 0.5), math.floor(y * 256 + 0.5)) for x, y, *_ in vertices]


def edges(corners):
    return zip(corners, corners[1:] + corners[:1])


def polygon(vertices):
    def holds(xs, ys):
        x, y, winding = xs * 256 + 128, ys * 256 + 128, np.zeros_like(xs)
        for start, end in edges(snapped(vertices)):
            (x0, y0), (x1, y1) = sorted([start, end], key=lambda corner: corner[1])
            passed = (y0 <= y) & (y < y1) & ((x - x0) * (y1 - y0) >= (y - y0) * (x1 - x0))
            winding += passed * (1 if start[1] < end[1] else -1)
        return winding != 0

    return holds


def polygon_outline(vertices):
    corners = [(x >> 8, y >> 8) for x, y in snapped(vertices)]
    return lambda xs, ys: np.any([line(*a, *b)(xs, ys) for a, b in edges(corners)], axis=0)


def texture_coordinates(triangle, size, xs, ys):
    """The texel of each pixel, for three of (x, y, u, v)."""
    uv = np.array([vertex[2:] for vertex in triangle], float)
    uv -= (uv == size) / 512
    corners = np.column_stack([np.array(snapped(triangle)) / 256, np.ones(3)])
    centres = np.stack([xs + 0.5, ys + 0.5, np.ones(xs.shape)], -1)
    return np.moveaxis((fixed(centres @ np.linalg.solve(corners, uv)) + NUDGE) // ONE, -1, 0)
