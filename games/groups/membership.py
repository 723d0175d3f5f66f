"""Joining and leaving a group, and who leads it. Locks are taken on the user first, then on the group."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Forbidden, NotFound
from games import permissions
from games.live import push
from games.models import Group, LeaveReason, Member
from games.models.group import new_group_invite
from games.notifications import outbox
from games.services import leaving, lobby
from games.services.lobby import admission
from games.tournaments import entering, organising
from games.tournaments import personal_data as tournament_data

from .models import FormerMember

MAX_MEMBERS = 300
MAX_GROUPS = 30
"""That one player is in."""
MAX_JOINS_PER_HOUR = 30

WHEN_SOMEONE_HAS_LEFT: list[Callable[[int], None]] = []
"""Called with the group's id, after the commit. `games/subscribers.py` fills it at start-up."""


def lock(group_id: int) -> Group:
    """Call it in a transaction. Changes of members, leaders and seasons then happen one at a time."""
    group = Group.objects.select_for_update(no_key=True).filter(pk=group_id, is_closed=False).first()
    if group is None:
        raise permissions.no_such_group()
    return group


def lock_as_leader(leader: User, group_id: int) -> Group:
    group = lock(group_id)
    permissions.require_leader(permissions.membership(leader, group_id))
    return group


def tell(users: Iterable[User], group: Group, what: str, about: User | None = None, **params: Any) -> None:
    """The notice leaves the group's name out, as a moderator may have to change it."""
    for user in users:
        outbox.tell(user, "group", {"group": group.pk, "what": what, **params}, about=about)


@transaction.atomic
def join(user: User, group_id: int, invite: str) -> None:
    """Joining again changes nothing."""
    player = admission.lock_player(user)
    group = lock(group_id)
    if permissions.is_member(player, group_id):
        return
    if not permissions.is_right_invite(invite, group.invite):
        raise permissions.no_such_group()
    if player.is_child:
        raise Forbidden("child", _("Only your group’s leaders can put you in another group."))
    add(group, player)
    message = _("You have joined a lot of groups. Try again in an hour.")
    rate_limits.enforce(f"join-group:{player.pk}", MAX_JOINS_PER_HOUR, 3600, "joining_too_fast", message)
    tell(group.leaders, group, "joined", player)


def add(group: Group, user: User, *, is_leader: bool = False) -> Member:
    """To a locked group, with the user locked before it."""
    check_room(group, 1)
    if user.memberships.count() >= MAX_GROUPS:
        message = _("One account can be in at most %(limit)d groups.")
        raise Conflict("too_many_groups", message % {"limit": MAX_GROUPS})
    member = Member.objects.create(group=group, user=user, is_leader=is_leader)
    _note_groups(user)
    return member


@transaction.atomic
def _note_groups(user: User) -> None:
    """Keep a child's `known_in` true. One whom no group looks after any more loses access."""
    child = User.objects.locked(user.pk)
    if child.is_child:
        child.known_in = sorted(permissions.group_ids(child))
        child.is_active &= child.memberships.filter(in_care=True).exists()
        child.save(update_fields=["known_in", "is_active"])


def check_room(group: Group, newcomers: int) -> None:
    if (size := group.members.count()) + newcomers > MAX_MEMBERS:
        message = _("A group has at most %(limit)d members, and this one has %(size)d.")
        raise Conflict("group_full", message % {"limit": MAX_MEMBERS, "size": size})


def by_name(users: Iterable[User]) -> list[User]:
    """In alphabetical order, with "Élise" among the Es."""
    return sorted(
        users, key=lambda user: (unicodedata.normalize("NFKD", user.known_name.casefold()), user.pk)
    )


def member_of(group: Group, user_id: int) -> Member:
    member = group.members.filter(user__pk=user_id).select_related("user").first()
    if member is None:
        raise NotFound("not_in_group", _("That player is not in this group."))
    return member


def leave(user: User, group_id: int, *, by_token: bool = False) -> None:
    with transaction.atomic():
        User.objects.locked(user.pk)
        group = lock(group_id)
        member = permissions.membership(user, group_id)
        if user.is_child:
            raise Forbidden("child", _("Only a leader can take you out of a group."))
        if group.members.count() == 1:
            close(group)
        else:
            _require_another_leader(member)
            end(member)
    after_leaving(user, group_id, by_token=by_token)


