"""Moderators' and organisers' changes to a locked match. The caller checks their rights, and logs the act."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from config.refusals import Conflict, Invalid
from games.models import CasualReason, EndReason, LeaveReason, Match, Seat, Status
from games.rules.interface import RulesError, places

from . import arrivals, clocks, finish, leaving, subscriptions
from .locking import locked, publish, require_active

Places = dict[str, int]

MAX_EXTRA_TIME = timedelta(days=30)


def has_result_or_will(match: Match) -> bool:
    """Whether it can be voided, or given a result."""
    return match.status in (Status.ACTIVE, Status.FINISHED)


def is_restorable(match: Match) -> bool:
    return (
        match.status == Status.VOIDED and match.end_reason != EndReason.STOPPED and not is_superseded(match)
    )


def is_superseded(match: Match) -> bool:
    """Whether a match that replaces it counts, or is running."""
    return match.replaced_by is not None and has_result_or_will(match.last_replacement)


def replace_last_replacement(match: Match, successor: Match) -> None:
    """Of a match and its replacements, only the last may count. This makes `successor` the last."""
    if match.replaced_by is None:
        return
    with locked(match.last_replacement.pk) as last:
        if has_result_or_will(last) or last.replaced_by_id:
            raise Conflict("not_now", _("That cannot be done now. Things may have changed since you looked."))
        last.replaced_by = successor
        publish(last)


def stored_places(match: Match) -> Places:
    return {seat.colour: seat.place for seat in match.seating if seat.place}


def lock_all(matches: QuerySet[Match]) -> list[Match]:
    """Lock several matches until the caller's transaction ends, and return them game by game.

    Ending one takes its ladder's lock, which play takes after the match's. This order avoids a deadlock.
    """
    rows = Match.objects.filter(pk__in=matches.values("pk")).select_for_update(no_key=True).order_by("pk")
    return sorted(rows, key=lambda match: match.game)


def void(match: Match) -> None:
    """Neither reads the position nor the log, so it works however damaged they are."""
    _require_result(match)
    if match.status == Status.ACTIVE:
        finish.stop(match)
    else:
        match.status = Status.VOIDED
        _publish_changed_result(match)


def restore(match: Match) -> None:
    if not is_restorable(match):
        message = _("Only a voided result can be restored, and not while another match replaces it.")
        raise Conflict("not_restorable", message)
    replace_last_replacement(match, match)
    match.replaced_by = None
    match.status = Status.FINISHED
    _publish_changed_result(match)


def checked_places(match: Match, wanted: Mapping[str, int]) -> Places:
    """`wanted` without gaps, so that 2, 2, 4 becomes 1, 1, 2."""
    _require_result(match)
    if set(wanted) != set(match.colours):
        raise Invalid("places", _("Give every player a place."))
    order = sorted(set(wanted.values()))
    result = {colour: order.index(wanted[colour]) + 1 for colour in match.colours}
    if result == stored_places(match):
        raise Invalid("same_result", _("The match already has this result."))
    return result


def declare(match: Match, wanted: Mapping[str, int]) -> None:
    """End a running match with these places, or change a finished one's result and keep its order."""
    result = checked_places(match, wanted)
    if match.status == Status.ACTIVE:
        finish.finish(match, result, EndReason.DECLARED)
        return
    for seat in match.seating:
        seat.place = result[seat.colour]
    Seat.objects.bulk_update(match.seating, ["place"])
    match.end_reason = EndReason.DECLARED
    _publish_changed_result(match)


def decide_by_count(match: Match) -> None:
    """End a running match as the rules would if play ran out now. Raises `RulesError` if it is damaged."""
    if not match.awaits_players:
        leaving.time_out_with_absent(match, [], absent_too=arrivals.is_long_overdue(match))
    if not match.is_over:
        state = match.state
        make_casual(match)
        finish.finish(match, places(state.seats, state.leaders(), state.left), EndReason.COUNTED)


def make_casual(match: Match) -> None:
    """Before an organiser decides something in a running match."""
    match.rated, match.casual_reason = False, match.casual_reason or CasualReason.CUT_SHORT


def removable_seat(match: Match, colour: str) -> Seat:
    require_active(match)
    for seat in match.seating:
        if seat.colour == colour and seat.user_id and not seat.left:
            return seat
    raise Conflict("not_playing", _("That player is not playing in this match."))


def remove(match: Match, seat: Seat) -> None:
    try:
        match.state  # noqa: B018  Refuses a damaged match before anything is written.
    except RulesError:
        raise Conflict(
            "damaged", _("This match's log is damaged. Void it or declare its result instead.")
        ) from None
    leaving.leave(match, seat, LeaveReason.REMOVED)


def set_paused(match: Match, *, paused: bool) -> None:
    """While a match is paused its clock stands still, and nobody can move."""
    require_active(match)
    if match.paused == paused:
        message = _("This match is already paused.") if paused else _("This match is not paused.")
        raise Conflict("no_change", message)
    match.paused = paused
    clocks.settle(match)
    publish(match)


def timed_seats(match: Match) -> list[Seat]:
    """Those who can be given time: on a clock without a bank, only the seat to act has any."""
    if match.status != Status.ACTIVE:
        return []
    on_the_clock = match.to_act if match.time_left is not None else ""
    return [s for s in match.seating if not s.left and (s.bank is not None or s.colour == on_the_clock)]


def give_time(match: Match, colour: str, extra: timedelta) -> None:
    require_active(match)
    if not timedelta() < extra <= MAX_EXTRA_TIME:
        raise Invalid("time", _("You can give up to 30 days at a time."))
    if colour not in [seat.colour for seat in timed_seats(match)]:
        raise Conflict("no_clock", _("That player has no running clock to add time to."))
    clocks.give_time(match, colour, extra)
    publish(match)


def _require_result(match: Match) -> None:
    if not has_result_or_will(match):
        raise Conflict("no_result", _("This match is not running, and has no result that counts."))


def _publish_changed_result(match: Match) -> None:
    """Publish a change to an old result. In this order, the pushed page already has the new ratings."""
    match.save()
    for react in subscriptions.WHEN_A_RESULT_CHANGES:
        react(match)
    publish(match)
