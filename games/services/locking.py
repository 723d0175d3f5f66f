"""The steps around every change to a match: lock it, check it, and publish it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Conflict, Forbidden, NotFound
from games import permissions
from games.live import push
from games.models import Match, Seat, Status

computer_has_turn = threading.Event()
"""Wakes the computer's job in this process. A worker in another process finds out by polling."""


def no_such_match() -> NotFound:
    return NotFound("no_such_match", _("There is no such match."))


@contextmanager
def locked(match_id: int) -> Iterator[Match]:
    """A transaction in which nobody else can change this match."""
    with transaction.atomic():
        match = Match.find(match_id, lock=True)
        if match is None:
            raise no_such_match()
        yield match


def publish(match: Match) -> None:
    """Save a locked match under its next revision, and tell open pages once that commits."""
    seat = match.seat(match.to_act) if match.to_act and not match.paused else None
    match.waiting_for_id = (match.host_id if seat.uses_host_device else seat.user_id) if seat else None
    match.waiting_for_bot = bool(seat and seat.bot)
    match.revision += 1
    match.save_changes()
    push.match_changed(match)
    if match.waiting_for_bot:
        transaction.on_commit(computer_has_turn.set)


def require_known_rules(match: Match) -> None:
    if not match.has_known_rules:
        message = _(
            "This match uses rules from a newer version of Tessera. It opens once the site is upgraded."
        )
        raise Conflict("newer_rules", message)


def require_active(match: Match) -> None:
    if match.status == Status.OPEN:
        raise Conflict("not_started", _("This match has not started yet."))
    if match.status != Status.ACTIVE:
        raise Conflict("match_over", _("This match is over."))


def playing_seat(match: Match, user: User) -> Seat:
    """The user's seat, provided that they are still playing this match."""
    if not permissions.may_see_match(user, match):
        raise no_such_match()
    seat = match.seat_of(user)
    if seat is None:
        raise Forbidden("not_seated", _("You are not playing in this match."))
    require_active(match)
    require_known_rules(match)
    if seat.left:
        raise Conflict("has_left", _("You have left this match."))
    return seat
