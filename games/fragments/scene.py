"""What every showing of a position needs: in a match, a replay or a review."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import mark_safe

from games import catalog, wording
from games.rules.interface import State

from .log import Entry
from .pieces import chip


@dataclass(slots=True)
class Player:
    colour: str
    name: str
    url: str = ""
    you: bool = False
    active: bool = False
    won: bool = False
    clock: str = ""
    note: str = ""
    rating: str = ""
    chip: str = ""
    score: str = ""
    tally: int | str = ""
    colour_name: str = ""


def scene(
    game: str, view: State, players: Sequence[Player], recent: Iterable[Entry] = (), highlight: str = ""
) -> dict[str, Any]:
    """The context of templates/boards/<game>.html. `highlight` is a legal action to draw on the board."""
    entry = catalog.GAMES[game]
    picture = entry.board.picture(view, [fact for event in recent for fact in event.facts])
    panel = entry.board.panel(view)
    for player in players:
        player.chip = chip(game, player.colour)
        player.tally, drawing = panel["scores"][player.colour]
        player.score = mark_safe(drawing)
        player.colour_name = wording.colour_name(player.colour)
    return {
        **panel,
        "game": entry,
        "players": players,
        "names": {player.colour: player.name for player in players},
        "view_box": picture.view_box,
        "picture": mark_safe(picture.body + (entry.board.highlight(view, highlight) if highlight else "")),
    }
