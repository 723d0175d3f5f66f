"""Estimates of how long a match takes on each clock. docs/players/clocks.md states the assumptions."""

from datetime import timedelta
from functools import cache
from typing import Final, NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games import catalog
from games.models import CLOCKS
from games.wording.durations import minutes_in_words

USUAL_SLOW_TURN = timedelta(hours=6)
"""The average wait for someone who visits twice a day."""
USUAL_LIVE_TURN = timedelta(seconds=10)
IN_ONE_SITTING: Final = ""
"""In place of a clock: on one device, or against the computer."""


class Length(NamedTuple):
    usual: timedelta
    longest: timedelta | None
    """That of a long match in which everyone uses all their time. None without a clock."""


def estimate(game: catalog.Game, players: int, clock: str, goal: int | None = None) -> Length:
    return of_turns(game.turns[goal][players], players, clock)


def of_turns(turns: catalog.Turns, players: int, clock: str) -> Length:
    if clock == IN_ONE_SITTING:
        return Length(turns.usual * USUAL_LIVE_TURN, None)
    timing = CLOCKS[clock]
    usual = turns.usual * (USUAL_LIVE_TURN if timing.is_live else USUAL_SLOW_TURN)
    if timing.bank:
        banks = players * timing.bank
        return Length(
            min(usual, banks + turns.usual * timing.increment), banks + turns.many * timing.increment
        )
    return Length(usual, timing.per_turn and turns.many * timing.per_turn)


def describe(game: catalog.Game, players: int, clock: str, goal: int | None = None) -> str:
    return _("Usually %(usual)s") % {"usual": roughly(estimate(game, players, clock, goal).usual)}


class Texts(NamedTuple):
    for_goal: str
    for_clock: str


def texts_for(game: str, players: int, goal: int | str | None, clock: str) -> Texts:
    """Empty for terms that do not exist, since a form may have been sent with any."""
    return all_texts().get(_key(game, players, goal, clock), Texts("", ""))


def _key(game: str, players: int, goal: int | str | None, clock: str) -> str:
    """terms.js makes the same keys."""
    return f"{game},{players},{goal or ''},{clock}"


def all_texts() -> dict[str, Texts]:
    """What a form says beside each length and each clock, by `_key`."""
    return _all_texts(get_language())


@cache
def _all_texts(language: str) -> dict[str, Texts]:
    return {
        _key(game.slug, players, goal, clock): Texts(
            _("About %(turns)d turns, usually %(usual)s")
            % {"turns": turns.usual, "usual": roughly(estimate(game, players, clock, goal).usual)},
            describe(game, players, clock, goal),
        )
        for game in catalog.GAMES.values()
        for goal, by_players in game.turns.items()
        for players, turns in by_players.items()
        for clock in (*CLOCKS, IN_ONE_SITTING)
    }


def roughly(length: timedelta) -> str:
    days, minutes = round(length / timedelta(days=1)), round(length / timedelta(minutes=1))
    if days > 60:
        months = round(days / 30.4)
        return ngettext("%(count)d month", "%(count)d months", months) % {"count": months}
    if days:
        return minutes_in_words(days * 24 * 60)
    return minutes_in_words(minutes if minutes < 10 else 5 * round(minutes / 5))
