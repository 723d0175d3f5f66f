"""DiTiC positions that a phone can show whole.

Between real opponents, high dice come only once the track is large. So here the seats get the tiles that fit
best, and lay them to give each other dice. Every event is legal.
"""

from random import Random
from typing import Final

import numpy as np

from games.bots.ditic import greedy
from games.bots.ditic.spacing import Spacing
from games.bots.ditic.tracks import Tracks
from games.bots.training.puzzles.interface import Kind, Reached
from games.rules.ditic import RULES, DiticState
from games.rules.ditic.material import BASE_FACE, FACES
from games.rules.ditic.notation import parse
from games.rules.ditic.position import Hand
from games.rules.interface import CHANCE

_MAX_PLACES: Final = 7
"""Each way. A die is then at least 35 px wide on a screen of 360 by 640."""
_MAX_DICE: Final = 14
_SIDES: Final = {"goal": (4, 5, 5, 6), "win": (5, 6, 6, 7)}
"""A match's track stays inside a square with one of these numbers of tiles a side."""
_RANDOM_SHARE: Final = 0.25
"""Of the actions other than laying a tile, so that chances to merge and capture are left open."""


def is_legible(view: DiticState) -> bool:
    """With a tile in hand, the board also shows the places around the track."""
    side = max(max(axis) - min(axis) + 1 for axis in zip(*view.track, strict=True))
    return side + 2 * bool(view.hand) <= _MAX_PLACES and len(view.dice) <= _MAX_DICE


def positions(kind: Kind, players: int, seed: str) -> list[Reached]:
    """Those of one match, until it ends or its square is full, shuffled so that puzzles have all sizes."""
    rng = Random(seed)
    state, side = RULES.start(players), rng.choice(_SIDES[kind])
    events: list[str] = []
    reached: list[Reached] = []
    while not state.ending and len(state.track) < side * side:
        if state.to_act == CHANCE:
            event = _outcome(state, side, rng)
        elif actions := _inside(state, side):
            reached.append((events, state))
            if kind == "win" and state.phase == "start" and state.values(state.seat) >= (5, 4, 4):
                reached.append(_with_two_moves(events, state, side, rng))
            is_random = not state.hand and rng.random() < _RANDOM_SHARE
            event = rng.choice(actions) if is_random else _choice(state, actions, rng)
        else:
            break
        events, state = [*events, event], state.apply(event)
    rng.shuffle(reached)
    return reached


def _with_two_moves(events: list[str], state: DiticState, side: int, rng: Random) -> Reached:
    """The same turn with a draw, a tile and the roll that the longer wins need. They are rare otherwise."""
    drawing = state.apply("draw")
    holding = drawing.apply(drawn := _outcome(drawing, side, rng))
    lay = _choice(holding, _inside(holding, side), rng)
    return [*events, "draw", drawn, lay, "roll double"], holding.apply(lay).apply("roll double")


def _outcome(state: DiticState, side: int, rng: Random) -> str:
    if state.phase == "roll":
        # Most puzzles in two actions need this face.
        return rng.choice([*state.legal(), "roll double"])
    if state.phase == "first":
        return rng.choice(state.legal())
    holding = state._replace(phase="lay", hand=Hand("drawn", FACES))
    face = BASE_FACE[parse(_choice(holding, _inside(holding, side), rng)).word]
    return rng.choice([draw for draw in state.legal() if face in draw] or state.legal())


def _inside(state: DiticState, side: int) -> list[str]:
    """The legal actions that keep the track within `side` tiles each way."""
    if not state.hand:
        return list(state.legal())
    columns, rows = (range(max(axis) - side + 1, min(axis) + side) for axis in zip(*state.track, strict=True))
    return [each for each in state.legal() if (at := parse(each).at)[0] in columns and at[1] in rows]


def _choice(state: DiticState, actions: list[str], rng: Random) -> str:
    """A tile goes where it does most for the seats together. Other actions are scored as by `medium`."""
    tracks = Tracks(state.view(state.seat), actions)
    spacing, players = Spacing(tracks), len(state.seats)
    if state.hand or state.roll == "turn":
        dice = greedy.dice_worth(spacing, np.arange(players))[tracks.change]
        prospects = tracks.prospects[:, :players] @ np.array(greedy.PROSPECT_WORTH)
        # The root favours a seat that is behind.
        scores = np.sqrt(dice + prospects + 1).sum(axis=1)
    else:
        scores = greedy.scores(tracks, spacing)
    return actions[rng.choice(np.flatnonzero(scores >= scores.max() - 1e-4).tolist())]
