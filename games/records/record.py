"""The `Record` type, its limits and its errors. docs/developers/records.md describes the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from games.rules.interface import BadHouseRules, RulesError, Ruleset

MAX_BYTES: Final = 1_000_000
MAX_EVENTS: Final = 20_000
MAX_HEADER_LINES: Final = 5_000
"""The limit for title and header together, not counting blank lines and comments."""

ERRORS: Final[Mapping[str, tuple[str, ...]]] = {
    "too_large": (),
    "too_many_events": ("limit",),
    "empty": (),
    "not_text": (),
    "not_a_record": (),
    "missing_header": ("key",),
    "unknown_game": ("value", "known"),
    "unknown_rules": ("value", "known"),
    "no_house_rules": ("version",),
    "bad_house_rules": (),  # raised as `RefusedHouseRules`
    "bad_players": ("value",),
    "repeated_header": ("key",),
    "late_header": ("key",),
    "early_event": (),
    "refused_event": (),  # raised as `RefusedEvent`
    "proof_incomplete": ("key",),
    "proof_unreadable": ("key",),
    "wrong_seed": (),
    "wrong_chance": ("found", "expected"),
}
"""Each code with the names of its params."""


class RecordError(Exception):
    """A record was refused. `line` counts from 1, and is None when the whole file is at fault."""

    def __init__(self, code: str, line: int | None = None, **params: Any) -> None:
        super().__init__(code, line)
        self.code = code
        self.line = line
        self.params = params


class RefusedEvent(RecordError):
    """A line that the game's rules cannot read, or do not allow there."""

    def __init__(self, line: int | None, game: str, event: str, cause: RulesError) -> None:
        super().__init__("refused_event", line)
        self.game = game
        self.event = event
        self.cause = cause


class RefusedHouseRules(RecordError):
    """A `goal` or `faces` line that the game cannot be played with."""

    def __init__(self, line: int, cause: BadHouseRules) -> None:
        super().__init__("bad_house_rules", line)
        self.cause = cause


@dataclass(frozen=True)
class Proof:
    """All that is needed to recompute a match's chance events."""

    seed_hash: str
    seed: str
    words: tuple[str, ...]
    """In seat order."""
    server_words: tuple[str, ...] = ()
    """The seats whose word the server made, because they gave none."""
    first_event: int = 0
    """It says nothing of earlier events. A record's text cannot hold such a proof."""


@dataclass(frozen=True)
class Record:
    rules: Ruleset
    players: int
    events: tuple[str, ...]
    names: Mapping[str, str] = field(default_factory=dict)
    """By seat."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """The header's other lines, such as date and result. They do not affect the replay."""
    proof: Proof | None = None
    lines: tuple[int, ...] = field(default=(), compare=False)
    """The line of each event, if the record was read from a file."""
    seed_line: int | None = field(default=None, compare=False)

    @property
    def seats(self) -> tuple[str, ...]:
        return self.rules.seats(self.players)

    def line_of(self, index: int) -> int | None:
        return self.lines[index] if self.lines else None
