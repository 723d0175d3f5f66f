"""The standings that a tournament's page shows. They are worked out once for each change, whoever watches."""

from collections import Counter
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.core.cache import cache
from django.template.defaultfilters import floatformat
from django.utils.translation import get_language

from accounts.models import User

from . import acts, scoring
from .listings import PODIUM_PLACES
from .models import Table, Tournament
from .results import Results

KEPT_SECONDS = 60


class Line(NamedTuple):
    player: int
    rank: str
    """Such as "3", or "=3" if it is shared. Empty until someone scores, and for those who hold no place."""
    name: str
    profile: str
    """The username to link to, if any."""
    points: str
    out: str
    out_label: str


class Summary(NamedTuple):
    lines: list[Line]
    podium: list[tuple[int, str]]
    removed: set[int]
    has_rounds: bool
    is_between_rounds: bool
    has_running_matches: bool
    tables_in: dict[int, int]
    """By round: the number of its last table."""
    board_of: dict[int, int]
    """By player: the number of their table, where it waits for the organiser to enter its result."""
    last_act: tuple[datetime, str, str] | None
    """When, by whom, and what."""


class Sheet(Results):
    @cached_property
    def ranks(self) -> dict[int, int]:
        """Best first. While it runs they go by points alone, as tie-breaks mean little until the end."""
        if self.tournament.is_over:
            return {each.player: each.rank for each in self.standings}
        marks = {player: (player not in self.unplaced, points) for player, points in self.points.items()}
        order, first = sorted(marks, key=marks.__getitem__, reverse=True), dict[tuple[bool, int], int]()
        return {player: first.setdefault(marks[player], at) for at, player in enumerate(order, 1)}

    @cached_property
    def lines(self) -> list[Line]:
        """Without those who were removed before they had a table."""
        shared, has_scores = Counter(self.ranks.values()), any(self.points.values())
        seated = {player for table in self.tables for player in table.players}
        texts = {each: points_as_text(Fraction(each, scoring.POINT)) for each in set(self.points.values())}
        return [
            Line(
                player,
                "" if not has_scores or player in self.unplaced else "=" * (shared[rank] > 1) + str(rank),
                entrant.name,
                self._profile(entrant.user),
                texts[self.points[player]],
                entrant.out,
                entrant.get_out_display() if entrant.out else "",
            )
            for player, rank in self.ranks.items()
            if not (entrant := self.entrants[player]).is_removed or player in seated
        ]

    def _profile(self, user: User | None) -> str:
        if user is None or user.kind != User.Kind.PERSON or self.tournament.group_id:
            return ""
        return user.username

    def summary(self) -> Summary:
        tournament, act, playing = (
            self.tournament,
            acts.of(self.tournament).first(),
            Table.State.PLAYING.value,
        )
        going = [table for table in self.tables if table.state == playing and not tournament.is_over]
        placed = [(each.rank, each.name) for each in self.entrants.values() if each.rank]
        return Summary(
            self.lines,
            sorted(each for each in placed if each[0] <= PODIUM_PLACES),
            removed={player for player, each in self.entrants.items() if each.is_removed},
            has_rounds=bool(self.rounds),
            is_between_rounds=not going and (tournament.round in self.rounds or not tournament.round),
            has_running_matches=any(each.match_id for each in going),
            tables_in={number: tables[-1].number for number, tables in self.rounds.items()},
            board_of={player: each.number for each in going if not each.match_id for player in each.players},
            last_act=(act.at, act.by_name, str(act)) if act else None,
        )


def summary(tournament: Tournament) -> Summary:
    key = f"standings:{tournament.pk}:{tournament.revision}:{get_language()}"
    found: Summary | None = cache.get(key)
    if found is None:
        cache.set(key, found := Sheet(tournament).summary(), KEPT_SECONDS)
    return found


def points_as_text(number: Fraction | int) -> str:
    """Two decimals at most, and no more than it needs."""
    return floatformat(float(number), 0 if number % 1 == 0 else 1 if number * 10 % 1 == 0 else 2)
