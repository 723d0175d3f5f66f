"""Types for command-line arguments, whose errors say what was expected."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress


def whole_number(minimum: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        with suppress(ValueError):
            if int(text) >= minimum:
                return int(text)
        raise ArgumentTypeError(f"{text!r} is not a whole number of at least {minimum}")

    return parse


def fraction(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < 1:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number above 0 and below 1")
