"""How long a tournament takes, and what fits in a given time. docs/players/tournaments.md has the method."""

from datetime import timedelta
from math import ceil, log2
from statistics import NormalDist
from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from games import catalog
from games.models import CLOCKS, Clock, Terms
from games.setup import lengths

from .models import Tournament

BETWEEN_ROUNDS: Final = timedelta(minutes=1)
"""The break, and finding one's table."""
SLOWER_PACE: Final = 1.5
FEWEST_GOOD_ROUNDS, MOST_SUGGESTED_ROUNDS = 3, 7


class Estimate(NamedTuple):
    usual: timedelta
    slower: timedelta
    """With players who take half as long again over a turn."""
    longest: timedelta | None
    """If everyone uses all their time. None without a clock."""


class Suggestion(NamedTuple):
    goal: int | None
    clock: str
    rounds: int


def estimate(terms: Terms, system: str, rounds: int, field: int) -> Estimate:
    """For checked terms, and that many players."""
    timing = CLOCKS[terms.clock]
    rounds, tables = rounds_played(system, rounds, field, terms.players), ceil(field / terms.players)
    if system == Tournament.System.ROUND_ROBIN and timing.is_slow:  # All its matches start at once.
        rounds, tables = 1, rounds * tables
    turns = _longest_of(catalog.GAMES[terms.game].turns[terms.goal][terms.players], tables)
    clock = lengths.IN_ONE_SITTING if terms.clock == Clock.NONE else terms.clock
    usual, longest = lengths.of_turns(turns, terms.players, clock)
    slower = min(usual * SLOWER_PACE, longest or timedelta.max)
    return Estimate(
        rounds * (usual + BETWEEN_ROUNDS),
        rounds * (slower + BETWEEN_ROUNDS),
        longest and rounds * (longest + BETWEEN_ROUNDS),
    )


def suggest(game: str, seats: int, system: str, field: int, time: timedelta) -> Suggestion:
    """The longest matches that leave enough rounds to find a winner, at the slower pace.

    If nothing fits, the shortest matches and a single round.
    """
    quick, relaxed = (
        (Clock.FAST, Clock.RELAXED) if time < timedelta(days=1) else (Clock.THREE_DAY_BANK, Clock.WEEK_BANK)
    )
    most = min(_rounds_to_meet_all(field, seats), MOST_SUGGESTED_ROUNDS)
    enough = min(max(ceil(log2(field)), FEWEST_GOOD_ROUNDS), most)

    def length(goal: int | None, clock: str, rounds: int) -> Estimate:
        return estimate(Terms(game, seats, clock, goal=goal), system, rounds, field)

    def fitting(goal: int | None) -> int:
        return max((n for n in range(1, most + 1) if length(goal, quick, n).slower <= time), default=0)

    longest_first = [None, *reversed(catalog.GAMES[game].rules().goals)]
    goal = next((goal for goal in longest_first if fitting(goal) >= enough), longest_first[-1])
    rounds = fitting(goal) or 1
    has_time_to_spare = (length(goal, relaxed, rounds).longest or time) <= time
    return Suggestion(goal, relaxed if has_time_to_spare else quick, rounds)


def describe(length: Estimate, field: int) -> str:
    usual, slower, longest = length
    words = {"players": field, "usual": lengths.roughly(usual), "slower": lengths.roughly(slower)}
    text = _("With %(players)d players, allow about %(usual)s, or %(slower)s if they play slowly.") % words
    if longest is None:
        return text
    limit = _("If everyone used all their time, it could take %(longest)s.")
    return f"{text} {limit % {'longest': lengths.roughly(longest)}}"


def rounds_played(system: str, rounds: int, field: int, seats: int) -> int:
    """A Swiss stops once everyone has met. At larger tables, that can be later than the least needed."""
    needed = _rounds_to_meet_all(field, seats)
    if seats > 2 and field > seats:
        return rounds if system == Tournament.System.SWISS else needed + 2
    return min(rounds, needed) if system == Tournament.System.SWISS else needed


def _rounds_to_meet_all(field: int, seats: int) -> int:
    """The least that could do."""
    return field - 1 + field % 2 if seats == 2 else ceil((field - 1) / (seats - 1))


def _longest_of(turns: catalog.Turns, tables: int) -> catalog.Turns:
    """A round lasts as long as its longest match. Numbers of turns are taken to be log-normal."""

    def at(share: float) -> int:
        spreads = NormalDist().inv_cdf(share ** (1 / tables)) / NormalDist().inv_cdf(0.9)
        return round(turns.usual * (turns.many / turns.usual) ** spreads)

    return catalog.Turns(at(0.5), at(0.9))
