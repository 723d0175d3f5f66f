"""Lists the legal events."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress

from games.rules.interface import CHANCE, Dice
from games.rules.otrixx.dice import powers, rolls
from games.rules.otrixx.material import PAIR_OF, TOKENS
from games.rules.otrixx.notation import FLIPS, MOVES, PLACES
from games.rules.otrixx.position import Position


def chances(position: Position) -> Sequence[tuple[str, int]]:
    if position.to_act != CHANCE:
        return ()
    if position.seat:
        return rolls(position.dice_in_play)
    return [(f"first {seat}", 1) for seat in sorted(position.seats)]


def allowed(position: Position) -> tuple[str, ...]:
    """The powers that the acting player's dice give: colours to place, "move" and "flip"."""
    if not position.roll:
        return (position.seat,)
    if position.same_colour_twice:
        return ()
    return _allowed(position.dice_in_play, position.roll, position.dice)


@lru_cache(maxsize=4096)
def _allowed(dice: Dice, roll: tuple[str, ...], unused: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(power for die in unused for power in powers(dice[die], roll[die])))


@cache
def _tokens_showing(colour: str) -> tuple[tuple[str, int], ...]:
    return tuple((token, PAIR_OF[token]) for token in TOKENS if token[0] == colour)


def actions(position: Position) -> list[str]:
    """The acting player's actions, apart from `pass`."""
    found: list[str] = []
    vacant = position.vacant
    usable: Sequence[str] = position.cells
    if position.barred is not None:
        usable = [*usable[: position.barred], "", *usable[position.barred + 1 :]]
    for power in allowed(position):
        if power == "move":
            found += [text for moves in compress(MOVES, usable) for cell, text in moves if vacant[cell]]
        elif power == "flip":
            found += compress(FLIPS, usable)
        else:
            for token, pair in _tokens_showing(power):
                if position.pot[pair]:
                    found += compress(PLACES[token], vacant)
    return found


def legal(position: Position) -> list[str]:
    if position.to_act in (CHANCE, None):
        return [event for event, _ in chances(position)]
    return actions(position) or ["pass"]
