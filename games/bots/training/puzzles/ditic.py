"""DiTiC's `Mining`."""

from random import Random
from typing import Final

from games.bots.ditic.brain import BRAIN
from games.bots.ditic.reasons import reasons
from games.bots.network import trained
from games.bots.training.arena import SeededChance
from games.bots.training.puzzles.interface import Kind, Mining
from games.rules.ditic import DiticState
from games.rules.ditic.grid import START
from games.rules.ditic.material import BASE_FACE, FACES, FULL_BAG, tile_index
from games.rules.interface import CHANCE

_MIN_BAG: Final = {"win": 3, "best": 10}
"""One turn can draw two tiles. And with few left, a player who had counted them would know what comes."""


def suits(view: DiticState, kind: Kind) -> bool:
    """With tiles in the bag and turns to spare, only a 6 can end the match in this turn."""
    if view.roll == "flip" or view.bag_count < _MIN_BAG[kind] or view.quiet_turns_left <= 1:
        return False
    if kind == "win":
        return 5 in view.values(view.seat)
    # Playouts nearly always refute the network's gaps between lays, and between the moves of `double`.
    if view.hand or view.roll == "double":
        return False
    # Playouts are short only when someone has the dice for a 6.
    return any(view.values(seat) >= (5, 4, 4) for seat in view.seats)


def dealt(view: DiticState, rng: Random) -> DiticState:
    """`view`, which has no tile in hand, with random undersides and the other tiles in the bag."""
    places = sorted(set(view.track) - {START})
    while True:
        bag, undersides = list(FULL_BAG), {}
        rng.shuffle(places)
        for place in places:
            shown = BASE_FACE[view.track[place]]
            left = [face for face in FACES if face != shown for _ in range(bag[tile_index(shown, face)])]
            if not left:
                break
            undersides[place] = rng.choice(left)
            bag[tile_index(shown, undersides[place])] -= 1
        else:
            return view._replace(undersides=undersides, bag=tuple(bag))


def play_out(view: DiticState, action: str, seed: str) -> float:
    state, dice = dealt(view, Random(seed)).apply(action), SeededChance(seed)
    while not state.ending:
        state = state.apply(dice.outcome(state) if state.to_act == CHANCE else _first_choice(state))
    return (view.seat in state.ending.winners) / len(state.ending.winners)


def _first_choice(state: DiticState) -> str:
    options = BRAIN.options(state.view(state.seat))
    if len(options.actions) == 1:
        return options.actions[0]
    for row, winners in options.endings.items():
        if winners == (state.seat,):
            return options.actions[row]
    chances = trained(BRAIN.weights(len(state.seats))).judge(options)
    return options.actions[int(chances[:, options.seats.index(state.seat)].argmax())]


MINING = Mining(
    reasons=reasons,
    suits=suits,
    # Only a merge makes a 6, and no die moves after a tile without a roll between them.
    may_win=lambda action: action.startswith(("step", "free")),
    is_idea=lambda action: action.startswith(("step", "free", "turn")),
    play_out=play_out,
    last_events=60,
    min_gap=0.2,
    rivals=3,
    screened=24,
    looks=(12, 18, 28, 42, 64),
    max_reason_share=0.8,
    detour=("draw", "roll double"),
)
