"""How much one player may open, and for how long. docs/players/matches.md states these figures."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, TooMany
from games.models import CLOCKS, PRACTICE_KINDS, Match, Seat, Status

OPEN_TABLES = 100
PENDING_CHALLENGES = 50
CHALLENGES_TO_ONE_PLAYER = 10
GUEST_MATCHES = 20
GUEST_REMATCH_OFFERS = 2
PRACTICE_MATCHES = 50

RATE_SECONDS = 600
TABLES_PER_WINDOW = 300
CHALLENGES_PER_WINDOW = 100

TABLE_LIFE = timedelta(days=7)
LIVE_TABLE_LIFE = timedelta(minutes=10)
"""Short, so that nobody joins a host who has left. The host's open pages renew it."""


def expiry(clock: str) -> datetime:
    return timezone.now() + (LIVE_TABLE_LIFE if CLOCKS[clock].is_live else TABLE_LIFE)


def check_open_tables(host: User) -> None:
    if Match.objects.filter(host=host, status=Status.OPEN, challenge=False).count() >= OPEN_TABLES:
        message = _("You already have %(limit)d open tables. Close one, or wait until one fills up.")
        raise Conflict("too_many_tables", message % {"limit": OPEN_TABLES})


def check_challenges(host: User, opponents: Sequence[User]) -> None:
    pending = list(
        Match.objects.filter(host=host, status=Status.OPEN, challenge=True).values_list("pk", flat=True)
    )
    if len(pending) >= PENDING_CHALLENGES:
        message = _("You already have %(limit)d challenges waiting for an answer. Withdraw one first.")
        raise Conflict("too_many_challenges", message % {"limit": PENDING_CHALLENGES})
    asked = list(Seat.objects.filter(match__in=pending, accepted=False).values_list("user", flat=True))
    for opponent in opponents:
        if asked.count(opponent.pk) >= CHALLENGES_TO_ONE_PLAYER:
            message = _("%(name)s already has %(limit)d challenges from you to answer.")
            raise Conflict(
                "too_many_challenges",
                message % {"name": opponent.known_name, "limit": CHALLENGES_TO_ONE_PLAYER},
            )


def check_guest_matches(guest: User) -> None:
    if Seat.objects.filter(user=guest, match__status=Status.ACTIVE).count() >= GUEST_MATCHES:
        message = _("A guest can have %(limit)d matches going at once. Finish one first.")
        raise Conflict("too_many_matches", message % {"limit": GUEST_MATCHES})


def check_practice_matches(host: User) -> None:
    if host.is_guest:
        check_guest_matches(host)
    unfinished = host.seats.filter(
        match__host=host, match__status=Status.ACTIVE, match__kind__in=PRACTICE_KINDS
    )
    if unfinished.count() >= PRACTICE_MATCHES:
        message = _("You already have %(limit)d unfinished practice matches. Finish or end one first.")
        raise Conflict("too_many_matches", message % {"limit": PRACTICE_MATCHES})


def count_opening(host: User, *, challenge: bool) -> None:
    """Challenges have the lower rate, as each one notifies somebody."""
    kind, limit = ("challenges", CHALLENGES_PER_WINDOW) if challenge else ("tables", TABLES_PER_WINDOW)
    if wait := rate_limits.retry_after(f"{kind}:{host.pk}", limit, RATE_SECONDS):
        minutes = -(-wait // 60)
        message = ngettext(
            "You are starting matches too quickly. Try again in %(minutes)d minute.",
            "You are starting matches too quickly. Try again in %(minutes)d minutes.",
            minutes,
        )
        raise TooMany("opening_too_fast", message % {"minutes": minutes}, retry_after=wait)
