"""The difference between a match before an act and after it, in sentences."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from games.models import CasualReason, EndReason, Match, Status, ending


def label(old: Match | None, new: Match) -> str:
    """A match that the act makes has no number yet."""
    names = ", ".join(seat.name for seat in (old or new).seating)
    return f"{old or _('A new match')} ({names})"


def describe(old_matches: Mapping[int, Match], new: Match) -> list[str]:
    if old := old_matches.get(new.pk):
        return [*_seats(old, new), *_status(old, new), *_terms(old, new)]
    return list(_opening(old_matches.get(new.origin_id or 0), new))


def _opening(origin: Match | None, new: Match) -> Iterator[str]:
    yield _("It goes on from step %(step)d, with new dice and full clocks.") % {"step": new.inherited}
    for seat in new.seating:
        if seat.left:
            yield _("%(name)s had left before then, and stays out.") % {"name": seat.name}
        elif origin and origin.seat(seat.colour).left:
            yield _("%(name)s is back in the match.") % {"name": seat.name}
    yield _("It is rated.") if new.rated else str(CasualReason(new.casual_reason).label)
    if new.paused:
        yield _("Its clock is live, so it starts paused. Resume it once the players are there.")


def _seats(old: Match, new: Match) -> Iterator[str]:
    seats = {seat.colour: seat for seat in new.seating}
    for seat in old.seating:
        if seat.colour not in seats:
            yield _("%(name)s loses their seat at the table.") % {"name": seat.name}
        elif seats[seat.colour].left and not seat.left:
            yield _("%(name)s is removed from the match.") % {"name": seat.name}


def _status(old: Match, new: Match) -> Iterator[str]:
    places = ending.places(new)
    ranked = sorted(places, key=places.__getitem__)
    result = {"result": ", ".join(f"{places[colour]}. {new.seat(colour).name}" for colour in ranked)}
    if new.status == old.status:
        if places != ending.places(old):
            yield _("Its result becomes: %(result)s.") % result
        elif ending.leavers(new) != ending.leavers(old):
            yield _("The others play on.")
    elif new.status == Status.FINISHED and old.status == Status.VOIDED:
        yield _("Its result counts again: %(result)s.") % result
    elif new.status == Status.FINISHED:
        yield _("The match ends, with this result: %(result)s.") % result
    elif new.status == Status.VOIDED and old.status == Status.FINISHED:
        yield _("The match counts as if it had never been played.")
    elif new.status == Status.VOIDED:
        yield _("The match ends for good, without a result.")
    elif new.started_at:
        yield _("The match is cancelled.") + f" {EndReason(new.end_reason).label}"
    else:
        yield _("The table is closed.")


def _terms(old: Match, new: Match) -> Iterator[str]:
    if old.rated and not new.rated:
        yield str(CasualReason(new.casual_reason).label)
    if new.paused and not old.paused:
        yield _("The clock stops, and nobody can move until a moderator resumes the match.")
    if old.paused and not new.paused and not new.is_over:
        yield _("Play goes on, with the time that was left at the pause.")
