"""Command-line arguments that several commands take, whose errors say what was expected."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress

from games.rules.house import read_faces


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


def add_house_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--goal", type=int, help="that of a short match")
    parser.add_argument("--faces", type=read_faces, default=(), help="own dice, as a record writes them")
