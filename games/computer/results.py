"""A player's results against the computer, and the level that they suggest."""

from typing import TYPE_CHECKING, NamedTuple

from django.db.models import F, Max, Q

from games import catalog
from games.bots import NUMBERED_EQUIVALENTS, NUMBERED_LEVELS
from games.models import CasualReason, Seat, Status

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser

    from accounts.models import User


class Results(NamedTuple):
    suggested: str = NUMBERED_LEVELS[0]
    """One level up after a win, one down after a loss."""
    highest_beaten: str = ""


def by_game(user: "User | AnonymousUser") -> dict[str, Results]:
    """Practice matches do not count, nor do those in which a move was taken back."""
    found = dict.fromkeys(catalog.GAMES, Results())
    if not user.is_authenticated:
        return found
    ended, their_place = F("match__ended_at"), F("match__seats__place")
    rows = (
        Seat.objects.filter(
            ~Q(match__casual_reason=CasualReason.PRACTICE),
            user=user,
            match__status=Status.FINISHED,
            match__takebacks=0,
            match__seats__bot__gt="",
        )
        .values_list("match__game", "match__seats__bot")
        .annotate(
            last=Max(ended),
            won=Max(ended, filter=Q(place__lt=their_place)),
            lost=Max(ended, filter=Q(place__gt=their_place)),
        )
        .order_by("last", "-match__seats__bot")
    )
    for game, bot, last, won, lost in rows:
        level = NUMBERED_EQUIVALENTS.get(bot, bot)
        step = NUMBERED_LEVELS.index(level) + (won == last) - (lost == last)
        suggested = NUMBERED_LEVELS[min(max(step, 0), len(NUMBERED_LEVELS) - 1)]
        found[game] = Results(suggested, max(found[game].highest_beaten, level if won else ""))
    return found
