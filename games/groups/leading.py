"""Making a group, and what its leaders set."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Forbidden, Invalid
from games import plain_text
from games.models import Group, Terms
from games.notifications import outbox
from games.notifications.models import Notice
from games.services.lobby import admission

from . import membership, seasons

MAX_NAME_LENGTH = 60
MAX_NOTE_LENGTH = 1000
MAX_CREATED_PER_DAY = 30
MAX_NOTES_PER_HOUR = 20


@transaction.atomic
def create(user: User, name: str) -> Group:
    leader = admission.lock_player(user)
    if leader.is_child:
        raise Forbidden("child", _("A child cannot lead a group."))
    _check_may_write(leader)
    name = checked_name(name)
    group = Group.objects.create()
    membership.add(group, leader, is_leader=True)
    group.name = name  # Only now is the leader's own name stored as an id.
    group.save(update_fields=["name"])
    seasons.start_first(group, leader)
    message = _("You can make %(limit)d groups a day. Please try again tomorrow.")
    rate_limits.enforce(f"groups:{leader.pk}", MAX_CREATED_PER_DAY, 86400, "too_many_groups", message)
    return group


def checked_name(name: str) -> str:
    name = plain_text.one_line(name)
    if plain_text.is_blank(name) or len(name) > MAX_NAME_LENGTH:
        message = _("A group’s name has 1 to %(limit)d characters.")
        raise Invalid("bad_name", message % {"limit": MAX_NAME_LENGTH})
    return name


@transaction.atomic
def change(leader: User, group_id: int, changes: Mapping[str, Any]) -> None:
    """`changes` may hold `name`, `note` and `free_chat`. Every member is told of a new note."""
    group = membership.lock_as_leader(leader, group_id)
    if changes.keys() & {"name", "note"}:
        _check_may_write(leader)
    for field, value in changes.items():
        setattr(group, field, checked_name(value) if field == "name" else value)
    group.save(update_fields=list(changes))
    if changes.get("note"):
        message = _("You can change the note %(limit)d times an hour. Please try again later.")
        rate_limits.enforce(f"group-note:{group.pk}", MAX_NOTES_PER_HOUR, 3600, "too_many_notes", message)
        members = User.objects.filter(memberships__group=group).exclude(pk=leader.pk)
        earlier = Notice.objects.filter(user__in=members, kind="group", params__what="note")
        earlier.filter(params__group=group.pk).delete()
        membership.tell(members, group, "note")


@transaction.atomic
def set_usual(leader: User, group_id: int, by_players: list[Terms]) -> None:
    """For one game. The terms differ only in their number of players and their dice."""
    group = membership.lock_as_leader(leader, group_id)
    checked = [terms.checked() for terms in by_players]
    faces = {str(terms.players): terms.faces for terms in checked if terms.faces}
    group.usual[checked[0].game] = {"goal": checked[0].goal, "clock": checked[0].clock, "faces": faces}
    group.save(update_fields=["usual"])


@transaction.atomic
def renew_invite(leader: User, group_id: int) -> None:
    membership.renew_invite(membership.lock_as_leader(leader, group_id))


def close(leader: User, group_id: int) -> None:
    with transaction.atomic():
        members = membership.close(membership.lock_as_leader(leader, group_id))
        for member in members:
            if member != leader:
                outbox.tell(member, "group", {"what": "closed"})
    for member in members:
        membership.after_leaving(member, group_id)


def _check_may_write(user: User) -> None:
    if user.is_muted:
        raise Forbidden("muted", _("A moderator has muted you, so you cannot write for now."))
