"""What other services call. A notice commits with the change that caused it, or not at all."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Protocol

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import push
from games.models import EndReason, LeaveReason, Match, Seat, Status

from . import texts
from .models import MailItem, Notice

GRACE = timedelta(minutes=2)
"""A player who is on the site sees things within this time, and so gets no mail about them."""

CHALLENGE, RESULT, CANCELLED, TIMED_OUT = "challenge", "result", "cancelled", "timed_out"


class RatingChange(Protocol):
    @property
    def shown_before(self) -> int: ...

    @property
    def shown_after(self) -> int: ...


def tell(
    user: User,
    kind: str,
    params: Mapping[str, Any] | None = None,
    match: Match | None = None,
    *,
    about: User | None = None,
    mail: bool = True,
) -> None:
    """Leave a notice, worded by `notices/kinds/<kind>.txt`, and mail it unless it is read first.

    `params` holds JSON values and datetimes. Another player goes in `about`, never their name in `params`,
    which would outlive their account.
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
    """Queue mail for the seat to act. This is on the path of every move: it makes one query or none."""
    user = match.seat(match.to_act).user
    if user and _may_want_mail(user) and not match.timing.bank and _has_company(match):
        _queue(user, MailItem.Kind.TURN, match=match, turn_started_at=match.turn_started_at)


def challenged(match: Match, user: User) -> None:
    tell(user, CHALLENGE, match=match, about=match.host)


def match_ended(match: Match, ratings: Mapping[str, RatingChange] | None = None) -> None:
    """Tell the players of a table or match that has just ended, except the one who ended it.

    `ratings` holds what a rated result did to each colour.
    """
    if match.challenge and not match.started_at:
        _withdraw_challenges(match)
    if match.end_reason in (EndReason.STOPPED, EndReason.DECLARED):
        return  # The moderator's own notice says so, with the reason.
    seats = [seat for seat in match.seating if seat.accepted and seat.user]
    if match.started_at and not _has_company(match):
        seats = [seat for seat in seats if seat.left == LeaveReason.TIMEOUT]
    author = _ended_by(match) if seats else None
    for seat in seats:
        if seat.user and seat != author:
            if match.status == Status.FINISHED:
                tell(seat.user, RESULT, _result(match, seat, (ratings or {}).get(seat.colour)), match)
            else:
                tell(seat.user, CANCELLED, {"started": bool(match.started_at)}, match)


def _result(match: Match, seat: Seat, rating: RatingChange | None) -> dict[str, Any]:
    """Kept on the notice, as a moderator may change the match's result later."""
    winners = sum(other.place == 1 for other in match.seating)
    result = {"won": seat.place == 1, "shared": winners > 1, "timed_out": seat.left == LeaveReason.TIMEOUT}
    return {**result, "before": rating.shown_before, "after": rating.shown_after} if rating else result


def _ended_by(match: Match) -> Seat | None:
    if match.end_reason == EndReason.WITHDRAWN:
        return next((seat for seat in match.seating if seat.user_id == match.host_id), None)
    if match.end_reason == EndReason.EARLY_LEAVE:
        return next((seat for seat in match.seating if seat.left == LeaveReason.RESIGNED), None)
    if match.end_reason == EndReason.RULES and (last := match.events.filter(chosen=True).last()):
        seat = match.seat(last.actor)
        return seat if seat.left in ("", LeaveReason.RESIGNED) else None
    return None


def _withdraw_challenges(match: Match) -> None:
    challenges = Notice.objects.filter(match=match, kind=CHALLENGE)
    push.signal_users(challenges.filter(read=False).values_list("user_id", flat=True), "notices")
    challenges.delete()


def _has_company(match: Match) -> bool:
    return sum(not seat.bot for seat in match.seating) > 1


def _may_want_mail(user: User) -> bool:
    """Without a query. Whether the address is verified is asked when the mail is due."""
    return bool(user.email) and user.mail != User.Mail.OFF


def _queue(user: User, kind: str, **subject: Any) -> None:
    MailItem.objects.create(user=user, kind=kind, due_at=timezone.now() + GRACE, **subject)
