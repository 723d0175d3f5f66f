"""Creating notices and queueing mail. A notice commits with the change that caused it, or not at all."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.live import push
from games.models import EndReason, LeaveReason, Match, Seat, Status
from games.ratings import lookup
from games.ratings.models import Entry

from . import texts
from .models import MailItem, Notice

MAIL_DELAY = timedelta(minutes=2)
"""Mail waits this long, so that a player who is on the site sees the news there and gets no mail."""

CHALLENGE, RESULT, CANCELLED, TIMED_OUT = "challenge", "result", "cancelled", "timed_out"
LIVE_STARTED, SEAT_LOST = "live_started", "seat_lost"


def tell(
    user: User,
    kind: str,
    params: Mapping[str, Any] | None = None,
    match: Match | None = None,
    *,
    about: User | None = None,
    mail: bool = True,
) -> None:
    """Create a notice, rendered by `notifications/kinds/<kind>.txt`, and mail it unless it is read first.

    `params` holds JSON values and datetimes. Another player goes in `about`, never their name in `params`,
    which would outlive their account. What a person wrote goes in `reason`, whose names are stored as ids.
    """
    if user.kind != User.Kind.PERSON:
        return
    with transaction.atomic(savepoint=False):
        notice = Notice.objects.create(
            user=user, kind=kind, params=texts.pack(params or {}), match=match, about=about
        )
        if mail and _may_want_mail(user):
            _queue(user, MailItem.Kind.NOTICE, notice=notice)
    push.signal_users([user.pk], "notices")


def turn_started(match: Match) -> None:
    """Queue mail for the seat to act. This runs on every move, so it makes at most one query."""
    user = match.seat(match.to_act).user
    if user and _may_want_mail(user) and not match.timing.bank and _has_several_people(match):
        _queue(user, MailItem.Kind.TURN, match=match, turn_started_at=match.turn_started_at)


def challenged(match: Match, user: User) -> None:
    tell(user, CHALLENGE, match=match, about=match.host)


def match_started(match: Match) -> None:
    """Tell the players of a live match, whose clock is already running. A mail would come too late."""
    if match.timing.bank and _has_several_people(match):
        for seat in match.seating:
            if seat.user:
                tell(seat.user, LIVE_STARTED, match=match, mail=False)


def seat_lost(match: Match, user: User, *, mail: bool = True) -> None:
    """The notice has no link to the table, as the player can no longer open a private one."""
    tell(user, SEAT_LOST, {"title": match.catalog_game.title}, mail=mail)


def match_ended(match: Match) -> None:
    """Tell the players of a table or match that has just ended, except the one who ended it."""
    if match.challenge and not match.started_at:
        _delete_notices(match, CHALLENGE)
    if match.timing.bank and match.started_at:
        _delete_notices(match, LIVE_STARTED)
    if match.end_reason in (EndReason.STOPPED, EndReason.DECLARED):
        return  # The moderator's own notice says so, with the reason.
    seats = [seat for seat in match.seating if seat.accepted and seat.user]
    if match.started_at and not _has_several_people(match):
        seats = [seat for seat in seats if seat.left == LeaveReason.TIMEOUT]
    ended_by, ratings = _ended_by(match) if seats else None, lookup.changes(match)
    for seat in seats:
        if seat.user and seat != ended_by:
            if match.status == Status.FINISHED:
                tell(seat.user, RESULT, _rating_params(ratings.get(seat.colour)), match)
            else:
                tell(seat.user, CANCELLED, match=match)


def _rating_params(change: Entry | None) -> dict[str, int]:
    return {"before": change.shown_before, "after": change.shown_after} if change else {}


def _ended_by(match: Match) -> Seat | None:
    if match.end_reason == EndReason.WITHDRAWN:
        return next((seat for seat in match.seating if seat.user_id == match.host_id), None)
    if match.end_reason == EndReason.DECLINED:
        return next((seat for seat in match.seating if seat.wants_cancel), None)
    if match.end_reason == EndReason.EARLY_LEAVE:
        return next((seat for seat in match.seating if seat.left == LeaveReason.RESIGNED), None)
    by_an_event = match.end_reason in (EndReason.RULES, EndReason.ABANDONED)
    if by_an_event and (last := match.events.filter(chosen=True).last()):
        seat = match.seat(last.actor)
        return seat if seat.left in ("", LeaveReason.RESIGNED) else None
    return None


def _delete_notices(match: Match, kind: str) -> None:
    notices = Notice.objects.filter(match=match, kind=kind)
    push.signal_users(notices.filter(read=False).values_list("user_id", flat=True), "notices")
    notices.delete()


def _has_several_people(match: Match) -> bool:
    return sum(not seat.bot for seat in match.seating) > 1


def _may_want_mail(user: User) -> bool:
    """Without a query. Whether the address is verified is checked when the mail is due."""
    return bool(user.email) and user.mail != User.Mail.OFF


def _queue(user: User, kind: str, **subject: Any) -> None:
    MailItem.objects.create(user=user, kind=kind, due_at=timezone.now() + MAIL_DELAY, **subject)