def remove(leader: User, group_id: int, user_id: int) -> None:
    """It also renews the group's link, or they could come straight back."""
    with transaction.atomic():
        list(User.objects.select_for_update(no_key=True).filter(pk=user_id))
        group = lock_as_leader(leader, group_id)
        member = member_of(group, user_id)
        if member.in_care:
            message = _("This group looks after this child’s account. Move, hand over or delete it instead.")
            raise Conflict("in_care", message)
        _require_another_leader(member)
        end(member)
        renew_invite(group)
        outbox.tell(member.user, "group", {"what": "removed"})
    after_leaving(member.user, group_id)


@transaction.atomic
def set_leader(leader: User, group_id: int, user_id: int, *, is_leader: bool) -> None:
    group = lock_as_leader(leader, group_id)
    member = member_of(group, user_id)
    if not is_leader:
        _require_another_leader(member)
    set_role(member, is_leader=is_leader)


def set_role(member: Member, *, is_leader: bool) -> None:
    """In a locked group."""
    if member.user.is_child:
        raise Conflict("child", _("A child cannot lead a group."))
    if member.is_leader != is_leader:
        member.is_leader = is_leader
        member.save(update_fields=["is_leader"])
        tell([member.user], member.group, "leader" if is_leader else "not_leader")


def renew_invite(group: Group) -> None:
    group.invite = new_group_invite()
    group.save(update_fields=["invite"])


def end(member: Member) -> None:
    """In a locked group. Call `after_leaving` after the commit, since a match is locked before all else."""
    FormerMember.objects.create(group_id=member.group_id, user_id=member.user_id, joined_at=member.joined_at)
    member.delete()
    push.disconnect(member.user_id)  # A socket keeps the rights that it was opened with.


def after_leaving(user: User, group_id: int, *, by_token: bool = False) -> None:
    """End what they still had in the group: tables, tournaments, matches, and what subscribers keep."""
    _note_groups(user)
    _tell_subscribers(group_id)
    lobby.withdraw_all(user, Q(match__group=group_id))
    organising.cancel_all(user, among=Q(group=group_id))
    entering.withdraw_all(user, Q(group=group_id), by_token=by_token)
    leaving.leave_all(user, LeaveReason.RESIGNED, Q(match__group=group_id), by_token=by_token)


def _tell_subscribers(group_id: int) -> None:
    for react in WHEN_SOMEONE_HAS_LEFT:
        react(group_id)


def close(group: Group) -> list[User]:
    """Empty a locked group. Returns its members, for `after_leaving`.

    The worker then deletes the accounts of the children in its care.
    """
    members = list(group.members.select_related("user"))
    for member in members:
        end(member)
    group.former_members.all().delete()
    group.seasons.all().delete()
    tournament_data.erase_typed_names(group)
    Group(pk=group.pk, created_at=group.created_at, is_closed=True).save(force_update=True)
    return [member.user for member in members]


def check_may_leave_all(user: User) -> None:
    """Children must keep a leader whom somebody chose."""
    for member in user.memberships.filter(is_leader=True).select_related("group"):
        if _is_only_leader(member) and member.group.has_children:
            message = _(
                "You are the only leader of %(group)s. Name another leader, or close the group, first."
            )
            raise Conflict("only_leader", message % {"group": member.group.title})


def leave_all(user: User) -> None:
    """For an account that is being deleted. A group without a leader passes to its oldest member."""
    with transaction.atomic():
        groups = [lock(group_id) for group_id in sorted(permissions.group_ids(user))]
        check_may_leave_all(user)
        for group in groups:
            end(member_of(group, user.pk))
            oldest = group.members.order_by("joined_at", "pk").first()
            if oldest is None:
                close(group)
            elif not (user.is_child or group.has_children or group.leaders.exists()):
                set_role(oldest, is_leader=True)
    for group in groups:
        _tell_subscribers(group.pk)


def export(user: User) -> list[dict[str, Any]]:
    return [
        {
            "id": member.group_id,
            "name": member.group.title,
            "role": member.role,
            "joined_at": member.joined_at,
        }
        for member in user.memberships.select_related("group").order_by("group")
    ]


def _is_only_leader(member: Member) -> bool:
    others = Member.objects.filter(group=member.group_id, is_leader=True).exclude(pk=member.pk)
    return member.is_leader and not others.exists()


def _require_another_leader(member: Member) -> None:
    if _is_only_leader(member):
        raise Conflict(
            "only_leader", _("A group needs a leader. Name another one first, or close the group.")
        )
