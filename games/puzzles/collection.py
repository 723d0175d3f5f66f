"""The puzzles that ship with the site. docs/developers/puzzles.md describes their files."""

import gzip
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

FOLDER = Path(__file__).with_name("data")


class Puzzle(NamedTuple):
    kind: Literal["win", "best", "goal"]
    rules: int
    players: int
    events: list[str]
    """The match up to the position to solve."""
    lines: list[list[str]]
    """Every accepted solution: the solver's actions in order, with no chance event between them."""
    reason: tuple[str, dict[str, Any]]
    """A code and its parameters, for `wording.reason`. True of every solution, and a `goal`'s task."""
    difficulty: int
    """1 for easy, 2 for medium and 3 for hard."""

    @property
    def answers(self) -> list[str]:
        return sorted({line[0] for line in self.lines})


def write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    lines = "".join(json.dumps(puzzle._asdict(), separators=(",", ":")) + "\n" for puzzle in puzzles)
    path.write_bytes(gzip.compress(lines.encode(), mtime=0))


def path_of(game: str) -> Path:
    return FOLDER / f"{game}.jsonl.gz"


def count(game: str) -> int:
    return len(_lines(game))


def get(game: str, number: int) -> Puzzle | None:
    """Numbers count from 1."""
    return Puzzle(**json.loads(_lines(game)[number - 1])) if 1 <= number <= count(game) else None


@cache
def _lines(game: str) -> list[bytes]:
    """Left as text, which takes less memory."""
    path = path_of(game)
    return gzip.decompress(path.read_bytes()).splitlines() if path.exists() else []
