"""The hand-written evaluation of `easy` and `medium`.

Never change its scores: every published win rate is measured against `medium`.
"""

from typing import Final

import numpy as np

from games.bots.ditic.spacing import FAR, Spacing
from games.bots.ditic.tracks import STAGES, Tracks
from games.bots.interface import Floats
from games.rules.ditic.material import COLOURS

DIE_WORTH: Final = (0.0, 0.55, 1.5, 5.0, 16.0, 49.0, 165.0)
"""By the die's value. Each is more than twice the one before, since a merge takes turns."""
PAIR_SHARE: Final = 0.65
"""The share of a merge's gain that two dice have when they are one step apart."""
DECAY_PER_STEP: Final = 0.68
"""The factor applied to that share for each further step between them."""
NEAR_HIGHER_BONUS: Final = 0.11
"""The share of its worth that a die gains next to a die of the value above."""
CAPTURE_PENALTY: Final = 0.2
"""The share of its worth that a die loses while it can be captured."""
NEAR_CAPTURE_PENALTY: Final = 0.15
"""The share that it loses while a die that could capture it is two steps away."""
PROSPECT_WORTH: Final = (0.3, 0.8, 2.3, 6.3, 1.35, 0.27, 0.0, 0.0)
"""What each of `points.PROSPECTS` is worth to the player who lays next."""
LATER_PLAYER_SHARE: Final = 0.13
"""The share of a prospect's worth that counts for the other players."""
MID_TURN_SHARE: Final = 0.33
"""The share of a prospect's worth for a player who may lay again before the turn ends."""
DRAW_WORTH: Final = 2.1
"""The worth of drawing a tile and rolling the action die, apart from the best open point."""
PENDING_LAY_SHARE: Final = 0.2
"""The share of the best open point's die that counts for a tile about to be laid."""
LEADER_WEIGHT: Final = 0.5
"""How much the best opponent counts, against the average one."""

_MAY_LAY: Final = [STAGES.index("roll"), STAGES.index("second_tile")]


def scores(tracks: Tracks, spacing: Spacing) -> Floats:
    strength = strengths(tracks, spacing)
    chooser = tracks.seats.index(tracks.view.seat)
    others = np.delete(strength, chooser, axis=1)
    lead = (
        strength[:, chooser] - LEADER_WEIGHT * others.max(axis=1) - (1 - LEADER_WEIGHT) * others.mean(axis=1)
    )
    return lead + _rest_of_turn(tracks)


def strengths(tracks: Tracks, spacing: Spacing) -> Floats:
    """By row and seat: the worth of its dice, and of the points that may give it more."""
    seats = np.arange(len(tracks.seats))
    prospects = tracks.prospects[:, [COLOURS.index(seat) for seat in tracks.seats]] @ np.array(PROSPECT_WORTH)
    next_layer = (tracks.seats.index(tracks.view.seat) + 1) % len(seats)
    share = np.where(seats == next_layer, 1.0, LATER_PLAYER_SHARE)
    may_lay = np.isin(tracks.stage, _MAY_LAY)[:, None] & (seats == tracks.mover[:, None])
    return dice_worth(spacing, seats)[tracks.change] + prospects * np.where(may_lay, MID_TURN_SHARE, share)


def dice_worth(spacing: Spacing, seats: np.ndarray) -> Floats:
    """By change and seat: the worth of the seat's dice."""
    value, worths = spacing.value, np.array(DIE_WORTH)
    closeness = np.append(DECAY_PER_STEP ** (np.arange(FAR) - 1.0), 0)
    danger = np.zeros(FAR + 1)
    danger[1:3] = CAPTURE_PENALTY, NEAR_CAPTURE_PENALTY
    worth = worths[value] * (
        1 - danger[spacing.attacker] + NEAR_HIGHER_BONUS * closeness[spacing.next_higher]
    )
    merge = (worths[value + 1] - 2 * worths[value]) * closeness[spacing.partner] * (value > 0)
    odd_merge = (worths[4] - worths[3] - worths[1]) * closeness[spacing.one_three_partner] * (value == 3)
    owned = spacing.owner == seats[:, None]
    # A die merges once, so only the best pair of each value counts.
    kinds = owned[:, None, :, None] & (value == np.arange(1, 6)[:, None, None])
    pairs = (kinds * np.maximum(merge, odd_merge)).max(axis=2, initial=0).sum(axis=1)
    return (owned @ worth + PAIR_SHARE * pairs).T


def _rest_of_turn(tracks: Tracks) -> Floats:
    """The expected gain from a tile still to be laid, which looking one action ahead would miss."""
    colour = COLOURS.index(tracks.view.seat)
    hole = tracks.hole[:, colour, :4]
    flipped = tracks.stage == STAGES.index("flipped")
    usable = np.where(flipped[:, None], hole, tracks.prospects[:, colour, :4] - hole)
    best = PENDING_LAY_SHARE * ((usable > 0) * np.array(DIE_WORTH[1:5])).max(axis=1)
    extra = {
        "drawing": DRAW_WORTH,
        "drawing_again": DRAW_WORTH / 2,
        "lifted": 0.0,
        "lifted_first": DRAW_WORTH / 4,
        "flipped": 0.0,
    }
    lays = np.array([stage in extra for stage in STAGES])
    gains = np.array([extra.get(stage, 0.0) for stage in STAGES])
    # After a free move the whole turn is still to come.
    whole_turn = (tracks.stage == STAGES.index("main")) * (DRAW_WORTH + best) * bool(tracks.view.bag_count)
    return lays[tracks.stage] * best + gains[tracks.stage] + whole_turn
