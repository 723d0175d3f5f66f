"""The geometry of a rating chart. Coordinates are strings, so that templates do not localise them."""

import math
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

MAX_GRID_STEPS = 4


class Chart(NamedTuple):
    """Coordinates are percentages of the plot, from its top left."""

    line: str
    end: str
    """The height of the last point."""
    ticks: list[tuple[str, str]]
    """Each grid line's height and rating."""


def draw(points: Sequence[tuple[int, float]]) -> Chart:
    """`points` are two or more (matches played, rating) pairs, in order, starting at 0 matches."""
    ratings = [rating for _, rating in points]
    low, high, step = _scale(min(ratings), max(ratings))

    def height(rating: float) -> str:
        return f"{100 * (high - rating) / (high - low):.1f}"

    line = " ".join(f"{100 * number / points[-1][0]:.1f},{height(rating)}" for number, rating in points)
    return Chart(
        line, height(ratings[-1]), [(height(tick), str(tick)) for tick in range(low, high + 1, step)]
    )


def _scale(lowest: float, highest: float) -> tuple[int, int, int]:
    """The axis's low end, high end and grid step: round numbers, with a margin around the ratings."""
    steps = (base * 10**power for power in count() for base in (10, 20, 50))
    scales = ((math.floor((lowest - 1) / s) * s, math.ceil((highest + 1) / s) * s, s) for s in steps)
    return next((low, high, step) for low, high, step in scales if high - low <= MAX_GRID_STEPS * step)
