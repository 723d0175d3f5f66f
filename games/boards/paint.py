"""The colours, each with a shape of its own, and the SVG helpers that both games use."""

import math
from functools import cache
from typing import Final, NamedTuple


class Paint(NamedTuple):
    fill: str
    edge: str
    ink: str
    """The colour of the shape that is drawn on `fill`."""


PAINTS: Final = {
    "W": Paint("#fdfaf2", "#a89c84", "#6b5f4b"),
    "P": Paint("#9256d9", "#54268f", "#fff"),
    "G": Paint("#35b06b", "#176b3c", "#08361c"),
    "Y": Paint("#fbcb2f", "#a87a00", "#6d4c00"),
    "R": Paint("#d3322b", "#7d1511", "#fff"),
    "B": Paint("#3d92ec", "#17508f", "#fff"),
    "K": Paint("#2a2a31", "#0c0c10", "#fff"),
}

_STAR = [
    (math.sin(n * math.pi / 5) * length, 0.08 - math.cos(n * math.pi / 5) * length)
    for n, length in enumerate([1.15, 0.52] * 5)
]
_ARM = [(0, -0.38), (0.56, -0.94), (0.94, -0.56)]
_POLYGONS: Final[dict[str, list[tuple[float, float]]]] = {
    "P": [(x * c - y * s, x * s + y * c) for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1)) for x, y in _ARM],
    "G": [(0, -1.05), (1.02, 0.72), (-1.02, 0.72)],
    "Y": _STAR,
    "B": [(0, -1.15), (0.95, 0), (0, 1.15), (-0.95, 0)],
    "K": [(-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)],
}
_HEART = (-1.7, -1.1, -0.8, -2.5, 0, -1.5, 0.8, -1, 1.7, 0.4, 0, 1.5)

FLIP_ICON: Final = "M-26-6a27 20 0 0 1 50-6m3-15-2 16-16-3M26 6a27 20 0 0 1-50 6m-3 15 2-16 16 3"


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 1):g}" for value in values).replace(" -", "-")


@cache
def disc(radius: float, sweep: int = 0) -> str:
    """Path data for a disc round the current point."""
    arc = f"a{radius:g} {radius:g} 0 1 {sweep} "
    return f"m{-radius:g} 0{arc}{2 * radius:g} 0{arc}{-2 * radius:g} 0"


@cache
def shape(colour: str, radius: float) -> str:
    """Path data for a colour's shape round the current point, so that many can share one path."""
    if colour == "W":
        return f"{disc(radius)}m{radius:g} 0{disc(round(radius / 2, 1), 1)}"
    if colour == "R":
        return f"m0 {radius:g}c{_numbers(*(n * radius for n in _HEART))}"
    points = [(0.0, 0.0), *_POLYGONS[colour]]
    steps = [
        (b - a) * radius for i in range(1, len(points)) for a, b in zip(*points[i - 1 : i + 1], strict=True)
    ]
    return f"m{_numbers(*steps)}z"


def glyph(colour: str, radius: float, x: float = 0, y: float = 0) -> str:
    return f'<path d="M{x:g} {y:g}{shape(colour, radius)}" fill="{PAINTS[colour].ink}"/>'


def square(half: float, radius: float, paint: str, y: float = 0) -> str:
    """A rounded square round the origin. `paint` is its further attributes."""
    return (
        f'<rect x="{-half:g}" y="{y - half:g}" width="{2 * half:g}" height="{2 * half:g}" '
        f'rx="{radius:g}" {paint}/>'
    )


def counter(colour: str, radius: float, x: float = 0, y: float = 0) -> str:
    """A disc of a colour, with its shape."""
    fill, edge, _ = PAINTS[colour]
    return (
        f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" stroke="{edge}" stroke-width="2.5"/>'
        + glyph(colour, round(radius * 0.56), x, y)
    )


@cache
def chip(colour: str) -> str:
    """A colour's disc, sized for a line of text. It needs no style sheet."""
    return (
        '<svg class="chip" viewBox="-25 -25 50 50" width="1.15em" height="1.15em" aria-hidden="true">'
        f'<circle r="25" fill="#a89c84"/>{counter(colour, 22)}</svg>'
    )


def icon(piece: str, half: int = 50) -> str:
    """One piece by itself."""
    box = f"{-half} {-half} {2 * half} {2 * half}"
    return f'<svg class="piece" viewBox="{box}" aria-hidden="true"><use href="#{piece}"/></svg>'


def die_face(body: str, fill: str = "#fffaf0", edge: str = "#c9b998") -> str:
    return (
        square(45, 19, f'fill="{edge}"', 4)
        + square(45, 19, f'fill="{fill}" stroke="{edge}" stroke-width="2"', -3)
        + (f'<g transform="translate(0 -3)">{body}</g>')
    )


def strokes(path: str) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="#3a2a1c" stroke-width="6.5" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def arrow(
    start: tuple[int, int], end: tuple[int, int], attributes: str, end_gap: int = 40, start_gap: int = 0
) -> str:
    """An arrow between two centres, shortened by `start_gap` and `end_gap`."""
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = end[0] - dx * end_gap, end[1] - dy * end_gap
    barbs = [f"{x - 17 * dx + side * dy:.0f} {y - 17 * dy - side * dx:.0f}" for side in (14, -14)]
    return (
        f"<path {attributes} "
        f'd="M{start[0] + dx * start_gap:.0f} {start[1] + dy * start_gap:.0f}L{x:.0f} '
        f'{y:.0f}M{barbs[0]}L{x:.0f} {y:.0f} {barbs[1]}"/>'
    )
