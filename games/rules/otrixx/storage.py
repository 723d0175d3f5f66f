"""Positions as JSON: the stored form, and the description for API clients."""

from typing import Any

from games.rules import stored
from games.rules.common import seats_for
from games.rules.interface import HouseRules
from games.rules.otrixx.board import CELL_NAMES, CELLS, GRID_OF
from games.rules.otrixx.codes import ENDINGS
from games.rules.otrixx.material import COLOURS, FULL_POT, PAIR_OF, PAIRS
from games.rules.otrixx.position import FULL_TURNS_PER_SEAT, TURN_LIMIT, Position

_FIELDS = frozenset(
    {
        "players",
        "tokens",
        "won",
        "seat",
        "roll",
        "dice",
        "second",
        "barred",
        "turns",
        "full",
        "left",
        "ending",
    }
)


def describe(position: Position) -> dict[str, Any]:
    return {
        "turn": position.seat or None,
        "turns": position.turns,
        "left": list(position.left),
        "tokens": position.tokens(),
        "tiles": [colour or None for colour in position.tiles],
        "pot": {pair: position.in_pot(pair) for pair in PAIRS if pair[1] in position.seats},
        "scores": {seat: position.score(seat) for seat in position.seats},
        "leader": position.leader(),
        "roll": list(position.roll),
        "unused": list(position.faces),
        "second_action": position.second,
        "barred": None if position.barred is None else CELL_NAMES[position.barred],
        "full_turns_left": position.full_turns_left,
    }


def dump(position: Position) -> dict[str, Any]:
    """The pot and the vacant cells are left out, since they follow from the rest."""
    return {
        "players": len(position.seats),
        "tokens": " ".join(name + token for name, token in position.tokens().items()),
        "won": " ".join(f"{grid}{position.tiles[grid]}" for grid in position.won),
        "seat": position.seat,
        "roll": " ".join(position.roll),
        "dice": "".join(map(str, position.dice)),
        "second": position.second,
        "barred": "" if position.barred is None else CELL_NAMES[position.barred],
        "turns": position.turns,
        "full": position.full_turns,
        "left": "".join(position.left),
        "ending": stored.dump_ending(position.ending),
        **stored.dump_house(position.house),
    }


def load(data: Any, house: HouseRules) -> Position:
    data = stored.fields(data, _FIELDS)
    players = stored.number(data["players"], "players", 2, 4)
    seats = seats_for(COLOURS, players)
    left = stored.letters(data["left"], "left", seats)
    remaining = [seat for seat in seats if seat not in left]
    ending = stored.load_ending(data["ending"], ENDINGS, remaining)
    position = _load_board(data, seats)._replace(
        seat=stored.choice(data["seat"], "seat", ["", *remaining]),
        turns=stored.number(data["turns"], "turns", 0, TURN_LIMIT - (not ending)),
        full_turns=stored.number(data["full"], "full", 0, FULL_TURNS_PER_SEAT * players - (not ending)),
        left=left,
        ending=ending,
        house=house,
    )
    stored.require(position.seat or not (position.turns or left), "seat")
    stored.require(position.turns or not (position.won or any(position.cells)), "turns")
    stored.require(ending or "" in position.tiles, "ending")
    return _load_roll(data, position)


def _load_board(data: dict[str, Any], seats: tuple[str, ...]) -> Position:
    tiles, won = [""] * 9, []
    for item in stored.text(data["won"], "won").split():
        grid = int(stored.choice(item[0], "won", "012345678"))
        stored.require(not tiles[grid], "won")
        tiles[grid] = stored.choice(item[1:], "won", seats)
        won.append(grid)
    cells, pot = [""] * 81, list(FULL_POT[len(seats)])
    for item in stored.text(data["tokens"], "tokens").split():
        cell = CELLS[stored.choice(item[:2], "tokens", CELLS)]
        token = stored.choice(item[2:], "tokens", PAIR_OF)
        stored.require(pot[PAIR_OF[token]] and not cells[cell] and not tiles[GRID_OF[cell]], "tokens")
        cells[cell] = token
        pot[PAIR_OF[token]] -= 1
    vacant = bytes(not token and not tiles[grid] for token, grid in zip(cells, GRID_OF, strict=True))
    return Position(seats, tuple(pot), tuple(cells), vacant, tuple(tiles), tuple(won))


def _load_roll(data: dict[str, Any], position: Position) -> Position:
    roll = tuple(stored.text(data["roll"], "roll").split())
    dice = position.dice_in_play
    if roll:
        stored.require(position.turns and len(roll) == len(dice), "roll")
        stored.require(all(face in die for face, die in zip(roll, dice, strict=True)), "roll")
    second = data["second"]
    stored.require(second is False or (second is True and len(roll) == 2), "second")
    unused = stored.choice(data["dice"], "dice", ("0", "1", "01") if second else ("01"[: len(roll)],))
    barred = stored.choice(data["barred"], "barred", ["", *position.tokens()] if second else [""])
    return position._replace(roll=roll, dice=tuple(map(int, unused)), second=second, barred=CELLS.get(barred))
