"""Creating notices, and queueing mail and alerts. They commit with the change that caused them."""

import threading
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.live import push
from games.models import EndReason, LeaveReason, Match, Seat, Status

from . import texts
from .models import Alert, MailItem, Notice

MAIL_DELAY = timedelta(minutes=2)
"""Mail waits this long, so that a player who is on the site sees the news there and gets no mail."""

CHALLENGE, RESULT, CANCELLED, TIMED_OUT = "challenge", "result", "cancelled", "timed_out"
LIVE_STARTED, PAIRED, SEAT_LOST = "live_started", "paired", "seat_lost"

alerts_are_due = threading.Event()
"""Wakes the job that sends alerts in this process. A worker in another process finds out by polling."""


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
    which would outlive their account. What a person wrote goes in `reason`, with its names as ids.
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
    """This runs on every move, so it makes at most one query for mail and one for alerts."""
    mail_turn(match)
    _alert([match.seat(match.to_act).user], Alert.Kind.TURN, match)


def mail_turn(match: Match) -> None:
    user = match.seat(match.to_act).user
    if user and _may_want_mail(user) and not match.timing.is_live and match.has_several_people:
        _queue(user, MailItem.Kind.TURN, match=match, turn_started_at=match.turn_started_at)


def deadline_is_near(match: Match, user: User) -> None:
    if _may_want_mail(user):
        MailItem.objects.create(
            user=user,
            kind=MailItem.Kind.WARNING,
            match=match,
            turn_started_at=match.turn_started_at,
            due_at=timezone.now(),
        )
    _alert([user], Alert.Kind.WARNING, match)


def timed_out(match: Match, user: User) -> None:
    """For a match that goes on without the player."""
    tell(user, TIMED_OUT, match=match)
    _alert([user], Alert.Kind.TIMED_OUT, match)


def challenged(match: Match, user: User) -> None:
    tell(user, CHALLENGE, match=match, about=match.host)
    _alert([user], Alert.Kind.CHALLENGE, match)


def match_started(match: Match) -> None:
    """Tell the players of a live match, whose clock is already running, and of a paired one."""
    users = match.people
    if len(users) > 1 and (match.timing.is_live or match.traits.is_paired):
        kind = Alert.Kind.LIVE_STARTED if match.timing.is_live else Alert.Kind.PAIRED
        for user in users:
            tell(user, kind.value, match=match, mail=not match.timing.is_live)  # Mail would come too late.
        _alert(users, kind, match)


def seat_lost(match: Match, user: User, *, mail: bool = True) -> None:
    """The notice has no link to the table, as the player can no longer open a private one."""
    tell(user, SEAT_LOST, {"title": match.catalog_game.title}, mail=mail)


def match_ended(match: Match) -> None:
    """Tell the players of a table or match that has just ended, except the one who ended it."""
    if match.challenge and not match.started_at:
        _delete_notices(match, CHALLENGE)
    if match.timing.is_live and match.started_at:
        _delete_notices(match, LIVE_STARTED)
    seats = [seat for seat in match.seating if seat.accepted and seat.user]
    kind = Alert.Kind.CANCELLED if match.status == Status.CANCELLED else Alert.Kind.RESULT
    _alert([seat.user for seat in seats], kind, match)
    if match.end_reason in (EndReason.STOPPED, EndReason.DECLARED):
        return  # The moderator's own notice says so, with the reason.
    if match.started_at and not match.has_several_people:
        seats = [seat for seat in seats if seat.left == LeaveReason.TIMEOUT]
    ended_by = _ended_by(match) if seats else None
    for seat in seats:
        if seat.user and seat != ended_by:
            tell(seat.user, RESULT if match.status == Status.FINISHED else CANCELLED, match=match)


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


def _may_want_mail(user: User) -> bool:
    """Without a query. Whether the address is verified is checked when the mail is due."""
    return bool(user.email) and user.mail != User.Mail.OFF


def _queue(user: User, kind: str, **subject: Any) -> None:
    MailItem.objects.create(user=user, kind=kind, due_at=timezone.now() + MAIL_DELAY, **subject)


def _alert(users: Iterable[User | None], kind: Alert.Kind, match: Match) -> None:
    """One query at most. `alerts/pending.py` decides which receivers get it."""
    alerts = [
        Alert(user=user, kind=kind, match=match, turn_started_at=match.turn_started_at)
        for user in users
        if user and user.uses_alerts
    ]
    if alerts:
        Alert.objects.bulk_create(alerts)
        transaction.on_commit(alerts_are_due.set)
