"""A season's standings. They are computed from the results each time, so that a void corrects them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import User
from games import catalog
from games.models import EndReason, Group, Kind, LeaveReason, Seat, Status
from games.ratings import elo

from .models import FormerMember, Season

PODIUM_PLACES = 3


class Result(NamedTuple):
    game: str
    ended_at: datetime
    places: dict[int, int]
    """By user id."""


@dataclass
class Tally:
    rating: float = elo.START_RATING
    matches: int = 0
    wins: int = 0


class Row(NamedTuple):
    rank: int
    user: User | None
    """None for someone who has left."""
    rating: int
    matches: int
    wins: int

    @property
    def name(self) -> str:
        return self.user.known_name if self.user else _("Former member")


class Ladder:
    """Three queries, for any number of members and seasons."""

    def __init__(self, group: Group, seasons: Sequence[Season]) -> None:
        self.group, self.seasons = group, seasons
        self.members = {member.user_id: member for member in group.members.select_related("user")}

    def standings(self, season: Season) -> dict[str, list[Row]]:
        """By game. Someone who has left keeps their place only in a season that had ended by then.

        A bot has no place, though its matches count for its opponents.
        """
        left_later = [each for each in self._former if each.left_at >= season.ends_at]
        stayed = {each.user_id for each in left_later if not each.user.is_bot}
        results = [each for each in self._results if season.starts_at <= each.ended_at < season.ends_at]
        return {
            game: list(self._rows(_tallies([each for each in results if each.game == game]), stayed))
            for game in catalog.GAMES
        }

    @property
    def has_bots(self) -> bool:
        return any(member.user.is_bot for member in self.members.values())

    def podiums(self, season: Season) -> dict[str, list[Row]]:
        return {
            game: [row for row in rows if row.rank <= PODIUM_PLACES]
            for game, rows in self.standings(season).items()
        }

    def _rows(self, tallies: dict[int, Tally], stayed: set[int]) -> Iterator[Row]:
        """Equal ratings, as shown, share a rank."""
        people = {pk for pk, member in self.members.items() if not member.user.is_bot} | stayed
        ranked = sorted(tallies.keys() & people, key=lambda pk: (-tallies[pk].rating, pk))
        ratings = [elo.rounded(tallies[pk].rating) for pk in ranked]
        for pk, rating in zip(ranked, ratings, strict=True):
            user = self.members[pk].user if pk in self.members else None
            yield Row(ratings.index(rating) + 1, user, rating, tallies[pk].matches, tallies[pk].wins)

    @cached_property
    def _former(self) -> list[FormerMember]:
        return list(self.group.former_members.select_related("user"))

    @cached_property
    def _results(self) -> list[Result]:
        """Of the matches whose every seat was a member's when they ended, in that order."""
        stays: defaultdict[int, list[tuple[datetime, datetime | None]]] = defaultdict(list)
        for member in self.members.values():
            stays[member.user_id].append((member.joined_at, None))
        for former in self._former:
            stays[former.user_id].append((former.joined_at, former.left_at))
        seats = Seat.objects.filter(
            Q(user__in=self.group.members.values("user"))
            | Q(user__in=self.group.former_members.values("user")),
            # Another group's leader could have played every seat of a match on one device.
            Q(match__group=self.group) | ~Q(match__kind=Kind.ONE_DEVICE),
            match__status=Status.FINISHED,
            match__takebacks=0,
            match__ended_at__gte=min(season.starts_at for season in self.seasons),
            match__ended_at__lt=max(season.ends_at for season in self.seasons),
        ).order_by("match__ended_at", "match")
        # What an organiser decided moves no rating. Nor do their own matches, which they could stop.
        runs_it = Q(user=F("match__tournament__organiser")) | Q(
            match__tournament__group=self.group, user__in=self.group.leaders
        )
        disqualifying = Seat.objects.filter(runs_it | Q(left=LeaveReason.EXCLUDED), match=OuterRef("match"))
        seats = seats.exclude(match__end_reason=EndReason.COUNTED).filter(~Exists(disqualifying))
        columns = (
            "match",
            "match__game",
            "match__players",
            "match__ended_at",
            "match__group",
            "user",
            "place",
        )
        results = []
        for (_pk, game, players, at, group_id), rows in groupby(
            seats.values_list(*columns), lambda row: row[:5]
        ):
            # Someone who leaves resigns the group's matches just afterwards, and those count too.
            places = {
                user: place
                for *_match, user, place in rows
                if group_id == self.group.pk or any(start <= at <= (end or at) for start, end in stays[user])
            }
            if len(places) == players:
                results.append(Result(game, at, places))
        return results


def _tallies(results: Sequence[Result]) -> dict[int, Tally]:
    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    for result in results:
        seats = [(tallies[user], place) for user, place in result.places.items()]
        changes = elo.changes([elo.Participant(tally.rating, tally.matches, place) for tally, place in seats])
        for (tally, place), change in zip(seats, changes, strict=True):
            tally.rating += change
            tally.matches += 1
            tally.wins += place == 1
    return tallies
