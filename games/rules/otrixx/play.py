"""Checking an event and playing it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from games.rules.common import add_leaver, next_seat
from games.rules.interface import CHANCE, Illegal
from games.rules.otrixx.board import CELL_NAMES, GRID_CELLS, GRID_OF, LINE_PARTNERS, NEIGHBOURS
from games.rules.otrixx.dice import powers
from games.rules.otrixx.endings import by_tile_count, ending_if_decided
from games.rules.otrixx.legal import actions, allowed, chances
from games.rules.otrixx.material import PAIR_OF
from games.rules.otrixx.notation import Event, parse
from games.rules.otrixx.position import TURN_LIMIT, Position

P = TypeVar("P", bound=Position)


def apply(position: P, text: str) -> P:
    event = parse(text)
    actor = position.to_act
    if actor is None:
        raise Illegal("match_over")
    if event.verb in ("roll", "first"):
        if actor != CHANCE:
            raise Illegal("player_to_act", seat=actor)
        return _chance(position, event, text)
    if actor == CHANCE:
        raise Illegal("chance_to_act")
    if event.verb == "leave":
        return _leave(position, event.words[0])
    if event.verb == "pass":
        if actions(position):
            raise Illegal("cannot_pass")
        return _end_turn(position)
    return _act(position, event)


def completed_line(cells: Sequence[str], cell: int, colour: str) -> tuple[int, ...] | None:
    """The line that `colour` showing on `cell` would complete."""
    for one, other in LINE_PARTNERS[cell]:
        if cells[one] and cells[other] and cells[one][0] == colour == cells[other][0]:
            return tuple(sorted((cell, one, other)))
    return None


def _chance(position: P, event: Event, text: str) -> P:
    if text not in dict(chances(position)):
        raise Illegal("impossible_outcome", event=text)
    if event.verb == "first":
        return position._replace(seat=event.words[0])
    return position._replace(roll=event.words, dice=(0, 1)[: len(event.words)])


def _leave(position: P, seat: str) -> P:
    position = position._replace(left=add_leaver(position.seats, position.left, seat))
    position = position._replace(ending=ending_if_decided(position))
    if seat != position.seat:
        return position
    if position.opening:
        return position._replace(seat=next_seat(position.seats, position.left, seat))
    return _end_turn(position)


def _act(position: P, event: Event) -> P:
    power = event.words[0][0] if event.verb == "place" else event.verb
    if power not in allowed(position):
        raise _not_rolled_error(position, power)
    cell = event.cell
    cells, vacant, pot = list(position.cells), bytearray(position.vacant), list(position.pot)
    if event.verb == "place":
        token = event.words[0]
        _check_vacant(position, cell)
        if not pot[PAIR_OF[token]]:
            raise Illegal("not_in_pot", up=token[0], down=token[1])
        pot[PAIR_OF[token]] -= 1
    elif event.verb == "move":
        token = _usable_token(position, event.origin)
        if cell not in NEIGHBOURS[event.origin]:
            raise Illegal("not_neighbour", origin=CELL_NAMES[event.origin], cell=CELL_NAMES[cell])
        _check_vacant(position, cell)
        cells[event.origin], vacant[event.origin] = "", 1
    else:
        token = _usable_token(position, cell)[::-1]
    cells[cell], vacant[cell] = token, 0

    if completed_line(cells, cell, token[0]):
        grid = GRID_OF[cell]
        for covered in GRID_CELLS[grid]:
            if cells[covered]:
                pot[PAIR_OF[cells[covered]]] += 1
            cells[covered], vacant[covered] = "", 0
        tiles = (*position.tiles[:grid], token[0], *position.tiles[grid + 1 :])
        position = position._replace(tiles=tiles, won=(*position.won, grid))
        position = position._replace(ending=ending_if_decided(position))

    board: dict[str, Any] = {"cells": tuple(cells), "vacant": bytes(vacant), "pot": tuple(pot)}
    if len(position.roll) < 2 or position.second or position.two_colours or position.ending:
        return _end_turn(position, **board)
    # A die stays usable if the other die allows the action just made.
    dice = position.dice_in_play
    spare = tuple(die for die in (0, 1) if power in powers(dice[1 - die], position.roll[1 - die]))
    return position._replace(dice=spare, second=True, barred=cell if cells[cell] else None, **board)


def _end_turn(position: P, **board: Any) -> P:
    full = 1 not in board.get("vacant", position.vacant)
    position = position._replace(
        seat=next_seat(position.seats, position.left, position.seat),
        roll=(),
        dice=(),
        second=False,
        barred=None,
        turns=position.turns + 1,
        full_turns=position.full_turns + 1 if full else 0,
        **board,
    )
    if position.ending:
        return position
    if full and position.full_turns_left <= 0:
        return position._replace(ending=by_tile_count(position, "full"))
    if position.turns >= TURN_LIMIT:
        return position._replace(ending=by_tile_count(position, "limit"))
    return position


def _not_rolled_error(position: Position, power: str) -> Illegal:
    if position.opening:
        return Illegal("must_open", colour=position.seat)
    if position.same_colour_twice:
        return Illegal("same_colour_twice", colour=position.roll[0])
    if power in ("move", "flip"):
        return Illegal("action_not_rolled", verb=power, faces=list(position.faces))
    return Illegal("colour_not_rolled", colour=power, faces=list(position.faces))


def _check_vacant(position: Position, cell: int) -> None:
    if not position.vacant[cell]:
        raise Illegal("cell_taken" if position.cells[cell] else "grid_closed", cell=CELL_NAMES[cell])


def _usable_token(position: Position, cell: int) -> str:
    if not position.cells[cell]:
        raise Illegal("no_token", cell=CELL_NAMES[cell])
    if cell == position.barred:
        raise Illegal("token_barred", cell=CELL_NAMES[cell])
    return position.cells[cell]
