"""What the screened matches say about an account."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from math import hypot
from statistics import fmean, median
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games import catalog
from games.bots import evidence
from games.bots.rates import Z_95_PERCENT
from games.models import Match
from games.moderation.models import Evidence, ScreenedSeat
from games.reviews import grades
from games.reviews.models import Review

LISTED_FOR = timedelta(days=90)
"""After the account's last screening."""
EXPORTED_FIELDS = "match grade close close_agreed costly costly_agreed hard_seconds other_seconds by_token"


class Loss(NamedTuple):
    """For each real decision, in points."""

    points: float
    margin: float
    """Half the width of its 95% interval."""
    decisions: int
    level: int


@dataclass
class Finding:
    """One account's figures over some of its screened matches of one game."""

    user: User
    game: catalog.Game
    seats: Sequence[ScreenedSeat]

    @cached_property
    def counts(self) -> evidence.Counts:
        return evidence.total(seat.counts for seat in self.seats)

    @property
    def strength(self) -> float:
        return evidence.strength(self.counts, self.game.usual_agreement or evidence.Usual(1, 1))

    @property
    def stands_out(self) -> bool:
        return self.strength > 0

    @property
    def loss(self) -> Loss | None:
        stored, levels = [], []
        for seat in self.seats:
            if seat.grade and (grade := grades.read(self.game, seat.match.players, seat.grade)):
                stored.append(seat.grade)
                levels.append(grade.level)
        if not stored:
            return None
        decisions = sum(each["decisions"] for each in stored)
        points = 100 * sum(each["loss"] * each["decisions"] for each in stored) / decisions
        error = 100 * hypot(*(each["error"] * each["decisions"] for each in stored)) / decisions
        return Loss(points, Z_95_PERCENT * error, decisions, int(fmean(levels) + 0.5))

    @property
    def seconds(self) -> tuple[float, float] | None:
        """For a hard decision and for another: the median of the matches' medians."""
        pairs = [(seat.hard_seconds, seat.other_seconds) for seat in self.seats]
        timed = [(hard, other) for hard, other in pairs if hard is not None and other is not None]
        return (median(hard for hard, _ in timed), median(other for _, other in timed)) if timed else None

    @property
    def by_token(self) -> int:
        return sum(seat.by_token for seat in self.seats)

    @property
    def by_match(self) -> list["Finding"]:
        return [Finding(self.user, self.game, [seat]) for seat in self.seats]


def listed() -> QuerySet[Evidence]:
    """The strongest evidence first. Declaring a bot afterwards does not take an account off the list."""
    rows = Evidence.objects.filter(
        strength__gt=0, updated_at__gt=timezone.now() - LISTED_FOR, user__off_ladder=False
    )
    return rows.select_related("user").order_by("-strength", "pk")


def of_listed(rows: QuerySet[Evidence]) -> list[Finding]:
    return [of_account(each.user, catalog.GAMES[each.game]) for each in rows]


def of_account(user: User, game: catalog.Game) -> Finding:
    seats = _seats().filter(user=user, match__game=game.slug).order_by("-match_id")
    return Finding(user, game, list(seats[: evidence.MATCHES_COUNTED]))


def of_player(user: User) -> list[Finding]:
    found = (of_account(user, game) for game in catalog.GAMES.values())
    return [each for each in found if each.seats]


def of_match(match: Match) -> list[Finding]:
    """A match that is not screened still has the grades of its players' review, if they asked for one."""
    if screened := list(_seats().filter(match=match).select_related("user").order_by("pk")):
        return [Finding(seat.user, match.catalog_game, [seat]) for seat in screened]
    stored = Review.objects.filter(match=match).values_list("result__grades", flat=True).first()
    if not stored or match.goal or match.faces or match.traits.is_practice:
        return []
    return [
        Finding(seat.user, match.catalog_game, [ScreenedSeat(match=match, grade=stored[seat.colour])])
        for seat in match.seating
        if seat.user and seat.colour in stored
    ]


def update_evidence(user: User, game: catalog.Game) -> None:
    strength = of_account(user, game).strength
    Evidence.objects.update_or_create(user=user, game=game.slug, defaults={"strength": strength})


def export(user: User) -> list[dict[str, Any]]:
    return list(ScreenedSeat.objects.filter(user=user).order_by("match").values(*EXPORTED_FIELDS.split()))


def erase(user: User) -> None:
    ScreenedSeat.objects.filter(user=user).delete()
    Evidence.objects.filter(user=user).delete()


def _seats() -> QuerySet[ScreenedSeat]:
    return ScreenedSeat.objects.select_related("match").defer("match__snapshot")
