"""The end of a turn, leaving, and how a match ends."""

from typing import Any, TypeVar

from games.rules.common import add_leaver, next_seat
from games.rules.ditic.dice import can_make
from games.rules.ditic.grid import border_with
from games.rules.ditic.material import tile_index
from games.rules.ditic.position import Position
from games.rules.ditic.tiles import new_crossings
from games.rules.interface import Ending

P = TypeVar("P", bound=Position)


def end_turn(position: P, *, eventful: bool = False, **changes: Any) -> P:
    """Pass the turn on. The last action's `changes` are made in the same copy, which is quicker."""
    position = position._replace(
        phase="start",
        seat=next_seat(position.seats, position.left, position.seat),
        hand=None,
        roll="",
        moved=None,
        eventful=False,
        quiet_turns=0 if eventful or position.eventful else position.quiet_turns + 1,
        turns=position.turns + 1,
        **changes,
    )
    if position.ending:
        return position
    if not position.bag_count and not any(
        can_make(position.goal, position.values(seat)) for seat in position.remaining
    ):
        return position._replace(ending=Ending("hopeless", position.leaders()))
    if position.quiet_turns_left <= 0:
        return position._replace(ending=Ending("quiet", position.leaders()))
    return position


def leave(position: P, seat: str) -> P:
    position = position._replace(left=add_leaver(position.seats, position.left, seat))
    if len(position.remaining) == 1:
        position = position._replace(ending=Ending("lone", position.remaining))
    # A lone winner's tile goes back too, so that the final board is whole.
    if seat == position.seat or position.ending:
        return end_turn(_put_back(position))
    return position


def _put_back(position: P) -> P:
    hand = position.hand
    if hand is None:
        return position
    if hand.place is None:
        bag = position.bag
        if bag is not None:
            index = tile_index(*hand.faces)
            bag = (*bag[:index], bag[index] + 1, *bag[index + 1 :])
        return position._replace(bag=bag, bag_count=position.bag_count + 1)
    return position._replace(
        track={**position.track, hand.place: hand.shown_face},
        undersides={**position.undersides, hand.place: hand.under} if hand.under else position.undersides,
        crossings=position.crossings.union(new_crossings(position.track, hand.place)),
        border=border_with(position.border, position.track, hand.place),
    )
