"""Real positions of both games, taken from the playthroughs."""

from functools import cache
from pathlib import Path

from games.catalog import GAMES

FOLDER = Path(__file__).parent.parent / "playthroughs"


@cache
def playthrough(name):
    """The states, from the start to the end, and the events between them."""
    head, body = (FOLDER / f"{name}.txt").read_text().split("\n\n")
    header = dict(line.split(": ") for line in head.splitlines())
    events = [line.split("  # ")[0] for line in body.splitlines()]
    states = [GAMES[header["game"]].rules().start(int(header["players"]))]
    for event in events:
        states.append(states[-1].apply(event))
    return states, events


def playthroughs(slug, players="?"):
    return [playthrough(path.stem) for path in sorted(FOLDER.glob(f"{slug}-{players}p-*.txt"))]


@cache
def decisions(slug, players):
    """Every position in which a player is to act."""
    states = [state for states, _ in playthroughs(slug, players) for state in states]
    return [state for state in states if state.to_act in state.seats]
