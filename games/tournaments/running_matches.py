"""Bringing running matches into line with their tournament. Call these without its lock.

Each match is its own transaction, and the worker repeats them all, so a crash loses nothing.
"""

from contextlib import suppress

from accounts.models import User
from games.models import EndReason, LeaveReason, Match, Seat, Status
from games.rules.interface import RulesError
from games.services import arrivals, finish, interventions, leaving
from games.services.locking import locked

from .models import Entrant, Table, Tournament

_LEAVE_REASONS = {Entrant.Out.REMOVED: LeaveReason.REMOVED, Entrant.Out.EXCLUDED: LeaveReason.EXCLUDED}


def take_out_leavers(tournament: Tournament, *, token_user: User | None = None) -> None:
    """Take those who are out from their matches. A damaged one stays, for a moderator.

    `token_user` has just withdrawn by API token.
    """
    out = dict(tournament.entrants.exclude(out="").exclude(user=None).values_list("user", "out"))
    seats = Seat.objects.filter(
        match__tournament=tournament, match__status=Status.ACTIVE, user__in=out, left=""
    )
    for match_id, user_id in list(seats.order_by("match").values_list("match", "user")):
        with suppress(RulesError), locked(match_id) as match:
            seat = match.seat_played_by(user_id)
            if match.status == Status.ACTIVE and seat and not seat.left:
                reason = _LEAVE_REASONS.get(Entrant.Out(out[user_id]), LeaveReason.RESIGNED)
                if reason == LeaveReason.EXCLUDED:
                    interventions.make_casual(match)
                by_token = token_user is not None and token_user.pk == user_id
                leaving.leave(match, seat, reason, by_token=by_token)


def follow_pause(tournament: Tournament) -> None:
    """Pause them or resume them. One that a moderator has paused is left to the moderators."""
    tables = tournament.tables.filter(state=Table.State.PLAYING, match__isnull=False)
    for match_id in list(tables.exclude(is_paused=tournament.paused).values_list("match", flat=True)):
        with locked(match_id) as match:
            table = tables.filter(match=match)
            for was_paused, paused in table.values_list("is_paused", "tournament__paused"):
                if was_paused != paused and match.paused != paused:
                    interventions.set_paused(match, paused=paused)
                    table.update(is_paused=paused)
                elif not paused:
                    table.update(is_paused=False)


def decide_by_count(tournament: Tournament) -> None:
    """A damaged one has no position to count, and is voided."""
    for match_id in _running(tournament):
        arrivals.check(match_id)
        with locked(match_id) as match:
            if match.status != Status.ACTIVE:
                continue
            try:
                match.state  # noqa: B018  Raises before anything is written.
            except RulesError:
                finish.stop(match)
            else:
                interventions.decide_by_count(match)


def cancel_all(tournament: Tournament) -> None:
    for match_id in _running(tournament):
        with locked(match_id) as match:
            if match.status == Status.ACTIVE:
                finish.cancel(match, EndReason.NOT_BEGUN)


def _running(tournament: Tournament) -> list[int]:
    running = Match.objects.filter(tournament=tournament, status=Status.ACTIVE)
    return list(running.order_by("pk").values_list("pk", flat=True))
