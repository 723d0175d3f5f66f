"""Creating notices, and queueing what players are to be told. Both commit with the change behind them."""

import threading
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from accounts.models import User
from games.live import push
from games.models import EndReason, LeaveReason, Match, Seat, Status

from . import texts
from .models import Notice, OutboxItem

Kind = OutboxItem.Kind

MAIL_DELAY = timedelta(minutes=2)
"""Mail waits this long, so that a player who is on the site sees the news there and gets no mail."""

SEAT_LOST = "seat_lost"

alerts_are_due = threading.Event()
"""Wakes the job that empties the outbox in this process. A worker in another process finds out by polling."""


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
    with transaction.atomic(savepoint=False):
        notice = _create_notice(user, kind, match, params, about)
        if notice and mail and may_want_mail(user):
            OutboxItem.objects.create(user=user, kind=Kind.NOTICE, notice=notice)


def alert(user: User, kind: str) -> None:
    """Like `tell`, with an alert too. `kind` is also a `Kind` of item."""
    if notice := _create_notice(user, kind, None):
        _queue(OutboxItem(user=user, kind=kind, notice=notice))


def remind(user: User, kind: str, params: Mapping[str, Any], until: datetime) -> None:
    """Like `tell`, with an alert too. Neither that nor the mail is sent after `until`."""
    if notice := _create_notice(user, kind, None, {**params, "until": until}):
        _queue(OutboxItem(user=user, kind=Kind.REMINDER, notice=notice))


def reports_are_waiting(moderator: User) -> None:
    """Nothing more is sent while they have such a notice unread."""
    notice, is_new = Notice.objects.get_or_create(user=moderator, kind=Kind.REPORTS, read=False)
    push.signal_users([moderator.pk], "notices")
    if is_new:
        _queue(OutboxItem(user=moderator, kind=Kind.REPORTS, notice=notice))


def turn_started(match: Match) -> None:
    """This runs on every move, so it makes one query at most."""
    if user := match.seat(match.to_act).user:
        _queue(_item(user, Kind.TURN, match, seen=not match.has_several_people))


def deadline_is_near(match: Match, user: User) -> None:
    _queue(_item(user, Kind.WARNING, match))


def timed_out(match: Match, user: User) -> None:
    """For a match that goes on without the player."""
    _queue(_item_with_notice(user, Kind.TIMED_OUT, match))


def challenged(match: Match, user: User) -> None:
    _queue(_item_with_notice(user, Kind.CHALLENGE, match, about=match.host))


def live_wanted(match: Match, user: User) -> None:
    _queue(_item(user, Kind.LIVE_WANTED, match))


def match_started(match: Match) -> None:
    """Tell the players of a live match, and of a paired one."""
    if len(match.people) < 2:
        return
    if match.timing.is_live:
        # The items do not follow these notices, which a hidden tab reads when it opens the match by itself.
        for user in match.people:
            _create_notice(user, Kind.LIVE_STARTED, match)
        _queue(*(_item(user, Kind.LIVE_STARTED, match) for user in match.people))
    elif match.traits.is_paired:
        _queue(*(_item_with_notice(user, Kind.PAIRED, match) for user in match.people))


def seat_lost(match: Match, user: User, *, mail: bool = True) -> None:
    """The notice has no link to the table, as the player can no longer open a private one."""
    tell(user, SEAT_LOST, {"title": match.catalog_game.title}, mail=mail)


def match_ended(match: Match) -> None:
    """Tell the players of a table or match that has just ended. The one who ended it has seen that."""
    if match.challenge and not match.started_at:
        _delete_notices(match, Kind.CHALLENGE)
    if match.timing.is_live and match.started_at:
        _delete_notices(match, Kind.LIVE_STARTED)
    players = {seat: seat.user for seat in match.seating if seat.accepted and seat.user}
    kind = Kind.CANCELLED if match.status == Status.CANCELLED else Kind.RESULT
    if match.end_reason in (EndReason.STOPPED, EndReason.DECLARED):
        # The moderator's own notice says so, with the reason.
        _queue(*(_item(user, kind, match) for user in players.values()))
        return
    is_alone = match.started_at and not match.has_several_people
    absent = [seat for seat in players if not is_alone or seat.left == LeaveReason.TIMEOUT]
    ended_by = _ended_by(match) if absent else None
    items = [
        _item_with_notice(user, kind, match)
        if seat in absent and seat != ended_by
        else _item(user, kind, match, seen=True)
        for seat, user in players.items()
    ]
    _queue(*items)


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
    """The signal also takes the call to this match off its players' pages."""
    Notice.objects.filter(match=match, kind=kind).delete()
    push.signal_users([user.pk for user in match.people], "notices")


def may_want_mail(user: User) -> bool:
    """Without a query. Whether the address is verified is checked when the mail is due."""
    return bool(user.email) and user.mail != User.Mail.OFF


def _create_notice(
    user: User,
    kind: str,
    match: Match | None,
    params: Mapping[str, Any] | None = None,
    about: User | None = None,
) -> Notice | None:
    if not user.may_play_people:
        return None
    notice = Notice.objects.create(
        user=user, kind=kind, params=texts.pack(params or {}), match=match, about=about
    )
    push.signal_users([user.pk], "notices")
    return notice


def _item(user: User, kind: str, match: Match, **fields: Any) -> OutboxItem:
    return OutboxItem(user=user, kind=kind, match=match, turn_started_at=match.turn_started_at, **fields)


def _item_with_notice(user: User, kind: str, match: Match, about: User | None = None) -> OutboxItem:
    return _item(user, kind, match, notice=_create_notice(user, kind, match, about=about))


def _queue(*items: OutboxItem) -> None:
    """One query, and none for players whom nothing could reach."""
    OutboxItem.objects.bulk_create(
        item for item in items if item.user.uses_alerts or (item.is_for_mail and may_want_mail(item.user))
    )
    if any(item.user.uses_alerts for item in items):
        transaction.on_commit(alerts_are_due.set)
