"""What the leaders of the group that looks after a child can do with the account."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Forbidden, Invalid, NotFound
from games import permissions, plain_text
from games.groups import membership
from games.live import push
from games.models import Group, Member
from games.personal_data import account_deletion
from games.services import redrawing
from games.services.lobby import admission
from games.tournaments import entering

from . import cards
from .models import Card

MAX_NAME_LENGTH = 30
MAX_AT_ONCE = 100
MAX_MADE = 300
"""By one leader: that exist at a time, and in a day."""


def new_username() -> str:
    """It says nothing of the child. The colon prevents a clash with a player's name."""
    return f"child:{secrets.token_hex(8)}"


def checked_name(name: str) -> str:
    name = plain_text.one_line(name)
    if plain_text.is_blank(name) or len(name) > MAX_NAME_LENGTH:
        message = _("A first name has 1 to %(limit)d characters, which “%(name)s” does not.")
        raise Invalid("bad_name", message % {"limit": MAX_NAME_LENGTH, "name": name[:50]})
    return name


def check_number(names: Sequence[str]) -> None:
    if not 1 <= len(names) <= MAX_AT_ONCE:
        message = _("Add from 1 to %(limit)d children at a time. This list has %(count)d.")
        raise Invalid("bad_names", message % {"limit": MAX_AT_ONCE, "count": len(names)})


@transaction.atomic
def add(user: User, group_id: int, names: Sequence[str]) -> list[cards.Issued]:
    """Make an account and a card for each name, or for none."""
    leader = admission.lock_player(user)
    group = membership.lock_as_leader(leader, group_id)
    check_number(names)
    names = [checked_name(name) for name in names]
    membership.check_room(group, len(names))
    if (made := Card.objects.filter(made_by=leader).count()) + len(names) > MAX_MADE:
        message = _("One leader can make %(limit)d children’s accounts, and you have made %(count)d.")
        raise Conflict("too_many_children", message % {"limit": MAX_MADE, "count": made})
    message = _("One leader can make %(limit)d children’s accounts a day. Please try again tomorrow.")
    rate_limits.enforce(f"children:{leader.pk}", MAX_MADE, 86400, "too_many_children", message, len(names))
    issued = []
    for name in names:
        child = User.objects.create_user(
            new_username(),
            kind=User.Kind.CHILD,
            first_name=name,
            known_in=[group.pk],
            language=leader.language,
            mail=User.Mail.OFF,
        )
        Member.objects.create(group=group, user=child, in_care=True)
        issued.append(cards.issue(child, leader, made_by=leader))
    return issued


def child_of(leader: User, group_id: int, user_id: int) -> User:
    """Raises `Refusal` unless this is a leader of the group that looks after that child."""
    permissions.require_leader(permissions.membership(leader, group_id))
    child = User.objects.filter(pk=user_id, memberships__group=group_id, memberships__in_care=True).first()
    if child is None:
        raise NotFound("not_in_care", _("This group does not look after that account."))
    return child


def lock_child(leader: User, group_id: int, user_id: int) -> User:
    """Call it in a transaction."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user_id))
    return child_of(leader, group_id, user_id)


def rename(leader: User, group_id: int, user_id: int, name: str) -> None:
    with transaction.atomic():
        child = lock_child(leader, group_id, user_id)
        child.first_name = checked_name(name)
        child.save(update_fields=["first_name"])
    show_new_name(child)


def show_new_name(user: User) -> None:
    redrawing.redraw_open_pages(user)
    entering.redraw_pages(user)


@transaction.atomic
def replace_cards(leader: User, group_id: int, user_ids: Sequence[int]) -> list[cards.Issued]:
    """The old cards stop working, and the children are logged out everywhere."""
    children = [lock_child(leader, group_id, user_id) for user_id in sorted(user_ids)]
    return [_replace_card(child, leader) for child in membership.by_name(children)]


@transaction.atomic
def end_outsiders_cards(group_id: int) -> None:
    """Someone who is not in the group could otherwise get in with a card that they printed."""
    members = Member.objects.filter(group=group_id)
    held_outside = (
        Card.objects.filter(user__in=members.filter(in_care=True).values("user"), issued_by__isnull=False)
        .exclude(issued_by__in=members.values("user"))
        .select_related("user", "issued_by")
    )
    ended = list(held_outside.order_by("pk"))
    for card in ended:
        _replace_card(card.user, None)
    for holder in {card.issued_by for card in ended}:
        group = Group.objects.get(pk=group_id)
        membership.tell(group.leaders, group, "cards_ended", holder)


def _replace_card(child: User, by: User | None) -> cards.Issued:
    child.end_sessions()
    push.disconnect(child.pk)
    return cards.issue(child, by)


def put_in_group(leader: User, group_id: int, user_id: int, other: Group, *, move: bool) -> None:
    """The leader must be in the `other` group, so that its leaders know who brings the child.

    With `move`, that group looks after the account from now on, and the child leaves this one.
    """
    with transaction.atomic():
        child = lock_child(leader, group_id, user_id)
        if other.pk == group_id:
            raise Invalid("same_group", _("That is this group. Choose another."))
        locked = {pk: membership.lock(pk) for pk in sorted([group_id, other.pk])}
        permissions.membership(leader, other.pk)
        if not any(each.has_access for each in other.leaders):
            raise Forbidden("no_leader", _("That group has no leader at the moment."))
        there = child.memberships.filter(group=other).first() or membership.add(locked[other.pk], child)
        if move:
            membership.end(membership.member_of(locked[group_id], child.pk))
            there.in_care = True
            there.save(update_fields=["in_care"])
        membership.tell(
            other.leaders.exclude(pk=leader.pk), other, "child_moved" if move else "child_added", leader
        )
    if move:
        membership.after_leaving(child, group_id)
        end_outsiders_cards(other.pk)


def take_out_of_group(leader: User, group_id: int, user_id: int, other_id: int) -> None:
    with transaction.atomic():
        child = lock_child(leader, group_id, user_id)
        member = membership.member_of(membership.lock(other_id), child.pk)
        if member.in_care:
            raise Invalid("same_group", _("That is this group. Choose another."))
        membership.end(member)
    membership.after_leaving(child, other_id)


def delete(leader: User, group_id: int, user_id: int) -> None:
    with transaction.atomic():
        child = lock_child(leader, group_id, user_id)
        # If the rest is cut short, the worker finishes it.
        User.objects.filter(pk=child.pk).update(is_active=False)
    erase(child)


def erase(child: User) -> None:
    account_deletion.delete_account(child)
    Card.objects.filter(user=child).delete()
