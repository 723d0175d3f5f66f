"""Turning an ordinary account into a child's, and a child's into an ordinary one. Both keep their history."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import names, personal_data
from accounts.models import User
from config.models import SiteSettings
from config.refusals import Conflict, Forbidden, NotFound, Refusal
from games import permissions
from games.following import follows
from games.groups import membership
from games.live import push
from games.models import PRACTICE_KINDS, Kind, LeaveReason, Match
from games.moderation import rights
from games.notifications import inbox
from games.ratings import standings
from games.services import leaving, lobby
from games.services.lobby import admission
from games.tournaments import entering, organising

from . import cards, care
from .models import Card

HAND_OVER_LIFETIME = timedelta(days=14)


def check_may_be_put_in_care(user: User) -> None:
    if user.is_child:
        raise Conflict("child", _("This is already a child’s account."))
    if user.is_bot:
        raise Conflict("bot", _("A bot’s account cannot become a child’s."))
    if rights.has_any_rights(user) or user.memberships.filter(is_leader=True).exists():
        raise Conflict("has_rights", _("The account of a leader or a moderator cannot become a child’s."))


def put_in_care(user: User, group_id: int, first_name: str) -> cards.Issued:
    """By the account's holder, who has just proved who they are. It leaves all that is outside this group."""
    with transaction.atomic():
        child = admission.lock_player(user)
        groups = {pk: membership.lock(pk) for pk in sorted(permissions.group_ids(child))}
        member = permissions.membership(child, group_id)
        check_may_be_put_in_care(child)
        first_name = care.checked_name(first_name)
        for other in child.memberships.exclude(group=group_id):
            membership.end(other)
        inbox.erase(child)
        follows.erase(child)
        personal_data.delete_addresses_and_keys(child)
        child.kind, child.username, child.first_name = User.Kind.CHILD, care.new_username(), first_name
        child.email, child.mail, child.uses_alerts = "", User.Mail.OFF, False
        child.known_in = [group_id]
        child.set_unusable_password()  # This also ends its sessions.
        child.save()
        member.in_care = True
        member.save(update_fields=["in_care"])
        push.disconnect(child.pk)
        membership.tell(groups[group_id].leaders, groups[group_id], "in_care")
        card = cards.issue(child, None)
    for left in groups.keys() - {group_id}:
        care.end_outsiders_cards(left)
    _leave_play_outside(child, group_id)
    standings.refile(child)
    care.show_new_name(child)
    return card


def _leave_play_outside(child: User, group_id: int) -> None:
    """Matches with nobody else go on, in private."""
    outside = ~Q(match__group=group_id)
    alone = [Kind.COMPUTER, *PRACTICE_KINDS]
    Match.objects.filter(pk__in=child.seats.values("match"), kind__in=alone).update(private=True)
    lobby.withdraw_all(child, outside)
    organising.cancel_all(child)
    entering.withdraw_all(child, ~Q(group=group_id))
    leaving.leave_all(child, LeaveReason.RESIGNED, outside & ~Q(match__kind__in=alone, match__group=None))


def hand_over_token(leader: User, group_id: int, user_id: int) -> str:
    """It is not stored. It stops working once it is used, or when the child's card is replaced."""
    child = care.child_of(leader, group_id, user_id)
    _check_signups_are_open()
    return signing.dumps([leader.pk, group_id, child.pk, child.session_epoch], salt=__name__)


def child_to_hand_over(token: str) -> User:
    """Raises `Refusal`. Whoever made the link must still lead the group that looks after the child."""
    gone = NotFound("no_such_link", _("This link no longer works. Ask the group’s leader for a new one."))
    try:
        leader_id, group_id, user_id, epoch = signing.loads(token, salt=__name__, max_age=HAND_OVER_LIFETIME)
        leader = User.objects.get(pk=leader_id)
        child = care.child_of(leader, group_id, user_id)
    except (signing.BadSignature, User.DoesNotExist, Refusal):
        raise gone from None
    if child.session_epoch != epoch or not (leader.has_access and child.has_access):
        raise gone
    _check_signups_are_open()
    return child


def hand_over(token: str, username: str, password: str) -> User:
    """It stays in its groups, as an ordinary member. Raises `ValidationError` if the name is taken."""
    hashed = make_password(password)
    with transaction.atomic():
        child = User.objects.locked(child_to_hand_over(token).pk)
        for group_id in child.memberships.filter(in_care=True).values_list("group", flat=True):
            membership.lock(group_id)
        user = child_to_hand_over(token)
        user.kind, user.username, user.first_name = User.Kind.PERSON, names.clean(username), ""
        user.password, user.mail, user.known_in = hashed, User.Mail.PROMPT, []
        user.save()
        user.end_sessions()
        Card.objects.filter(user=user).delete()
        member = user.memberships.get(in_care=True)
        user.memberships.update(in_care=False)
        membership.tell(member.group.leaders, member.group, "handed_over", user)
        push.disconnect(user.pk)
    standings.refile(user)
    care.show_new_name(user)
    return user


def _check_signups_are_open() -> None:
    """A leader's link counts as an invitation."""
    if SiteSettings.load().signups == SiteSettings.Signups.CLOSED:
        raise Forbidden("signups_closed", _("This site takes no new ordinary accounts at the moment."))
