from math import sqrt
from typing import Final, NamedTuple

Z_95_PERCENT: Final = 1.96


class Rate(NamedTuple):
    rate: float
    low: float
    high: float


def rate_of(successes: float, count: int, z: float = Z_95_PERCENT) -> Rate:
    """With Wilson's score interval of `z` standard errors, which stays accurate near 0 and 1."""
    rate, spread = successes / count, z**2 / count
    centre = (rate + spread / 2) / (1 + spread)
    margin = z * sqrt(rate * (1 - rate) / count + spread / (4 * count)) / (1 + spread)
    return Rate(rate, max(centre - margin, 0.0), min(centre + margin, 1.0))
