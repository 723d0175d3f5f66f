"""The positions that a player's actions lead to, as arrays."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from games.bots.ditic.points import CORNER, NEW_DIE_OF, NO_CORNER, PROSPECTS_OF, codes
from games.rules.common import next_seat
from games.rules.ditic import DiticState
from games.rules.ditic.grid import XY, corners
from games.rules.ditic.material import BASE_FACE, COLOURS, MERGES, Die
from games.rules.ditic.notation import Event, parse

STAGES: Final = (
    "start",  # the turn has passed on
    "main",
    "drawing",
    "drawing_again",
    "roll",
    "lifted",
    "lifted_first",  # of two
    "flipped",
    "second_tile",
    "second_die",
)
"""How far the turn has got."""
_START = STAGES.index("start")

Change = tuple[tuple[XY | None, XY, Die], ...]
"""Dice that arrive on points: each with where it came from, or None if it is new."""

_FACES = {face: row for row, face in enumerate(["", *BASE_FACE])}
_CORNERS = np.array([[COLOURS.index(colour) for colour in face] or [NO_CORNER] * 4 for face in _FACES])


class Tracks:
    """Each array has a row for each action. Many rows have the same dice, so those are stored once."""

    def __init__(self, view: DiticState, actions: Sequence[str]) -> None:
        self.view, self.actions, self.seats = view, actions, view.remaining
        self.endings: dict[int, tuple[str, ...]] = {}
        count = len(actions)
        self.changes: dict[Change, int] = {(): 0}
        """The different things that happen to the dice, numbered. `change` says which one a row has."""
        self.change = np.zeros(count, int)
        self.eventful = np.full(count, view.eventful or bool(view.hand and view.hand.source == "drawn"))
        self.places: dict[XY, int] = {}
        """The places where a tile changes, numbered. `site` says which one a row has, or is -1."""
        self.site = np.full(count, -1)
        self._codes = codes(view)
        prospects = PROSPECTS_OF.take(list(self._codes.values()), axis=0).sum(axis=0)
        self.prospects = np.tile(prospects, (count, 1, 1))
        """By row, colour and kind of prospect: how many points are of that kind."""
        self.hole = np.zeros_like(self.prospects)
        """The same, counting only the corners of the place that a tile was lifted or flipped from."""

        events = [parse(action) for action in actions]
        stages = {verb: STAGES.index(_stage(view, verb)) for verb in {event.verb for event in events}}
        self.stage = np.array([stages[event.verb] for event in events])
        tile_rows = []
        for row, event in enumerate(events):
            if event.verb in ("step", "free"):
                self._move_die(row, event)
            elif event.verb not in ("draw", "pass"):
                tile_rows.append(row)
        if tile_rows:
            self._change_tiles(np.array(tile_rows), [events[row] for row in tile_rows])
        if view.hand and not view.roll and not view.values(view.seat):
            gets_die = np.array([any(die.colour == view.seat for *_, die in each) for each in self.changes])
            self.stage[~gets_die[self.change]] = _START
        self._end_turns()

    def _move_die(self, row: int, event: Event) -> None:
        die, met = self.view.dice[event.at], self.view.dice.get(event.to)
        if met:
            self.eventful[row] = True
            if met.colour == die.colour:
                die = Die(die.colour, MERGES[die.value, met.value])
        if die.value == self.view.goal:
            self.endings[row] = (die.colour,)
        else:
            self.change[row] = self.changes.setdefault(((event.at, event.to, die),), len(self.changes))

    def _change_tiles(self, rows: np.ndarray, events: list[Event]) -> None:
        places = self.places
        site = self.site[rows] = np.array([places.setdefault(event.at, len(places)) for event in events])
        now = np.array([[self._codes.get(point, 0) for point in corners(place)] for place in places])
        lying = _CORNERS[[_FACES[self.view.track.get(place, "")] for place in places]]
        bare = (now - CORNER[lying])[site]
        laid = _CORNERS[[_FACES[event.word] for event in events]]
        after = PROSPECTS_OF.take((bare + CORNER[laid]).T, axis=0).sum(axis=0)
        self.prospects[rows] += after - PROSPECTS_OF.take(now.T, axis=0).sum(axis=0)[site]
        taken_up = laid[:, 0] == NO_CORNER
        self.hole[rows[taken_up]] = after[taken_up]

        new_dice = NEW_DIE_OF[bare, laid]
        known: dict[tuple[XY, tuple[int, ...]], int] = {}
        creating = np.flatnonzero(new_dice.any(axis=1))
        reserves = [self.view.reserve(colour) for colour in COLOURS] if len(creating) else []
        for index, codes_here in zip(creating.tolist(), new_dice[creating].tolist(), strict=True):
            key = (events[index].at, tuple(codes_here))
            if key not in known:
                known[key] = self.changes.setdefault(_new_dice(*key, list(reserves)), len(self.changes))
            self.change[rows[index]] = known[key]

    def _end_turns(self) -> None:
        view, ended = self.view, self.stage == _START
        following = next_seat(view.seats, view.left, view.seat)
        self.mover = np.where(ended, self.seats.index(following), self.seats.index(view.seat))
        """Who acts next, as an index into `seats`."""
        if not view.bag_count or view.quiet_turns_left <= 1:
            for row in np.flatnonzero(ended).tolist():
                if ending := view.apply(self.actions[row]).ending:
                    self.endings[row] = ending.winners


def _stage(view: DiticState, verb: str) -> str:
    first_of_two = view.roll == "double" and view.moved is None
    match verb:
        case "free":
            return "main"
        case "draw":
            return "drawing_again" if view.roll else "drawing"
        case "flip":
            return "flipped"
        case "lift":
            return "lifted_first" if first_of_two else "lifted"
        case "step" if first_of_two:
            return "second_die"
        case "lay" if first_of_two:
            return "second_tile"
        case "lay" if not view.roll:
            return "roll"
    return "start"


def _new_dice(place: XY, new_dice: tuple[int, ...], reserves: list[int]) -> Change:
    created = []
    for point, code in zip(corners(place), new_dice, strict=True):
        colour, value = divmod(code, 8)
        if value and reserves[colour]:
            reserves[colour] -= 1
            created.append((None, point, Die(COLOURS[colour], value)))
    return tuple(created)
