"""Starting a match, acting in it, and taking an action back."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Conflict, Forbidden, Invalid
from games import wording
from games.fragments import practice
from games.fragments.log import between
from games.models import CasualReason, Kind, Match, Seat, Status, ending
from games.rules.interface import RulesError

from . import clocks, leaving, log, uptime
from .locking import locked, playing_seat, require_active


def start(match: Match) -> None:
    """Start a locked table whose `seating` is full, and publish it."""
    if match.kind == Kind.PEOPLE and not match.has_several_people:
        match.kind = Kind.COMPUTER
    unrate_for_off_ladder(match)
    match.status = Status.ACTIVE
    match.started_at = timezone.now()
    match.expires_at = None
    clocks.fill_banks(match)
    log.begin(match)


def unrate_for_off_ladder(match: Match) -> None:
    """For a player whom someone else has seated: by a challenge, a pairing or an undone forfeit."""
    if match.rated and any(player.off_ladder for player in match.people):
        match.rated, match.casual_reason = False, CasualReason.OTHER


def act(
    match_id: int, user: User, seq: int, action: str, *, takebacks: int | None = None, by_token: bool = False
) -> Match:
    """Play `action`, chosen at event `seq`. Raises `Refusal`, or `RulesError` if the log is damaged.

    A take-back makes a `seq` come again, so a page also says how many `takebacks` it has seen.
    """
    with locked(match_id) as match:
        seat = _acting_seat(match, user, seq)
        if takebacks not in (None, match.takebacks):
            raise _stale()
        if not clocks.is_overdue(match) and not (match.timing.bank and uptime.has_uncredited_outage()):
            match.state  # noqa: B018  A damaged log raises here, so it is not blamed on the action.
            try:
                _play(match, seat, action, by_token=by_token)
            except RulesError as error:
                raise Invalid(error.code, wording.explain(match.game, error), error.params) from error
            return match
    # This may be the first request after an outage, so extend the deadlines before enforcing them.
    uptime.record_server_heartbeat()
    if leaving.time_out(match_id):
        raise Conflict("too_late", _("Your time ran out before this move arrived."))
    return act(match_id, user, seq, action, takebacks=takebacks, by_token=by_token)


def act_for_bot(match_id: int, seq: int, action: str) -> Match:
    """Play the choice that the computer made when the log had `seq` events."""
    with locked(match_id) as match:
        require_active(match)
        seat = match.seat(match.to_act)
        _check_turn(match, seat.colour if seat.bot else "", seq)
        _play(match, seat, action)
        return match


def take_back(match_id: int, user: User, seq: int) -> Match:
    """Undo the last choice that a person made. Only on a person's turn, so that no search is under way."""
    with locked(match_id) as match:
        _acting_seat(match, user, seq)
        if not match.traits.may_take_back:
            message = _("Moves can be taken back only on one device, or against the computer alone.")
            raise Forbidden("no_take_back", message)
        undone = practice.to_take_back(match, between(match, match.inherited, match.seq))
        if not undone:
            raise Conflict("nothing_to_take_back", _("There is no move to take back."))
        if practice.has_revealed(match, undone):
            raise Conflict("face_seen", _("That cannot be taken back, as a hidden face has been seen."))
        log.take_back(match, undone[0].position, undone[0].actor)
        return match


def _acting_seat(match: Match, user: User, seq: int) -> Seat:
    seat = playing_seat(match, user)
    if user.is_suspended:
        raise Forbidden("suspended", _("Your account is suspended."))
    _check_turn(match, seat.colour, seq)
    return seat


def _check_turn(match: Match, colour: str, seq: int) -> None:
    if match.paused:
        raise Conflict("paused", _("This match is paused."))
    if seq != match.seq:
        raise _stale()
    if colour != match.to_act:
        raise Conflict("not_your_turn", _("It is not your turn."))


def _stale() -> Conflict:
    return Conflict("stale", _("The match has moved on since you chose that. Nothing was played."))


def _play(match: Match, seat: Seat, action: str, *, by_token: bool = False) -> None:
    event = match.rules.normalise(action)
    if event.startswith(f"{ending.LEAVE} "):
        # The rules accept anybody's `leave` at any time, so it must be refused as an action.
        raise Invalid("leave_is_no_action", _("Leaving is not a move. To leave the match, resign."))
    if not seat.has_acted:
        clocks.note_first_move(match, seat)
    if not seat.wants_cancel and not seat.bot:
        leaving.lapse_cancel_offers(match)
    log.advance(match, event, seat.colour, by_token=by_token)
