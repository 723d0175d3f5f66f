"""Rematches."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict, Forbidden
from games import permissions
from games.models import CasualReason, Match, Status, Terms
from games.services.locking import locked, no_such_match

from . import admission, limits, opening, practice, seating, tables


@transaction.atomic
def rematch(match_id: int, user: User, *, word: str = "") -> Match:
    """Offer the same players another match on the same terms, or accept the offer that one of them made."""
    player = admission.lock_player(user, guests=True)
    with locked(match_id) as played:
        if not permissions.may_see_match(player, played):
            raise no_such_match()
        if not played.seat_of(player):
            raise Forbidden("not_seated", _("Only the players of a match can ask for a rematch."))
        if not played.is_over or not played.started_at:
            raise Conflict("not_over", _("A rematch can only follow a match that has ended."))
        offer = offered_rematch(played)
        if offer is None:
            return _open_rematch(played, player, word)
        if offer.seats.filter(user=player, accepted=True).exists():
            return offer
        return tables.join(offer.pk, player, word=word, only_rated=True)


def offered_rematch(played: Match) -> Match | None:
    """The rematch that is on offer or under way."""
    for offer in played.rematches.filter(status__in=[Status.OPEN, Status.ACTIVE]).order_by("-pk"):
        if offer.expires_at is None or offer.expires_at > timezone.now():
            return offer
    return None


def _open_rematch(played: Match, host: User, word: str) -> Match:
    if any(seat.nickname for seat in played.seating):  # A table cannot hold typed names.
        players = [practice.Player(seat.bot, seat.nickname) for seat in played.seating]
        return practice.open_practice(host, Terms.of(played).rules(), players, word=word, rematch_of=played)
    opponents = [player for player in played.people if player != host]
    # A guest cannot be blocked, so they may not ask over and over.
    if (
        host.is_guest
        and opponents
        and played.rematches.filter(host=host, started_at=None).count() >= limits.GUEST_REMATCH_OFFERS
    ):
        raise Conflict(
            "offered_enough", _("You have already offered this rematch. Your opponent can still offer it.")
        )
    was_meant_rated = played.rated or played.casual_reason in (CasualReason.REPEATED, CasualReason.FORFEIT)
    terms = replace(Terms.of(played), rated=was_meant_rated)
    match = opening.draft(host, terms, with_bots=any(seat.bot for seat in played.seating))
    match.rematch_of, match.challenge = played, bool(opponents)
    if opponents:
        opening.check_challenge(match, host, opponents)
    else:
        permissions.check_group(match.group_id, [host])
    match.save()
    for seat in played.seating:
        if seat.user is None:
            seating.seat_bot(match, seat.bot, seat.colour)
        elif seat.user == host:
            seating.seat_player(match, host, seat.colour, word)
        else:
            seating.reserve(match, seat.user, seat.colour)
    return opening.finish_opening(match, host)
