"""What playback.js needs to show recent actions one at a time."""

from collections.abc import Collection, Sequence

from games import catalog
from games.boards.interface import Picture
from games.models import Match

from .log import Entry

RECENT_EVENTS_PER_SEAT = 10
"""More than the longest turn of any game."""


def steps(
    game: catalog.Game, entries: Sequence[Entry], own: Collection[str], to_act: str
) -> list[tuple[int, str, Sequence[str]]]:
    """The entries worth a caption, each as its position, its seat and the dice that it used.

    They are all actions but the choices of one's `own` seats, and rolls that ended a turn by themselves.
    """
    told = [entry for entry in entries if entry.facts]
    # The board itself shows what has been rolled or drawn for the seat that is to act.
    while told and not told[-1].chosen and _seat(told[-1]) == to_act:
        told.pop()
    found, roller = [], ""
    dice: Sequence[str] = ()
    for entry, following in zip(told, [*told[1:], None], strict=False):
        code, params = entry.facts[0]
        seat = _seat(entry)
        if code == "rolled":
            roller, dice = seat, game.aids.dice(params)
            if following and following.actor == seat:
                continue
        elif seat != roller:
            roller, dice = "", ()
        if code == "rolled" or (entry.actor and not (entry.chosen and seat in own)):
            found.append((entry.position, seat, dice))
    return found


def _seat(entry: Entry) -> str:
    return entry.actor or entry.facts[0][1].get("seat", "")


def pictures(match: Match, start: int) -> dict[str, Picture]:
    """As a spectator sees it: the board before event `start`, and after each later one that has a place.

    Raises `RulesError` on a damaged log.
    """
    game, state = match.catalog_game, match.rules.start(match.players)
    start = max(start, match.seq - RECENT_EVENTS_PER_SEAT * match.players)
    found = {}
    for position, text in enumerate(match.events.values_list("text", flat=True)[: match.seq]):
        before, state = state, state.apply(text)
        if position == start:
            found["start"] = game.board.picture(before.view(None))
        facts = before.facts(text, state) if position >= start else ()
        if any(game.aids.spots(params) for _, params in facts):
            found[str(position)] = game.board.picture(state.view(None), facts)
    return found
