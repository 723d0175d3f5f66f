"""The one place where hidden faces are taken out of positions and logs."""

from collections.abc import Sequence
from typing import Any

from games.rules.ditic.grid import name
from games.rules.ditic.material import COLOURS
from games.rules.ditic.position import Position
from games.rules.ditic.turns import P


def view(position: P, seat: str | None) -> P:
    hand = position.hand
    if hand and hand.source == "drawn" and seat != position.seat:
        hand = hand._replace(faces=())
    elif hand and hand.source == "lifted":
        hand = hand._replace(under="")
    return position._replace(undersides={}, bag=None, hand=hand)


def redact(events: Sequence[str], position: Position, seat: str | None) -> list[str]:
    if position.ending:
        return list(events)
    shown = ["drawn" if event.startswith("drawn ") else event for event in events]
    if position.hand and position.hand.source == "drawn" and seat == position.seat and "drawn" in shown:
        last = len(shown) - 1 - shown[::-1].index("drawn")
        shown[last] = events[last]
    return shown


def describe(position: Position) -> dict[str, Any]:
    """The position as JSON, without undersides or the bag's contents. Only `view` hides a drawn tile."""
    hand = position.hand
    return {
        "turn": position.seat or None,
        "turns": position.turns,
        "left": list(position.left),
        "phase": position.phase,
        "track": {name(place): face for place, face in sorted(position.track.items())},
        "crossings": [name(point) for point in sorted(position.crossings)],
        "dice": {name(point): die._asdict() for point, die in sorted(position.dice.items())},
        "given": {name(point): list(colours) for point, colours in sorted(position.given.items())},
        "reserves": {colour: position.reserve(colour) for colour in COLOURS},
        "bag": position.bag_count,
        "hand": hand
        and {"source": hand.source, "faces": list(hand.faces), "from": hand.place and name(hand.place)},
        "roll": position.roll or None,
        "moved": position.moved and name(position.moved),
        "quiet_turns_left": position.quiet_turns_left,
    }
