"""What a running tournament waits for between two rounds, and for how long."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from . import attendance, lifecycle
from .locking import save
from .models import Table, Tournament

LIVE_BREAK = timedelta(seconds=15)
"""Between two live rounds, for a look at the result."""
MAX_WAIT_FOR_TWO = timedelta(hours=1)
MAX_WAIT_FOR_NEW_OPPONENTS = timedelta(minutes=5)


class Wait(NamedTuple):
    length: timedelta | None
    """Until the worker looks again. None while matches run, as each ending tells it."""


FOR_MATCHES = Wait(None)
FOR_ORGANISER = Wait(timedelta(minutes=1))
FOR_PLAYERS = Wait(timedelta(seconds=2))


def for_play_or_organiser(tournament: Tournament) -> Wait | None:
    """None if it is time for the next round, or for the end."""
    matches = set(tournament.tables.filter(state=Table.State.PLAYING).values_list("match", flat=True))
    if tournament.paused or matches == {None}:
        return FOR_ORGANISER
    if matches:
        return FOR_MATCHES
    if tournament.round in (0, tournament.rounds) or tournament.is_round_called:
        return None
    if tournament.at_word:
        return FOR_ORGANISER
    rest = LIVE_BREAK - _waited(tournament)
    return Wait(rest) if tournament.is_live and rest > timedelta() else None


def look_again(tournament: Tournament, wait: Wait) -> None:
    """Unless the tournament has changed since it was read, which has made it due already."""
    unchanged, now = Tournament.objects.filter(pk=tournament.pk, revision=tournament.revision), timezone.now()
    if wait.length is None:
        unchanged.update(due_at=None, waiting_since=None)
    else:
        unchanged.update(due_at=now + wait.length, waiting_since=tournament.waiting_since or now)


def is_for_latecomers(tournament: Tournament, roll: attendance.Roll, *, at_once: bool) -> bool:
    """Whether a round that could start should wait a moment more."""
    could_start = len(roll.here) > 1
    return could_start and bool(roll.late) and not (at_once or attendance.is_roll_call_over(tournament))


def is_for_opponents(tournament: Tournament, roll: attendance.Roll) -> bool:
    """Whether to wait, rather than end, when those who are here cannot make a round."""
    if len(roll.here) < 2:
        return roll.still_in > 1 and _waited(tournament) < MAX_WAIT_FOR_TWO
    return bool(roll.late) and _waited(tournament) < MAX_WAIT_FOR_NEW_OPPONENTS


def end_if_unattended(tournament: Tournament) -> None:
    """For a locked tournament. Without its organiser, it runs by itself or else is finished."""
    if tournament.end_reason:
        return
    group = tournament.group
    is_abandoned = group.is_closed if group else not tournament.is_run_by(tournament.organiser)
    if _waited(tournament) >= lifecycle.LIFETIME or (is_abandoned and _has_real_boards(tournament)):
        tournament.end_reason = Tournament.EndReason.UNATTENDED
        save(tournament)
    elif is_abandoned and (tournament.paused or tournament.at_word):
        tournament.paused, tournament.at_word, tournament.waiting_since = False, False, None
        save(tournament)


def _has_real_boards(tournament: Tournament) -> bool:
    return (
        tournament.is_on_boards
        or tournament.entrants.filter(in_person=True, out="").exists()
        or tournament.tables.filter(state=Table.State.PLAYING, match=None).exists()
    )


def _waited(tournament: Tournament) -> timedelta:
    return timezone.now() - tournament.waiting_since if tournament.waiting_since else timedelta()
