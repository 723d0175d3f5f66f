"""Undoing a wrong forfeit: the match is voided, and a new one goes on from just before."""

from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict
from games import permissions
from games.models import CasualReason, Match, Seat, Status, Terms
from games.models.ending import LEAVE
from games.records import proof

from . import interventions, play, subscriptions, verification
from .locking import publish


def undoable(match: Match) -> list[Seat]:
    """The seats whose leaving can be undone. A cancelled match cost nobody anything."""
    if match.status == Status.CANCELLED or interventions.is_superseded(match):
        return []
    return [seat for seat in match.seating if seat.user_id and seat.left]


def _events_before(match: Match, colour: str, moderator: User) -> list[str]:
    """The events up to that seat's leaving. Raises `Conflict`, or `Forbidden` if its players cannot meet."""
    if colour not in [seat.colour for seat in undoable(match)]:
        raise Conflict("no_forfeit", _("That player has no forfeit to undo in this match."))
    events = list(match.events.values_list("text", flat=True))
    if verification.problems(match.pk) or f"{LEAVE} {colour}" not in events:
        raise Conflict("damaged", _("This match's log is damaged. Void it or declare its result instead."))
    events = events[: events.index(f"{LEAVE} {colour}")]
    playing = [seat.user for seat in match.seating if seat.user and f"{LEAVE} {seat.colour}" not in events]
    permissions.check_group(match.group_id, playing)
    for group in [[user] for user in playing] if match.traits.is_paired else [playing]:
        permissions.check_may_play(moderator, group)
    return events


def undo(match: Match, colour: str, moderator: User) -> None:
    """For a locked match. The dice are new, since the old seed may have been shown."""
    events = _events_before(match, colour, moderator)
    terms, casual_reason = Terms.of(match), match.casual_reason
    if casual_reason == CasualReason.FORFEIT and not any(text.startswith(LEAVE) for text in events):
        terms, casual_reason = replace(terms, rated=True), ""
    new = Match.objects.create(
        **terms.as_dict(),
        casual_reason=casual_reason,
        kind=match.kind,
        rules_version=match.rules_version,
        host=match.host,
        origin=match,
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
    play.start(new, events)
