"""The log in words, and the part of it that is news to a viewer."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games import wording
from games.models import Match
from games.rules.interface import Fact

from .pieces import chip

RECENT_EVENTS_PER_SEAT = 10
"""More than the longest turn of any game."""
PAGE = 120


class Entry(NamedTuple):
    """An event without its text, which may hold a secret."""

    position: int
    actor: str
    chosen: bool
    facts: Sequence[Fact]


def between(match: Match, start: int, end: int) -> list[Entry]:
    events = match.events.filter(position__gte=start, position__lt=end)
    return [Entry(*row) for row in events.values_list("position", "actor", "chosen", "facts")]


def latest(match: Match) -> list[Entry]:
    return between(match, max(match.seq - RECENT_EVENTS_PER_SEAT * match.players, 0), match.seq)


def news(entries: Sequence[Entry], seat: str, *, to_act: bool) -> Sequence[Entry]:
    """What has happened since `seat` last chose an action in an earlier turn.

    Until somebody else acts, a seat that has just played is shown its own turn.
    """
    start = len(entries)
    while start and entries[start - 1].actor in ("", seat):
        start -= 1
    if not to_act and any(entry.chosen for entry in entries[start:]):
        return entries[start:]
    while start and not (entries[start - 1].chosen and entries[start - 1].actor == seat):
        start -= 1
    return entries[start:]


def lines(
    game: str, entries: Iterable[Entry], names: wording.Names, link: Callable[[int], str] | None = None
) -> SafeString:
    """List items, one for each fact. `link` gives the attributes of a link for an event's position."""
    items = []
    for position, _, _, facts in entries:
        for code, params in facts:
            owner = params.get("colour") if "line" in params else params.get("seat") or params.get("colour")
            text = escape(wording.sentence(game, code, params, names), quote=False)
            if where := wording.where(params):
                text += f" <small>{where}</small>"
            text = f"<a {link(position)}>{text}</a>" if link else f"<span>{text}</span>"
            items.append(
                f'<li data-n="{position}" class="{code}">{chip(game, owner) if owner else ""}{text}</li>'
            )
    return mark_safe("".join(items))
