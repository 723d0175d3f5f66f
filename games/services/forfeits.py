"""Undoing a wrong forfeit, or a count: the match is voided, and a new one goes on from just before."""

from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict
from games import permissions
from games.models import CasualReason, LeaveReason, Match, Seat, Status, Terms
from games.models.ending import LEAVE
from games.records import proof

from . import inheriting, interventions, play, subscriptions, verification
from .locking import publish


def undoable(match: Match) -> list[Seat]:
    """The seats whose leaving can be undone. A cancelled match cost nobody anything."""
    if match.status == Status.CANCELLED or interventions.is_superseded(match):
        return []
    return [seat for seat in match.seating if seat.user_id and seat.left]


def undo(match: Match, colour: str, moderator: User) -> None:
    """For a locked match."""
    if colour not in [seat.colour for seat in undoable(match)]:
        raise Conflict("no_forfeit", _("That player has no forfeit to undo in this match."))
    events = list(match.events.values_list("text", flat=True))
    if verification.problems(match.pk) or f"{LEAVE} {colour}" not in events:
        raise _damaged()
    _replace(match, events[: events.index(f"{LEAVE} {colour}")], colour, moderator)


def undo_count(match: Match, moderator: User) -> None:
    """For a locked match that was decided by count."""
    if verification.problems(match.pk):
        raise _damaged()
    _replace(match, list(match.events.values_list("text", flat=True)), "", moderator)


def _damaged() -> Conflict:
    return Conflict("damaged", _("This match's log is damaged. Void it or declare its result instead."))


def _check_players(match: Match, events: list[str], moderator: User) -> None:
    """Raises `Forbidden` if those who are playing after these events cannot meet."""
    playing = [seat.user for seat in match.seating if seat.user and f"{LEAVE} {seat.colour}" not in events]
    permissions.check_group(match.group_id, playing)
    for group in [[user] for user in playing] if match.traits.is_paired else [playing]:
        permissions.check_may_play(moderator, group)


def _replace(match: Match, events: list[str], colour: str, moderator: User) -> None:
    """The dice are new, since the old seed may have been shown. `colour` is the seat that is back, if any."""
    _check_players(match, events, moderator)
    terms, casual_reason = Terms.of(match), match.casual_reason
    left = [seat.left for seat in match.seating if f"{LEAVE} {seat.colour}" in events]
    if (casual_reason == CasualReason.FORFEIT and not left) or (
        casual_reason == CasualReason.CUT_SHORT and LeaveReason.EXCLUDED not in left
    ):
        terms, casual_reason = replace(terms, rated=True), ""
    new = Match.objects.create(
        **terms.as_dict(),
        casual_reason=casual_reason,
        kind=match.kind,
        rules_version=match.rules_version,
        host=match.host,
        origin=match,
        allows_vacation=match.allows_vacation,
        paused=match.timing.is_live,  # A live clock must not run before the players are back.
    )
    Seat.objects.bulk_create(
        Seat(
            match=new,
            colour=seat.colour,
            user=seat.user,
            bot=seat.bot,
            word=proof.new_word(),
            word_by_server=True,
            has_acted=seat.has_acted,
            left=seat.left if f"{LEAVE} {seat.colour}" in events else "",
        )
        for seat in match.seating
    )
    interventions.replace_last_replacement(match, new)
    match.replaced_by = new
    if match.status == Status.VOIDED:
        publish(match)
    else:
        interventions.void(match)
    for react in subscriptions.WHEN_A_FORFEIT_IS_UNDONE:
        react(new, colour)
    by_token = set(match.events.filter(by_token=True).values_list("position", flat=True))
    inheriting.store(new, inheriting.prepare(new.rules, new.players, events, by_token))
    play.start(new)
