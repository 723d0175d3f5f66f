"""Opening a table, for anyone or for named opponents."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Invalid
from games import permissions
from games.models import SEATS, CasualReason, Clock, Match, Terms
from games.notifications import outbox

from . import admission, limits, seating


@transaction.atomic
def open_table(
    user: User, terms: Terms, *, colour: str = "", word: str = "", bots: Sequence[str] = ()
) -> Match:
    """Open a table and seat its host. If `bots` fill the other seats, the match starts at once."""
    host = admission.lock_player(user, guests=True)
    if terms.group_id or len(bots) < terms.players - 1:
        terms = replace(terms, group_id=permissions.group_to_play_in(terms.group_id, host))
    match = draft(host, terms, with_bots=bool(bots))
    if len(bots) >= terms.players:
        raise Invalid("too_many_bots", _("There are not enough seats for that many computer players."))
    if len(bots) < terms.players - 1:
        if host.is_guest:
            raise admission.guest_refusal()
        limits.check_open_tables(host)
    match.save()
    seating.seat_player(match, host, colour, word)
    for level in bots:
        seating.seat_bot(match, level)
    return finish_opening(match, host)


@transaction.atomic
def challenge(
    user: User, terms: Terms, opponents: Sequence[str], *, colour: str = "", word: str = ""
) -> Match:
    """Offer a seat to each of one to three players, by name. They answer with `join` or `leave`."""
    host = admission.lock_player(user)
    invited = _find_opponents(host, opponents)
    group_id = permissions.group_to_play_in(terms.group_id, host, invited)
    match = draft(host, replace(terms, players=len(invited) + 1, group_id=group_id))
    match.challenge = True
    check_challenge(match, host, invited)
    match.save()
    seating.seat_player(match, host, colour, word)
    for opponent in invited:
        seating.reserve(match, opponent)
    return finish_opening(match, host)


def draft(host: User | None, terms: Terms, *, with_bots: bool = False) -> Match:
    """An unsaved table on these terms."""
    terms = terms.checked()
    if host and host.is_child:
        terms = replace(terms, private=True)
    if host and host.off_ladder:
        terms = replace(terms, rated=False)
    reason = _casual_reason(terms, with_bots)
    return Match(
        **replace(terms, rated=not reason).as_dict(),
        casual_reason=reason,
        rules_version=terms.rules().version,
        host=host,
        expires_at=limits.expiry(terms.clock),
    )


def check_challenge(match: Match, host: User, opponents: Sequence[User]) -> None:
    # First, as the other refusals name a player.
    permissions.check_group(match.group_id, [host, *opponents])
    permissions.check_may_play(host, [host, *opponents])
    limits.check_challenges(host, opponents)


def finish_opening(match: Match, host: User) -> Match:
    """Check the rate limit last, so that refused tables do not count. Then publish, and notify."""
    if host.is_guest:
        limits.check_guest_matches(host)
    limits.count_opening(host, challenge=match.challenge)
    seating.start_or_publish(match)
    for seat in match.seating:
        if seat.user and not seat.accepted:
            outbox.challenged(match, seat.user)
    return match


def _casual_reason(terms: Terms, with_bots: bool) -> str:
    if with_bots:
        return CasualReason.BOTS
    if terms.group_id:
        return CasualReason.GROUP
    if terms.clock == Clock.NONE:
        return CasualReason.NO_CLOCK
    if terms.goal or terms.faces:
        return CasualReason.HOUSE_RULES
    return "" if terms.rated else CasualReason.CHOSEN


def _find_opponents(host: User, wanted: Sequence[str]) -> list[User]:
    if len(wanted) + 1 not in SEATS:
        raise Invalid("bad_opponents", _("Name one, two or three opponents."))
    found: list[User] = []
    for name in wanted:
        opponent = permissions.find_player(host, name)
        if opponent is None:
            raise Invalid("no_such_player", _("No player is called “%(name)s”.") % {"name": name[:50]})
        if opponent == host:
            raise Invalid("own_name", _("You cannot challenge yourself."))
        if opponent in found:
            raise Invalid("named_twice", _("You named %(name)s twice.") % {"name": opponent.known_name})
        found.append(opponent)
    return found
