"""Finishing a tournament before its last round has ended."""

from django.db.models import Q, QuerySet

from games.models import Status

from . import lifecycle, running_matches
from .locking import locked
from .models import Table, Tournament


def finish_now(unlocked: Tournament) -> None:
    """A round in which nothing has been played is dropped, or its bye alone would score a win."""
    last_kept = 0 if unlocked.is_all_at_once else max(unlocked.round - 1, 0)
    latest = unlocked.tables.filter(round__gt=last_kept, round__lte=unlocked.round)
    is_dropped = not _has_play(latest) and not _has_earlier_match(unlocked, last_kept)
    if is_dropped:
        running_matches.cancel_all(unlocked)
    else:
        running_matches.decide_by_count(unlocked)
    with locked(unlocked.pk) as tournament:
        if tournament.status != Tournament.Status.ACTIVE or not tournament.end_reason:
            return
        if is_dropped:
            _drop_rounds_after(tournament, last_kept)
        lifecycle.finish(tournament, tournament.end_reason)


def _has_play(tables: QuerySet[Table]) -> bool:
    played = (
        Q(places__isnull=False)
        | Q(match__seats__has_acted=True)
        | Q(match__status__in=[Status.FINISHED, Status.VOIDED])
    )
    return tables.filter(played).exists()


def _has_earlier_match(tournament: Tournament, last_kept: int) -> bool:
    """One that runs again because a moderator undid a forfeit."""
    return tournament.tables.filter(round__lte=last_kept, match__status=Status.ACTIVE).exists()


def _drop_rounds_after(tournament: Tournament, last_kept: int) -> None:
    """A round robin that is under way keeps its plan, in case a moderator reopens it."""
    dropped = tournament.tables.filter(round__gt=last_kept)
    if tournament.system == Tournament.System.ROUND_ROBIN and last_kept:
        dropped.update(state=Table.State.PLANNED, match=None, is_paused=False)
    else:
        dropped.delete()
    if tournament.system == Tournament.System.ROUND_ROBIN and not last_kept:
        tournament.rounds = None
    tournament.round = last_kept
