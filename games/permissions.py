"""Whether one person may see, reach or play another. Pages, lists, sockets, services and the API ask here.

A block works both ways, but only the player who made it may learn of it.

A child exists only inside their groups. Whatever they play with people belongs to a group, only its members
can see that, and nobody else can find them.
"""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import bot_mark, spelling, two_factor
from accounts.models import Block, User
from config.refusals import Conflict, Forbidden, NotFound
from games.models import Group, Match, Member, Seat

Viewer = User | AnonymousUser


class Place(Protocol):
    """A table or a tournament."""

    @property
    def group_id(self) -> int | None: ...
    @property
    def private(self) -> bool: ...
    @property
    def invite(self) -> str: ...


# Groups


def is_child(viewer: Viewer) -> bool:
    return isinstance(viewer, User) and viewer.is_child


def is_member(viewer: Viewer, group_id: int) -> bool:
    return bool(viewer.pk) and Member.objects.filter(group__pk=group_id, user=viewer.pk).exists()


def membership(viewer: Viewer, group_id: int) -> Member:
    """Raises `NotFound`: an outsider gets the same answer for a group as for one that does not exist."""
    found = (
        Member.objects.filter(group__pk=group_id, user=viewer.pk or 0).select_related("group", "user").first()
    )
    if found is None:
        raise no_such_group()
    return found


def require_leader(member: Member) -> None:
    if not member.is_leader:
        raise Forbidden("not_leader", _("Only the group’s leaders can do that."))


def no_such_group() -> NotFound:
    return NotFound("no_such_group", _("There is no such group, or you are not in it."))


def group_ids(viewer: Viewer) -> QuerySet[Member, Any]:
    return Member.objects.filter(user=viewer.pk or 0).values_list("group", flat=True)


def sharing_a_group(viewer: User) -> QuerySet[User]:
    return User.objects.filter(pk__in=Member.objects.filter(group__in=group_ids(viewer)).values("user"))


# Seeing


def find_player(viewer: User, name: str) -> User | None:
    """By username, in any letter case, with or without a bot's mark."""
    if not (name := bot_mark.remove(name.strip())).isprintable():
        return None
    return known_among(viewer, User.objects.filter(name_folded=spelling.fold(name))).first()


def known_among(viewer: User, players: QuerySet[User]) -> QuerySet[User]:
    """A child finds only the members of their groups, and only those find the child."""
    fellow = Q(pk__in=sharing_a_group(viewer))
    return players.filter(fellow if viewer.is_child else fellow | Q(kind=User.Kind.PERSON))


def may_see_all(viewer: Viewer) -> bool:
    """Moderators see private matches and tournaments. That gives them no seat."""
    return two_factor.has_perm(viewer, "games.view_match")


def may_see_match(viewer: Viewer, match: Match) -> bool:
    """Someone who has left a group keeps the matches that they played in it."""
    if (not match.private and not is_child(viewer)) or match.seat_of(viewer) or is_admitted(viewer, match):
        return True
    return (match.tournament is not None and match.tournament.admits(viewer)) or may_see_all(viewer)


def is_admitted(viewer: Viewer, place: Place, invite: str = "") -> bool:
    """Whether they may take part. Only membership opens what is a group's, and nothing else to a child."""
    if place.group_id:
        return is_member(viewer, place.group_id)
    return not is_child(viewer) and (is_right_invite(invite, place.invite) or not place.private)


def is_right_invite(given: str, stored: str) -> bool:
    return given.isascii() and constant_time_compare(given, stored)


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
    if guarded := {each.pk for each in players if each.is_child or viewer.is_child}:
        hidden |= guarded - set(sharing_a_group(viewer).values_list("pk", flat=True))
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


def may_write_to(user: User, match: Match) -> list[User]:
    """Those of a match's other players whom the user's messages may reach."""
    others = [other for other in match.people if other != user and other.has_account]
    if not any(player.is_child for player in match.people):
        return others
    # Everyone who has a seat reads the chat, so it closes as soon as one of them is outside the group.
    return others if _are_members([user, *others], match.group_id) else []


