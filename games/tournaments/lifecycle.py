"""A locked tournament's changes of status."""

from datetime import timedelta

from django.utils import timezone

from . import notices
from .locking import save
from .models import Entrant, Tournament
from .results import Results

LIFETIME = timedelta(days=30)
"""How long one waits for its organiser."""
LATE_START = timedelta(days=2)
"""How long after its set time the organiser can still start it."""
REMINDER_AHEAD, SLOW_REMINDER_AHEAD = timedelta(minutes=30), timedelta(days=1)


def schedule(tournament: Tournament) -> None:
    """For one that is open, and has a new start. The caller saves it."""
    ahead = SLOW_REMINDER_AHEAD if tournament.is_slow else REMINDER_AHEAD
    remind_at = tournament.starts_at and tournament.starts_at - ahead
    tournament.remind_at = remind_at if remind_at and remind_at > timezone.now() else None
    _set_due(tournament)


def remind(tournament: Tournament) -> None:
    notices.remind(tournament)
    tournament.remind_at = None
    _set_due(tournament)
    save(tournament)


def _set_due(tournament: Tournament) -> None:
    if tournament.starts_at is None:
        tournament.due_at = timezone.now() + LIFETIME
    else:
        delay = LATE_START if tournament.at_word else timedelta()
        tournament.due_at = tournament.remind_at or tournament.starts_at + delay


def begin(tournament: Tournament) -> bool:
    """False, with no change, if fewer than two of its entrants can play."""
    absent = [each.pk for each in tournament.entrants.select_related("user") if not each.has_access]
    if tournament.entrants.filter(out="").exclude(pk__in=absent).count() < 2:
        return False
    tournament.entrants.filter(pk__in=absent, out="").delete()
    tournament.status, tournament.remind_at = Tournament.Status.ACTIVE, None
    save(tournament)
    return True


def finish(tournament: Tournament, reason: str = "") -> None:
    _close(tournament, Tournament.Status.FINISHED, reason)
    store_ranks(tournament)
    notices.tell_all(notices.players_of(tournament), tournament, "finished")


def store_ranks(tournament: Tournament) -> None:
    """For the podium of one that is finished. Whoever scored nothing has no place on it either."""
    if tournament.status != Tournament.Status.FINISHED:
        return
    results = Results(tournament)
    unplaced = results.unplaced | results.never_played
    for standing in results.standings:
        is_placed = standing.points and standing.player not in unplaced
        results.entrants[standing.player].rank = standing.rank if is_placed else None
    Entrant.objects.bulk_update(results.entrants.values(), ["rank"])


def reopen(tournament: Tournament) -> None:
    """The caller saves it."""
    tournament.status, tournament.ended_at, tournament.end_reason = Tournament.Status.ACTIVE, None, ""
    tournament.entrants.update(rank=None)


def call_off(tournament: Tournament, reason: Tournament.EndReason, *, quietly: bool = False) -> None:
    _close(tournament, Tournament.Status.CANCELLED, reason)
    if not quietly:
        is_by_the_site = reason in (Tournament.EndReason.TOO_FEW, Tournament.EndReason.EXPIRED)
        told = notices.players_of(tournament) + ([tournament.organiser] if is_by_the_site else [])
        notices.tell_all(told, tournament, "cancelled")


def _close(tournament: Tournament, status: Tournament.Status, reason: str) -> None:
    tournament.status, tournament.end_reason, tournament.ended_at = status, reason, timezone.now()
    tournament.paused, tournament.waiting_since, tournament.remind_at = False, None, None
    save(tournament)
