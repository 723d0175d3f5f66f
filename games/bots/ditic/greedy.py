"""The hand-written evaluation of `easy` and `medium`. It is the yardstick: never change it."""

from typing import Final

import numpy as np

from games.bots.ditic.spacing import NONE, Spacing
from games.bots.ditic.tracks import STAGES, Tracks
from games.bots.interface import Floats
from games.rules.ditic.material import COLOURS

WORTH: Final = (0.0, 0.55, 1.5, 5.0, 16.0, 49.0, 165.0)
"""By value. Each is more than twice the one before, since a merge takes turns."""
PAIR: Final = 0.65
"""The share of a merge's gain that two dice have when they are one step apart."""
FADE: Final = 0.68
"""What each further step between them leaves of it."""
GATHER: Final = 0.11
"""The share of its worth that a die gains next to a die of the value above."""
RISK: Final = 0.2
"""The share of its worth that a die loses while it can be captured."""
CHASE: Final = 0.15
"""The same while a die that could capture it is two steps away."""
PROSPECT: Final = (0.3, 0.8, 2.3, 6.3, 1.35, 0.27, 0.0, 0.0)
"""What each of `points.PROSPECTS` is worth to the player who lays next."""
LATER: Final = 0.13
"""The share of that for the other players."""
MID_TURN: Final = 0.33
"""The share of that for a player who may lay again before the turn ends."""
DRAW: Final = 2.1
"""What a tile and the action die bring, apart from the best open point."""
LAY: Final = 0.2
"""The share of the best open point's die that counts for a tile about to be laid."""
LEADER_SHARE: Final = 0.5
"""How much the best opponent counts, against the average one."""

_MAY_LAY: Final = [STAGES.index("roll"), STAGES.index("second_tile")]


def scores(tracks: Tracks, spacing: Spacing) -> Floats:
    strength = strengths(tracks, spacing)
    chooser = tracks.seats.index(tracks.view.seat)
    others = np.delete(strength, chooser, axis=1)
    lead = strength[:, chooser] - LEADER_SHARE * others.max(axis=1) - (1 - LEADER_SHARE) * others.mean(axis=1)
    return lead + _rest_of_turn(tracks)


def strengths(tracks: Tracks, spacing: Spacing) -> Floats:
    """By row and seat: its dice, and the points that may give it more."""
    seats = np.arange(len(tracks.seats))
    prospects = tracks.prospects[:, [COLOURS.index(seat) for seat in tracks.seats]] @ np.array(PROSPECT)
    next_layer = (tracks.seats.index(tracks.view.seat) + 1) % len(seats)
    share = np.where(seats == next_layer, 1.0, LATER)
    may_lay = np.isin(tracks.stage, _MAY_LAY)[:, None] & (seats == tracks.mover[:, None])
    return dice_worth(spacing, seats)[tracks.change] + prospects * np.where(may_lay, MID_TURN, share)


def dice_worth(spacing: Spacing, seats: np.ndarray) -> Floats:
    """By change and seat."""
    value, worths = spacing.value, np.array(WORTH)
    closeness = np.append(FADE ** (np.arange(NONE) - 1.0), 0)
    danger = np.zeros(NONE + 1)
    danger[1:3] = RISK, CHASE
    worth = worths[value] * (1 - danger[spacing.hunter] + GATHER * closeness[spacing.senior])
    merge = (worths[value + 1] - 2 * worths[value]) * closeness[spacing.partner] * (value > 0)
    odd_merge = (worths[4] - worths[3] - worths[1]) * closeness[spacing.odd_partner] * (value == 3)
    owned = spacing.owner == seats[:, None]
    # A die merges once, so only the best pair of each value counts.
    kinds = owned[:, None, :, None] & (value == np.arange(1, 6)[:, None, None])
    pairs = (kinds * np.maximum(merge, odd_merge)).max(axis=2, initial=0).sum(axis=1)
    return (owned @ worth + PAIR * pairs).T


def _rest_of_turn(tracks: Tracks) -> Floats:
    """What the tile still to be laid should bring. One step ahead, it has not done anything yet."""
    colour = COLOURS.index(tracks.view.seat)
    hole = tracks.hole[:, colour, :4]
    flipped = tracks.stage == STAGES.index("flipped")
    usable = np.where(flipped[:, None], hole, tracks.prospects[:, colour, :4] - hole)
    best = LAY * ((usable > 0) * np.array(WORTH[1:5])).max(axis=1)
    extra = {
        "drawing": DRAW,
        "drawing_again": DRAW / 2,
        "lifted": 0.0,
        "lifted_first": DRAW / 4,
        "flipped": 0.0,
    }
    lays = np.array([stage in extra for stage in STAGES])
    gains = np.array([extra.get(stage, 0.0) for stage in STAGES])
    # After a free move the whole turn is still to come.
    whole_turn = (tracks.stage == STAGES.index("main")) * (DRAW + best) * bool(tracks.view.bag_count)
    return lays[tracks.stage] * best + gains[tracks.stage] + whole_turn
