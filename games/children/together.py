"""Members who play on one device. Each is identified by their card, or by a leader."""

import time
from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from accounts.models import User
from config import rate_limits
from config.refusals import Forbidden, Invalid
from games import permissions
from games.groups import membership
from games.models import SEATS, Match, Member
from games.services import lobby

from . import cards, sessions

SESSION_KEY = "identified"
IDENTIFIED_SECONDS = 3 * 3600
"""So that a second match needs no cards, but nobody plays in a friend's name the next day."""


def candidates(request: SignedInRequest, member: Member) -> list[User]:
    """Those who may be seated: all members for a leader, and otherwise those identified on this device."""
    known = request.session.get(SESSION_KEY, {})
    # Replacing a card raises the epoch.
    identified = {(int(pk), epoch) for pk, (epoch, until) in known.items() if until > time.time()}
    return membership.by_name(
        user
        for user in User.objects.filter(memberships__group=member.group_id)
        if user.has_access
        and (member.is_leader or user == request.user or (user.pk, user.session_epoch) in identified)
    )


def identify(request: SignedInRequest, member: Member, code: str) -> User:
    child = cards.by_code(code, rate_limits.client_address(request))
    if not permissions.is_member(child, member.group_id):
        raise Forbidden("not_in_group", _("That player is not in this group."))
    _remember(request, [child])
    return child


def start(request: SignedInRequest, member: Member, chosen: Collection[int], game: str, word: str) -> Match:
    """If a leader who does not play starts it, the device is then a child's, and no longer the leader's."""
    players = [user for user in candidates(request, member) if user.pk in chosen]
    if len(players) not in SEATS or len(players) != len(set(chosen)):
        raise Invalid("bad_players", _("Choose 2, 3 or 4 players."))
    host = request.user if request.user in players else _child_to_host(member, players)
    seated = [host, *(player for player in players if player != host)]
    match = lobby.open_for_members(member.group.usual_terms(game, len(seated)), seated, word=word)
    children = [player for player in players if player.is_child]
    for child in children:
        sessions.note_use(child)
    if host != request.user:
        sessions.log_in(request, host)
        _remember(request, players)
    return match


def _child_to_host(member: Member, players: list[User]) -> User:
    in_care = (
        member.group.members.filter(in_care=True, user__in=players).first() if member.is_leader else None
    )
    if in_care is None:
        raise Invalid("not_playing", _("This device is logged in as you, so you must be one of the players."))
    return in_care.user


def _remember(request: SignedInRequest, players: Collection[User]) -> None:
    until = time.time() + IDENTIFIED_SECONDS
    new = {str(player.pk): [player.session_epoch, until] for player in players}
    request.session[SESSION_KEY] = request.session.get(SESSION_KEY, {}) | new
