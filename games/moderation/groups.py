"""What moderators do to groups. The change, its audit entry and its notices commit together."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from config.refusals import Conflict, Forbidden, NotFound
from games import permissions
from games.groups import leading, membership
from games.models import Group
from games.notifications import outbox

from . import audit, rights
from .models import Act


def authorise(moderator: User, group: Group) -> bool:
    reported = rights.reported_by(moderator).filter(pk__in=group.leaders).exists()
    return rights.authorise(moderator, involved=reported or permissions.is_member(moderator, group.pk))


@transaction.atomic
def rename(moderator: User, group_id: int, reason: str, name: str) -> None:
    group = membership.lock(group_id)
    _record(moderator, group, Act.RENAME_GROUP, reason, group.leaders)
    group.name, group.note = leading.checked_name(name), ""
    group.save(update_fields=["name", "note"])


@transaction.atomic
def name_leader(moderator: User, group_id: int, reason: str, username: str) -> None:
    """Any player, since a class may have no other adult. They join the group if they are not in it."""
    player = names.find_user(username)
    if player is None or not User.objects.locked(player.pk).has_access:
        raise NotFound("no_such_player", _("There is no player with that name."))
    if player == moderator and not rights.is_only_staff(moderator):
        raise Forbidden("own_case", _("You have a part in this, so another moderator must deal with it."))
    group = membership.lock(group_id)
    _record(moderator, group, Act.NAME_LEADER, reason, [*group.leaders, player], player)
    member = group.members.filter(user=player).first() or membership.add(group, player)
    membership.set_role(member, is_leader=True)


def remove(moderator: User, group_id: int, reason: str, user_id: int) -> None:
    """Even its last leader, who may be the danger. The link is renewed."""
    with transaction.atomic():
        User.objects.locked(user_id)
        group = membership.lock(group_id)
        member = membership.member_of(group, user_id)
        if member.in_care:
            raise Conflict("in_care", _("A child stays in the group that looks after their account."))
        _record(moderator, group, Act.REMOVE_MEMBER, reason, [*group.leaders, member.user], member.user)
        membership.end(member)
        membership.renew_invite(group)
    membership.after_leaving(member.user, group_id)


def close(moderator: User, group_id: int, reason: str) -> None:
    with transaction.atomic():
        group = membership.lock(group_id)
        adults = User.objects.filter(memberships__group=group, kind=User.Kind.PERSON)
        _record(moderator, group, Act.CLOSE_GROUP, reason, adults)
        members = membership.close(group)
    for member in members:
        membership.after_leaving(member, group_id)


def _record(
    moderator: User, group: Group, act: Act, reason: str, told: Iterable[User], player: User | None = None
) -> None:
    own_case = authorise(moderator, group) or player == moderator
    entry = audit.record(moderator, act, reason, player=player, own_case=own_case, group=group.pk)
    for user in dict.fromkeys(told):
        is_out = act == Act.CLOSE_GROUP or (act == Act.REMOVE_MEMBER and user == player)
        link = {} if is_out else {"group": group.pk}
        outbox.tell(user, "group", {"what": act.value, "reason": entry.reason, **link}, about=player)
