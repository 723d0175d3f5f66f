"""Reading the `key: value` lines of a record."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from games.records.proof import METHOD, SEED_PATTERN, WORD_PATTERN
from games.records.record import Proof, RecordError, RefusedHouseRules
from games.records.text import Line, printable
from games.rules import house
from games.rules.interface import BadHouseRules, Ruleset

NAME: Final = "name-"
WORD: Final = "dice-word-"
DICE_METHOD: Final = "dice-method"
SEED_HASH: Final = "dice-seed-hash"
SEED: Final = "dice-seed"
SERVER_WORDS: Final = "dice-server-words"
GOAL: Final = "goal"
FACES: Final = "faces"

_PARSED_KEYS = ("game", "rules", "players", DICE_METHOD, SEED_HASH, SEED, SERVER_WORDS)
_PLAYER_COUNTS = ("2", "3", "4")
_MAX_NOTE_CHARACTERS = 200
_MIN_FACES_IN_A_NOTE = 5
"""More than the four colours that `winners` can list."""


class Field(NamedTuple):
    line: int
    key: str
    value: str


def read_field(line: Line) -> Field | None:
    key, colon, value = line.text.partition(":")
    return Field(line.number, key.strip().lower(), value.strip()) if colon else None


def is_valid_core_field(field: Field, rulesets: Collection[Ruleset]) -> bool:
    """Whether this is a valid game, players or rules line, and not a title such as "Game: the final"."""
    if field.key == "game":
        return any(field.value.lower() == rules.name for rules in rulesets)
    return field.key in ("players", "rules") and field.value.isdecimal()


class Header:
    def __init__(self, fields: Sequence[Field], end: int) -> None:
        """`end` is the line number to report for a missing key."""
        self.end = end
        self.fields: dict[str, Field] = {}
        # Under other versions, `goal` and `faces` are notes like any other, as older releases read them.
        self._has_house_rules = any(f.key == "rules" and f.value == str(house.VERSION) for f in fields)
        for field in fields:
            earlier = self.fields.setdefault(field.key, field)
            if self._is_parsed(field.key) and earlier.value.lower() != field.value.lower():
                raise RecordError("repeated_header", field.line, key=printable(field.key))

    def ruleset(self, rulesets: Collection[Ruleset]) -> Ruleset:
        game = self._required("game", "missing_header")
        versions = {str(rules.version): rules for rules in rulesets if rules.name == game.value.lower()}
        if not versions:
            known = sorted({rules.name for rules in rulesets})
            raise RecordError("unknown_game", game.line, value=printable(game.value), known=known)
        if self._has_house_rules:
            return self._with_house_rules(versions["1"])
        version = self.fields.get("rules", Field(game.line, "rules", "1"))
        if version.value not in versions:
            known = sorted([*versions, str(house.VERSION)])
            raise RecordError("unknown_rules", version.line, value=printable(version.value), known=known)
        return versions[version.value]

    def _with_house_rules(self, rules: Ruleset) -> Ruleset:
        goal, faces = (self.fields.get(key, Field(self.end, key, "")) for key in (GOAL, FACES))
        if not goal.value and not faces.value:
            raise RecordError("no_house_rules", self.fields["rules"].line, version=house.VERSION)
        if not faces.value and self._has_note_of_faces(rules):
            raise RecordError("missing_header", self.end, key=FACES)
        # Text that names none of the goals is refused as the goal 0.
        number = {str(each): each for each in rules.goals}.get(goal.value, 0) if goal.value else None
        dice = house.read_faces(printable(faces.value, _MAX_NOTE_CHARACTERS))
        try:
            return rules.with_house_rules(self.players(), number, dice)
        except BadHouseRules as cause:
            raise RefusedHouseRules((goal if cause.code == "no_such_goal" else faces).line, cause) from None

    def _has_note_of_faces(self, rules: Ruleset) -> bool:
        """Whether dice stand under a misspelt key. Ignoring them would replay with the standard dice."""
        known = {face.lower() for face in rules.possible_faces(self.players())}
        counts = (sum(word in known for word in note.lower().split()) for note in self.notes().values())
        return any(count >= _MIN_FACES_IN_A_NOTE for count in counts)

    def players(self) -> int:
        field = self._required("players", "missing_header")
        if field.value not in _PLAYER_COUNTS:
            raise RecordError("bad_players", field.line, value=printable(field.value))
        return int(field.value)

    def names(self, seats: Sequence[str]) -> dict[str, str]:
        fields = {seat: self.fields.get(NAME + seat.lower()) for seat in seats}
        return {seat: printable(field.value, 60) for seat, field in fields.items() if field and field.value}

    def notes(self) -> dict[str, str]:
        return {
            printable(key): printable(field.value, _MAX_NOTE_CHARACTERS)
            for key, field in self.fields.items()
            if key and not self._is_parsed(key) and not key.startswith(NAME)
        }

    def proof(self, seats: Sequence[str]) -> Proof | None:
        """The proof, if any. A partial one is refused, or deleting a line would hide forged dice."""
        if not any(key.startswith("dice-") and self._is_parsed(key) for key in self.fields):
            return None
        method = self._required(DICE_METHOD, "proof_incomplete")
        hexes = [self._required(key, "proof_incomplete") for key in (SEED_HASH, SEED)]
        words = [self._required(WORD + seat, "proof_incomplete") for seat in seats]
        by_server = self.fields.get(SERVER_WORDS, Field(self.end, SERVER_WORDS, ""))
        server_words = tuple(by_server.value.upper().split())
        checks = [
            (method, method.value.lower() == METHOD),
            *((field, bool(SEED_PATTERN.match(field.value.lower()))) for field in hexes),
            *((field, bool(WORD_PATTERN.match(field.value.lower()))) for field in words),
            (by_server, set(server_words) <= set(seats)),
        ]
        for field, readable in checks:
            if not readable:
                raise RecordError("proof_unreadable", field.line, key=field.key)
        seed_hash, seed = (field.value.lower() for field in hexes)
        return Proof(seed_hash, seed, tuple(field.value.lower() for field in words), server_words)

    def _required(self, key: str, code: str) -> Field:
        if key.lower() not in self.fields:
            raise RecordError(code, self.end, key=key)
        return self.fields[key.lower()]

    def _is_parsed(self, key: str) -> bool:
        return key in _PARSED_KEYS or key.startswith(WORD) or (self._has_house_rules and key in (GOAL, FACES))
