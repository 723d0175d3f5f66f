"""Estimates of how long a match takes on each clock. docs/players/clocks.md states the assumptions."""

from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import catalog
from games.models import CLOCKS
from games.wording.durations import minutes_in_words

USUAL_SLOW_TURN = timedelta(hours=6)
"""The average wait for someone who visits twice a day."""
USUAL_LIVE_TURN = timedelta(seconds=10)


class Length(NamedTuple):
    usual: timedelta
    longest: timedelta | None
    """That of a long match in which everyone uses all their time. None without a clock."""


def estimate(game: catalog.Game, players: int, clock: str) -> Length:
    timing, turns = CLOCKS[clock], game.turns[players]
    usual = turns.usual * (USUAL_LIVE_TURN if timing.is_live else USUAL_SLOW_TURN)
    if timing.bank:
        banks = players * timing.bank
        return Length(
            min(usual, banks + turns.usual * timing.increment), banks + turns.many * timing.increment
        )
    return Length(usual, timing.per_turn and turns.many * timing.per_turn)


def describe(game: catalog.Game, players: int, clock: str) -> str:
    usual, longest = estimate(game, players, clock)
    if longest is None:
        return _("Usually %(usual)s, with no limit") % {"usual": _roughly(usual)}
    return _("Usually %(usual)s, up to %(longest)s") % {
        "usual": _roughly(usual),
        "longest": _roughly(longest),
    }


def _roughly(length: timedelta) -> str:
    days = round(length / timedelta(days=1))
    if days > 60:
        months = round(days / 30.4)
        return ngettext("%(count)d month", "%(count)d months", months) % {"count": months}
    return minutes_in_words(days * 24 * 60 if days else 5 * round(length / timedelta(minutes=5)))
