"""Who is there for a live round."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from accounts.models import ApiToken, User
from games import permissions
from games.live import online
from games.models import LIVE_CLOCKS, Kind, Seat, Status

from .models import Entrant, Tournament
from .results import Results

ROLL_CALL = timedelta(seconds=30)
"""How long a round that starts by itself waits for those who are expected."""


class Roll(NamedTuple):
    here: set[int]
    late: list[Entrant]
    """Those who are not here, but had a table in the last round. Before the first, all who are not here."""
    still_in: int


def call_roll(results: Results) -> Roll:
    """Without a live clock, everyone counts as here."""
    tournament, still_in = results.tournament, [each for each in results.entrants.values() if not each.out]
    here = present(still_in) if tournament.is_live else {each.player for each in still_in}
    seated = {player for table in results.rounds.get(tournament.round, ()) for player in table.players}
    expected = [each for each in still_in if each.player in seated or not tournament.round]
    return Roll(here, [each for each in expected if each.player not in here], len(still_in))


def present(entrants: Collection[Entrant]) -> set[int]:
    """Those who are free to play, and those whom the site cannot see: in person, or perhaps a program."""
    users = {each.user_id for each in entrants if each.user_id}
    programs = set(ApiToken.objects.filter(user__in=users).values_list("user", flat=True))
    return {each.player for each in entrants if each.in_person} | programs | free_to_play(users)


def free_to_play(user_ids: Collection[int]) -> set[int]:
    """Those who have a page of the site open, and are not in a live match with people."""
    here = online.among(user_ids)
    busy = Seat.objects.filter(
        user__in=here,
        left="",
        match__status=Status.ACTIVE,
        match__kind__in=[Kind.PEOPLE, Kind.TOURNAMENT],
        match__clock__in=LIVE_CLOCKS,
    )
    return here - set(busy.values_list("user", flat=True))


def missing_names(tournament: Tournament, viewer: User) -> list[str]:
    """Without those who hide their presence from the viewer."""
    entrants = list(tournament.entrants.filter(out="").select_related("user").order_by("pk"))
    here = present(entrants)
    missing = [each.user for each in entrants if each.user and each.player not in here]
    return [user.name_in(tournament.group_id) for user in permissions.with_visible_presence(viewer, missing)]


def is_roll_call_over(tournament: Tournament) -> bool:
    """The first call begins it. It is kept as briefly as who is online, so an outage begins it again."""
    key, now = f"roll-call:{tournament.pk}:{tournament.round}", timezone.now()
    began: datetime = cache.get_or_set(key, now, online.KEPT_SECONDS) or now
    return began + ROLL_CALL <= now
