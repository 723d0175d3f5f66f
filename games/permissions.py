"""Whether one person may see, reach or play another. Pages, lists, sockets, services and the API ask here.

A block works both ways, but only the player who made it may learn of it.
"""

from collections.abc import Collection, Sequence
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import two_factor
from accounts.models import Block, User
from config.refusals import Conflict, Forbidden
from games.models import Match, Seat

Viewer = User | AnonymousUser

# Seeing


def may_see_all(viewer: Viewer) -> bool:
    """Moderators see private matches and tournaments. That gives them no seat."""
    return two_factor.has_perm(viewer, "games.view_match")


def may_see_match(viewer: Viewer, match: Match) -> bool:
    return (
        not match.private
        or match.seat_of(viewer) is not None
        or (match.tournament is not None and match.tournament.includes(viewer))
        or may_see_all(viewer)
    )


def listed_seats(viewer: Viewer, player: User) -> QuerySet[Seat]:
    """The player's seats at the matches that their profile lists for this viewer."""
    seats = Seat.objects.filter(user=player)
    if viewer == player or may_see_all(viewer):
        return seats
    shared = Seat.objects.filter(match=OuterRef("match"), user=viewer.pk or 0)
    return seats.filter(Q(match__private=False) | Exists(shared))


def with_visible_presence(viewer: User, players: Collection[User]) -> list[User]:
    """Those of the players whom the viewer may see to be online, or at a table."""
    hidden = kept_from(viewer) if players else set()
    return [each for each in players if each.has_access and not each.hide_presence and each.pk not in hidden]


# Reaching


def kept_from(viewer: Viewer) -> set[int]:
    """The ids of those whom the viewer cannot meet, at a table or in a tournament of theirs."""
    if not viewer.pk:
        return set()
    pairs = Block.objects.filter(Q(blocker=viewer.pk) | Q(blocked=viewer.pk)).values_list(
        "blocker", "blocked"
    )
    return {pk for pair in pairs for pk in pair} - {viewer.pk}


def ignored_by(user: User) -> QuerySet[Block, Any]:
    """The ids of those whom the user has blocked. The user neither reads them nor writes to them."""
    return Block.objects.filter(blocker=user).values_list("blocked", flat=True)


def has_blocked(user: User, other: User) -> bool:
    return ignored_by(user).filter(blocked=other).exists()


def check_may_follow(user: User, other: User) -> None:
    """Someone who has blocked the user can be followed, or the user could tell."""
    if has_blocked(user, other):
        raise Conflict("blocked", _own_block(other).message)


# Playing


def possible_opponents(user: User) -> QuerySet[User]:
    """Those whom `check_may_play` lets this user challenge."""
    people = User.objects.filter(kind=User.Kind.PERSON, is_active=True)
    return people.exclude(suspended_until__gt=timezone.now()).exclude(pk__in={user.pk, *kept_from(user)})


def joinable(viewer: Viewer, tables: QuerySet[Match]) -> QuerySet[Match]:
    """The tables that `refusal_to_join` does not refuse."""
    return tables.exclude(seats__user__in=kept) if (kept := kept_from(viewer)) else tables


def refusal_to_join(user: User, seated: Sequence[User]) -> Forbidden | None:
    if kept_from(user).isdisjoint(other.pk for other in seated):
        return None
    own = (_own_block(other) for other in seated if has_blocked(user, other))
    return next(own, Forbidden("blocked", _("This table cannot be joined at the moment.")))


def check_may_play(asker: User, players: Sequence[User]) -> None:
    """Refuse unless all of these may play, and with one another. The asker need not be among them."""
    blocks = _blocks_among(players)
    for player in players:
        if not player.has_access or player.is_guest:
            raise _unavailable(player, "unavailable")
        if (asker.pk, player.pk) in blocks:
            raise _own_block(player)
    for player in players:
        if (player.pk, asker.pk) in blocks:
            raise _unavailable(player, "blocked")
    if blocks:
        raise Forbidden("blocked", _("Some of these players cannot play together."))


def who_may_stay(seated: Sequence[User]) -> list[User]:
    """Of a table's players, in the order in which they sat down. Of two in a block, the later must go."""
    blocks = _blocks_among(seated)
    staying: list[User] = []
    for user in seated:
        if user.has_access and not any({(user.pk, each.pk), (each.pk, user.pk)} & blocks for each in staying):
            staying.append(user)
    return staying


def _blocks_among(players: Sequence[User]) -> set[tuple[int, int]]:
    return set(
        Block.objects.filter(blocker__in=players, blocked__in=players).values_list("blocker", "blocked")
    )


def _own_block(other: User) -> Forbidden:
    return Forbidden("blocked", _("You have blocked %(name)s.") % {"name": other.display_name})


def _unavailable(player: User, code: str) -> Forbidden:
    return Forbidden(code, _("%(name)s cannot play at the moment.") % {"name": player.display_name})
