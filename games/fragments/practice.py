"""What a match's board adds on one device, and against the computer alone."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.models import Match

from .log import Entry
from .position import Position


def context(match: Match, position: Position, entries: Sequence[Entry], *, yours: bool) -> dict[str, Any]:
    """`entries` are the latest events. `yours` is whether the viewer's account is to act."""
    found: dict[str, Any] = {"takebacks": str(match.takebacks or "")}
    if not yours or not match.traits.may_take_back:
        return found
    undone = to_take_back(match, entries)
    found["may_take_back"] = bool(undone) and not has_revealed(match, undone)
    if match.is_on_one_device:
        found["whose_turn"] = name = match.seat(match.to_act).name
        if not position.is_viewers_turn:
            found["headline"] = _("Pass the device to %(name)s.") % {"name": name}
            found["look_url"] = f"{match.get_absolute_url()}?look={match.seq}"
    return found


def to_take_back(match: Match, entries: Sequence[Entry]) -> Sequence[Entry]:
    """The last choice that a person made in this match, and all that followed it. Empty if there is none."""
    for index, entry in reversed(list(enumerate(entries))):
        if entry.chosen and entry.position >= match.inherited and not match.seat(entry.actor).bot:
            return entries[index:]
    return ()


def has_revealed(match: Match, entries: Sequence[Entry]) -> bool:
    """Whether taking these back would be a free look at something hidden."""
    return any(
        match.catalog_game.aids.reveals(code, not match.seat(entry.actor).bot)
        for entry in entries
        if entry.chosen
        for code, _params in entry.facts
    )
