"""A match's log as sentences, and the part of it that is new to a viewer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from config.queries import CompiledQuery
from games import catalog, wording
from games.models import Event, Match
from games.models.ending import Ending
from games.rules.interface import Fact

from . import places
from .pieces import chip

EVENTS_PER_PAGE = 120
EVENTS_WITH_THE_BOARD = 40
"""A match's page begins with fewer, since a phone draws them all before the board can be played."""


class Entry(NamedTuple):
    """An event without its text, which may hold a secret."""

    position: int
    actor: str
    chosen: bool
    facts: Sequence[Fact]


def between(match: Match, start: int, end: int) -> list[Entry]:
    return [Entry(*row) for row in _entry_rows(match.pk, start, end)]


@CompiledQuery
def _entry_rows(match_id: int, start: int, end: int) -> QuerySet[Event, Any]:
    events = Event.objects.filter(match=match_id, position__gte=start, position__lt=end)
    return events.values_list(*Entry._fields)


def since_last_turn(entries: Sequence[Entry], seat: str, *, to_act: bool) -> Sequence[Entry]:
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
    game: str,
    entries: Iterable[Entry],
    names: wording.Names,
    left: Mapping[str, str],
    ending: Ending | None = None,
    link: Callable[[int], str] | None = None,
    remarks: Mapping[int, str] = {},
    original_events: int = 0,
) -> SafeString:
    """List items, one for each fact, then one for `ending`. `link` gives a position's link attributes.

    `names` has every seat. `remarks` is HTML to put on the first item of some positions. The first
    `original_events` are not these players' moves, but those of the match that this one was played on from.
    """
    catalog_game = catalog.GAMES[game]
    small = "<small>" if catalog_game.aids.shows_names else '<small class="visually-hidden">'
    untold = dict(remarks)
    originals = original_names(names) if original_events else names

    def item(position: int, code: str, owner: str | None, text: str, place: str = "") -> str:
        text = f"<a {link(position)}>{text}</a>" if link else f"<span>{text}</span>"
        text += untold.pop(position, "")
        return (
            f'<li data-n="{position}" class="{code}"{place}>{chip(game, owner) if owner else ""}{text}</li>'
        )

    items, position = [], 0
    for position, _, _, facts in entries:
        authors = originals if position < original_events else names
        for code, params in without_ending(facts):
            owner = params.get("colour") if "line" in params else params.get("seat") or params.get("colour")
            text = escape(wording.sentence(game, code, params, authors, left), quote=False)
            if owner and owner not in names:
                text += " " + gettext("Nobody owns it.")
            if where := wording.where(params):
                text += f" {small}{where}</small>"
            place = places.attribute(catalog_game, catalog_game.aids.spots(params))
            items.append(item(position, code, owner, text, place))
    if ending:
        items.append(item(position, "ended", None, escape(ending.sentence(), quote=False)))
    return mark_safe("".join(items))


def original_names(colours: Iterable[str]) -> dict[str, str]:
    text = gettext("%(colour)s (original match)")
    return {colour: text % {"colour": wording.colour_name(colour)} for colour in colours}


def without_ending(facts: Iterable[Fact]) -> list[Fact]:
    """A moderator may have overruled the log's ending, so `games.models.ending` supplies it instead."""
    return [fact for fact in facts if fact[0] != "ended"]
