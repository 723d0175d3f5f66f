"""What people do at a table that has not started."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict, Forbidden
from games import permissions
from games.live import push
from games.models import EndReason, Match, Seat, Status
from games.notifications import outbox
from games.services.locking import locked, no_such_match, require_known_rules

from . import admission, limits, seating


@transaction.atomic
def join(
    match_id: int,
    user: User,
    *,
    colour: str = "",
    word: str = "",
    invite: str = "",
    only_rated: bool = False,
    quick: bool = False,
) -> Match:
    """Take a seat, or accept a challenge. The last one starts the match.

    A private table needs its `invite`. `only_rated` is for someone who was shown a rated table: it refuses
    where their joining would make it casual, so that they learn of that before it starts. `quick` is for
    one-click play.
    """
    player = admission.lock_player(user, guests=user.is_named_guest)
    with _open_table(match_id, player, invite) as match:
        seat = match.seat_of(player)
        if seat and seat.accepted:
            raise Conflict("already_seated", _("You already have a seat at this table."))
        if match.challenge and not seat:
            raise Forbidden("not_challenged", _("The seats at this table are kept for other players."))
        if player.is_guest:
            if not seat and not admission.takes_guests(match, invite):
                raise admission.guest_refusal()
            limits.check_guest_matches(player)
        _refuse_if_expired(match)
        require_known_rules(match)
        if refusal := permissions.refusal_to_join(player, match, quick=quick):
            raise refusal
        _recheck_seated_players(match, player)
        if only_rated and seating.turns_casual(match, player):
            message = _("You have played these players a lot today, so this match would not be rated.")
            raise Conflict("turns_casual", message)
        if seat:
            seat.accepted = True
            seating.set_dice_word(seat, word)
            seat.save()
        else:
            seating.seat_player(match, player, colour, word, quick=quick)
        seating.start_or_publish(match)
        return match


def leave(match_id: int, user: User) -> Match:
    """Give up a seat, or decline a challenge. Without its host or a challenged player, a table closes."""
    with _open_table(match_id, user) as match:
        seat = match.seat_of(user)
        if seat is None:
            raise Forbidden("not_seated", _("You have no seat at this table."))
        vacate(match, seat)
        return match


def cancel(match_id: int, user: User) -> Match:
    with _open_table(match_id, user) as match:
        _require_host(match, user)
        seating.close(match, EndReason.WITHDRAWN)
        return match


@transaction.atomic
def add_bot(match_id: int, user: User, level: str, *, colour: str = "") -> Match:
    """The host gives an empty seat of a casual table to the computer."""
    host = admission.lock_player(user)
    with _open_table(match_id, host) as match:
        _require_host(match, host)
        _refuse_if_expired(match)
        require_known_rules(match)
        if match.rated:
            raise Conflict("rated_table", _("The computer only plays at casual tables."))
        _recheck_seated_players(match, host)
        seating.seat_bot(match, level, colour)
        seating.start_or_publish(match)
        return match


def keep_open(match_id: int, user: User) -> Match:
    """Put off the table's expiry, as its host is still on the site."""
    with _open_table(match_id, user) as match:
        _require_host(match, user)
        match.expires_at = limits.expiry(match.clock)
        match.save(update_fields=["expires_at"])
        return match


def vacate(match: Match, seat: Seat, *, by_choice: bool = True) -> None:
    if seat.user_id == match.host_id:
        seating.close(match, EndReason.WITHDRAWN)
    elif match.challenge:
        seat.wants_cancel = by_choice  # Says who declined.
        seat.save(update_fields=["wants_cancel"])
        seating.close(match, EndReason.DECLINED)
    else:
        _unseat(match, seat)
        seating.start_or_publish(match)


def separate(match: Match, blocker: Seat, blocked: Seat) -> None:
    """One of two players goes from a locked table: the blocker, unless it is their own open table."""
    going = blocked if blocker.user_id == match.host_id and not match.challenge else blocker
    if going.user and not match.challenge:
        outbox.seat_lost(match, going.user, mail=going == blocked)
    vacate(match, going)


@contextmanager
def _open_table(match_id: int, user: User, invite: str = "") -> Iterator[Match]:
    with locked(match_id) as match:
        # Moderators may look at a private table, but that gives them no seat.
        if not match.seat_of(user) and not permissions.is_admitted(user, match, invite):
            raise no_such_match()
        if match.started_at:
            raise Conflict("already_started", _("This match has already started."))
        if match.status != Status.OPEN:
            raise _closed()
        yield match


def _closed() -> Conflict:
    return Conflict("table_closed", _("This table is closed."))


def _refuse_if_expired(match: Match) -> None:
    """The worker may not have closed it yet."""
    if match.expires_at and match.expires_at <= timezone.now():
        raise _closed()


def _require_host(match: Match, user: User) -> None:
    if match.host_id != user.pk:
        raise Forbidden("not_host", _("Only the player who opened this table can do that."))


def _recheck_seated_players(match: Match, asker: User) -> None:
    """Catches a block or suspension that happened just as a player joined, and so missed this table."""
    permissions.check_group(match.group_id, match.people)
    if match.challenge:
        permissions.check_may_play(asker, match.people)
        return
    seats = {seat.user: seat for seat in sorted(match.seating, key=lambda seat: seat.pk) if seat.user}
    staying = permissions.who_may_stay(list(seats))
    for user in [user for user in seats if user not in staying]:
        if user.pk == match.host_id:
            raise _closed()
        outbox.seat_lost(match, user)
        _unseat(match, seats[user])


def _unseat(match: Match, seat: Seat) -> None:
    # Publishing tells only those still seated.
    push.signal_users([seat.user_id] if seat.user_id else [], "matches")
    seating.unseat(match, seat)
