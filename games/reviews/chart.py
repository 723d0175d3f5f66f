"""Winning chances over time, as a stacked area chart with one band per seat.

Each band is patterned with its seat's shape, for colour-blind readers. The page also gives the figures.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from games.boards import paint

WIDTH, HEIGHT = 300, 130
MAX_POINTS = 300
MAX_LINKS = 100
"""Each link is a few pixels wide and opens one position. The replay's buttons reach the others."""


def draw(
    seats: Sequence[str],
    chances: Sequence[Sequence[float]],
    at: int,
    marks: Iterable[int],
    blunders: Iterable[int] = (),
) -> str:
    """`chances` has a row for each position, and `at` is the current one. `marks` get a notch."""
    last = len(chances) - 1

    def x(position: float) -> str:
        return f"{WIDTH * position / last:.1f}"

    def edge(seat_count: int) -> str:
        """The top edge of the first `seat_count` bands."""
        heights = ((position, sum(chances[position][:seat_count])) for position in _spread(last, MAX_POINTS))
        return " ".join(f"{x(position)},{HEIGHT * (1 - share):.1f}" for position, share in heights)

    # The first seat lies at the bottom, so it is drawn last.
    bands = "".join(
        f'<polygon points="0,{HEIGHT} {edge(index + 1)} {WIDTH},{HEIGHT}" fill="url(#band-{seat})"/>'
        for index, seat in reversed(list(enumerate(seats)))
    )
    edges = "".join(
        f'<polyline class="{layer}" points="{edge(count)}"/>'
        for layer in ("halo", "edge")
        for count in range(1, len(seats))
    )
    notches = "".join(f"M{x(position)} {HEIGHT + 2}l4 7h-8z" for position in marks)
    dots = "".join(
        f'<circle class="blunder" cx="{x(position)}" cy="{HEIGHT + 6}" r="4"/>' for position in blunders
    )
    stops = _spread(last, MAX_LINKS)
    borders = [0.0, *((left + right) / 2 for left, right in pairwise(stops)), float(last)]
    links = "".join(
        f'<a href="?at={stop}" tabindex="-1">'
        f'<rect x="{x(left)}" width="{x(right - left)}" height="{HEIGHT + 9}"/></a>'
        for stop, (left, right) in zip(stops, pairwise(borders), strict=True)
    )
    return (
        f'<svg class="chances" viewBox="-4 -3 {WIDTH + 8} {HEIGHT + 14}" aria-hidden="true">'
        f"<defs>{''.join(map(_pattern, seats))}</defs>{bands}{edges}"
        f'<path class="half" d="M0 {HEIGHT / 2:g}H{WIDTH}"/>'
        f'<rect class="frame" width="{WIDTH}" height="{HEIGHT}"/><path class="notch" d="{notches}"/>'
        f'<path class="halo" d="M{x(at)} -3V{HEIGHT + 3}"/><path class="now" d="M{x(at)} -3V{HEIGHT + 3}"/>'
        f"{dots}{links}</svg>"
    )


def _spread(last: int, max_steps: int) -> list[int]:
    """Positions from 0 to `last`, evenly spread."""
    steps = min(last, max_steps)
    return [round(last * step / steps) for step in range(steps + 1)]


def _pattern(seat: str) -> str:
    shapes = paint.glyph(seat, 3.5, 6, 6) + paint.glyph(seat, 3.5, 18, 18)
    return (
        f'<pattern id="band-{seat}" width="24" height="24" patternUnits="userSpaceOnUse">'
        f'<rect width="24" height="24" fill="{paint.PAINTS[seat].fill}"/>'
        f'<g opacity=".4">{shapes}</g></pattern>'
    )