# Playing


def group_to_play_in(group_id: int | None, host: User, opponents: Sequence[User] = ()) -> int | None:
    """The group that was asked for. If none was and a child plays, the first that all the players are in."""
    players = [host, *opponents]
    if group_id:
        return membership(host, group_id).group_id
    if not any(player.is_child for player in players):
        return None
    shared = Group.objects.order_by("pk")
    for player in players:
        shared = shared.filter(pk__in=group_ids(player))
    if group := shared.first():
        return group.pk
    raise _not_in_one_group()


def check_group(group_id: int | None, players: Sequence[User]) -> None:
    """Refuse a group's match with an outsider, and a child's match with people outside a group."""
    needs_group = group_id or (len(players) > 1 and any(player.is_child for player in players))
    if needs_group and not _are_members(players, group_id):
        raise _not_in_one_group()


def possible_opponents(user: Viewer) -> QuerySet[User]:
    """Those whose names complete a challenge. A child has no such field, and is never among them."""
    people = User.objects.filter(kind=User.Kind.PERSON, is_active=True)
    return people.exclude(suspended_until__gt=timezone.now()).exclude(pk__in={user.pk or 0, *kept_from(user)})


def joinable(viewer: Viewer, tables: QuerySet[Match]) -> QuerySet[Match]:
    """The tables that `refusal_to_join` does not refuse."""
    if isinstance(viewer, User) and viewer.off_ladder:
        tables = tables.filter(rated=False)
    if isinstance(viewer, User) and viewer.is_bot:
        by_one_click = Seat.objects.filter(match=OuterRef("pk"), quick=True, user__is_bot=False)
        tables = tables.exclude(Exists(by_one_click))
    return tables.exclude(seats__user__in=kept) if (kept := kept_from(viewer)) else tables


def for_quick_play(user: User, matches: QuerySet[Match]) -> QuerySet[Match]:
    """One-click play gives a person only people, and a bot only bots."""
    return matches.exclude(seats__user__is_bot=not user.is_bot)


def refusal_to_join(user: User, table: Match, *, quick: bool = False) -> Forbidden | None:
    """`quick` is for one-click play. A person who came that way did not choose to meet a bot."""
    seated = table.people
    if user.off_ladder and table.rated:
        message = _("A moderator has taken you off the ladder, so you can join only casual tables.")
        return Forbidden("off_ladder", message)
    if quick and any(other.is_bot != user.is_bot for other in seated):
        return Forbidden("mixed_table", _("This table cannot be joined at the moment."))
    if user.is_bot and any(seat.quick and not seat.has_bot_account for seat in table.seating):
        return Forbidden(
            "people_only", _("Someone at this table is waiting for a person, so a bot cannot join.")
        )
    if kept_from(user).isdisjoint(other.pk for other in seated):
        return None
    own = (_own_block(other) for other in seated if has_blocked(user, other))
    return next(own, Forbidden("blocked", _("This table cannot be joined at the moment.")))


def check_may_play(asker: User, players: Sequence[User]) -> None:
    """Refuse unless all of these may play, and with one another. The asker need not be among them."""
    blocks = _blocks_among(players)
    for player in players:
        if not player.has_access or not player.may_play_people:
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


def _are_members(players: Sequence[User], group_id: int | None) -> bool:
    return Member.objects.filter(group=group_id or 0, user__in=players).count() == len(players)


def _not_in_one_group() -> Forbidden:
    return Forbidden("not_in_group", _("These players are not all in the same group."))


def _blocks_among(players: Sequence[User]) -> set[tuple[int, int]]:
    return set(
        Block.objects.filter(blocker__in=players, blocked__in=players).values_list("blocker", "blocked")
    )


def _own_block(other: User) -> Forbidden:
    return Forbidden("blocked", _("You have blocked %(name)s.") % {"name": other.known_name})


def _unavailable(player: User, code: str) -> Forbidden:
    return Forbidden(code, _("%(name)s cannot play at the moment.") % {"name": player.known_name})
