"""The stored form of a whole position. It includes the hidden faces, so a view cannot be stored."""

from typing import Any

from games.rules import stored
from games.rules.common import seats_for
from games.rules.ditic.codes import ENDINGS
from games.rules.ditic.grid import START, XY, around, border, name, sides
from games.rules.ditic.material import (
    ACTION_FACES,
    BASE_FACE,
    COLOURS,
    FACES,
    FULL_BAG,
    START_FACE,
    TILES,
    Die,
    tile_index,
)
from games.rules.ditic.notation import read_xy
from games.rules.ditic.position import PHASES, QUIET_TURNS_PER_SEAT, Hand, Position
from games.rules.interface import HouseRules

_FIELDS = frozenset(
    {"players", "track", "dice", "given", "hand", "phase", "seat", "roll", "moved"}
    | {"eventful", "quiet", "turns", "left", "ending"}
)

# What the action die can show in a phase, or while a tile of some source is in hand.
_ROLLS = {
    "drawing": ("", "draw"),
    "offer": tuple(face for face in ACTION_FACES if face != "none"),
    "second_tile": ("double",),
    "second_die": ("double",),
    "drawn": ("", "draw"),
    "lifted": ("single", "double"),
    "flipped": ("flip",),
}


def dump(position: Position) -> dict[str, Any]:
    """START, the bag, the crossings and the border are left out, since they follow from the rest."""
    if position.bag is None:
        raise ValueError("A view cannot be stored.")
    return {
        "players": len(position.seats),
        "track": " ".join(
            f"{name(place)}:{position.track[place]}/{under}"
            for place, under in sorted(position.undersides.items())
        ),
        "dice": " ".join(f"{name(at)}:{die.colour}{die.value}" for at, die in sorted(position.dice.items())),
        "given": " ".join(f"{name(at)}:{colours}" for at, colours in sorted(position.given.items())),
        "hand": _dump_hand(position.hand),
        "phase": position.phase,
        "seat": position.seat,
        "roll": position.roll,
        "moved": name(position.moved) if position.moved else "",
        "eventful": position.eventful,
        "quiet": position.quiet_turns,
        "turns": position.turns,
        "left": "".join(position.left),
        "ending": stored.dump_ending(position.ending),
        **stored.dump_house(position.house),
    }


def _dump_hand(hand: Hand | None) -> str:
    if hand is None:
        return ""
    if hand.place is None:
        return f"drawn {'/'.join(hand.faces)}"
    return f"{hand.source} {name(hand.place)}:{hand.shown_face}/{hand.under}"


def load(data: Any, house: HouseRules) -> Position:
    data = stored.fields(data, _FIELDS)
    players = stored.number(data["players"], "players", 2, 4)
    seats = seats_for(COLOURS, players)
    left = stored.letters(data["left"], "left", seats)
    remaining = [seat for seat in seats if seat not in left]
    ending = stored.load_ending(data["ending"], ENDINGS, remaining)
    phase = stored.choice(data["phase"], "phase", PHASES)
    hand = _load_hand(data["hand"])
    stored.require((phase == "lay") == bool(hand), "hand")
    stored.require(isinstance(data["eventful"], bool), "eventful")
    position = _load_tiles(data, seats, hand)._replace(house=house)
    position = _load_dice(data, position, highest=position.goal - (not ending))
    stored.require(phase != "drawing" or position.bag_count, "phase")
    roll = stored.choice(data["roll"], "roll", _ROLLS.get(hand.source if hand else phase, ("",)))
    moved = None if data["moved"] == "" else _xy(data["moved"], "moved")
    pieces = position.dice if phase == "second_die" else position.track
    if moved or phase.startswith("second"):
        stored.require(roll == "double" and phase != "offer" and moved in pieces, "moved")
    return position._replace(
        phase=phase,
        seat=stored.choice(data["seat"], "seat", [""] if phase == "first" else remaining),
        roll=roll,
        moved=moved,
        eventful=data["eventful"],
        quiet_turns=stored.number(data["quiet"], "quiet", 0, QUIET_TURNS_PER_SEAT * players - (not ending)),
        turns=stored.number(data["turns"], "turns", 0, 10**6),
        left=left,
        ending=ending,
    )


def _xy(value: Any, field: str) -> XY:
    at = read_xy(stored.text(value, field))
    stored.require(at, field)
    return at or START


def _by_xy(value: Any, field: str) -> dict[XY, str]:
    items = [item.partition(":") for item in stored.text(value, field).split()]
    found = {_xy(at, field): rest for at, _, rest in items}
    stored.require(len(found) == len(items), field)
    return found


def _faces(text: str, field: str) -> tuple[str, str]:
    face, _, under = text.partition("/")
    stored.require(face in BASE_FACE and under in FACES and BASE_FACE[face] != under, field)
    return face, under


def _load_hand(value: Any) -> Hand | None:
    if value == "":
        return None
    source, _, rest = stored.text(value, "hand").partition(" ")
    if stored.choice(source, "hand", ("drawn", "lifted", "flipped")) == "drawn":
        return Hand(source, tuple(stored.choice(rest, "hand", TILES).split("/")))
    at, _, faces = rest.partition(":")
    face, under = _faces(faces, "hand")
    return Hand(source, (under if source == "flipped" else BASE_FACE[face],), _xy(at, "hand"), face, under)


def _load_tiles(data: dict[str, Any], seats: tuple[str, ...], hand: Hand | None) -> Position:
    laid = {place: _faces(text, "track") for place, text in _by_xy(data["track"], "track").items()}
    stored.require(START not in laid, "track")
    track = {START: START_FACE} | {place: face for place, (face, _) in laid.items()}
    undersides = {place: under for place, (_, under) in laid.items()}
    bag = list(FULL_BAG)
    for faces in laid.values():
        bag[tile_index(*faces)] -= 1
    if hand:
        stored.require(hand.place not in track, "hand")
        bag[tile_index(hand.shown_face, hand.under) if hand.place else tile_index(*hand.faces)] -= 1
    stored.require(min(bag) >= 0, "track")
    stored.require(_is_connected({*track, hand.place} if hand and hand.place else set(track)), "track")
    crossings = frozenset(point for point in track if all(place in track for place in around(point)))
    return Position(
        seats, track, undersides, crossings, border(track), {}, {}, tuple(bag), sum(bag), hand=hand
    )


def _is_connected(places: set[XY]) -> bool:
    unreached, frontier = places - {START}, [START]
    while frontier:
        reached = unreached.intersection(sides(frontier.pop()))
        unreached -= reached
        frontier += reached
    return not unreached


def _load_dice(data: dict[str, Any], position: Position, highest: int) -> Position:
    dice = {}
    for point, text in _by_xy(data["dice"], "dice").items():
        stored.require(point in position.crossings and len(text) == 2, "dice")
        value = int(stored.choice(text[1], "dice", "123456"[:highest]))
        dice[point] = Die(stored.choice(text[0], "dice", COLOURS), value)
    given = _by_xy(data["given"], "given")
    stored.require(all(stored.letters(colours, "given", COLOURS) for colours in given.values()), "given")
    position = position._replace(dice=dice, given=given)
    stored.require(all(position.reserve(colour) >= 0 for colour in COLOURS), "dice")
    return position
