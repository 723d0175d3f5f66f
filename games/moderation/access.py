"""Password reset links that moderators issue, and changes of role."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import Group
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import recovery
from accounts.models import MailFailure, User
from config.refusals import Conflict, Forbidden
from games.live import push
from games.notifications import outbox

from . import audit, players, rights
from .models import Act, AuditEntry


class Role(models.TextChoices):
    PLAYER = "player", _("Player")
    MODERATOR = "moderator", _("Moderator")
    SUPERUSER = "superuser", _("Superuser")


def role_of(user: User) -> Role:
    if user.is_superuser:
        return Role.SUPERUSER
    return Role.MODERATOR if user.groups.filter(name=rights.GROUP).exists() else Role.PLAYER


def check_reset_link(moderator: User, player: User) -> bool:
    """The link gives control of the account, so it must never lead to rights that its issuer lacks."""
    own_case = players.authorise(moderator, player)
    if player == moderator:
        raise Forbidden("oneself", _("Change your own password in your settings."))
    if player.is_child:
        raise Conflict("child", _("A child has no password. Their group’s leaders can replace their card."))
    if player.is_guest:
        raise Conflict("no_account", _("Guests and deleted accounts have no password."))
    if player.is_superuser:
        raise Forbidden("superuser", _("A superuser's password can only be reset on the server."))
    if player.is_suspended:
        raise Conflict("suspended", _("This player is suspended. Lift the suspension first."))
    failing = MailFailure.objects.filter(address__user=player, address__email=player.verified_email)
    if player.verified_email and settings.EMAIL_URL and not failing.exists():
        raise Conflict("has_email", _("This player has a verified email address, and can ask for a link."))
    return own_case


@transaction.atomic
def issue_reset_link(moderator: User, player: User) -> str:
    """Returns the path of the link, which is not stored."""
    player = User.objects.locked(player.pk)
    own_case = check_reset_link(moderator, player)
    audit.record(moderator, Act.RESET_LINK, None, player=player, own_case=own_case)
    outbox.tell(player, "player_moderated", {"act": Act.RESET_LINK})
    return recovery.issue_reset_link(player)


def check_role_change(superuser: User, player: User) -> None:
    if not (superuser.is_superuser and superuser.has_access):
        raise Forbidden("not_superuser", _("Only a superuser can change someone's rights."))
    if player == superuser:
        raise Forbidden("oneself", _("You cannot change your own rights. Ask another superuser."))
    if not player.has_account:
        raise Conflict("no_account", _("This is a guest or a deleted account."))
    if player.is_child:
        raise Conflict("child", _("A child’s account cannot be given rights."))


def last_reset_link(player: User) -> AuditEntry | None:
    return AuditEntry.objects.filter(player=player, act=Act.RESET_LINK).order_by("-pk").first()


def check_promotion(player: User, role: Role) -> None:
    """Refuse a bot, and an account whose reset link still works: its issuer could take it over."""
    if player.is_bot and role != Role.PLAYER:
        raise Conflict("bot", _("A moderator’s account cannot be a bot. A program needs its own account."))
    link = last_reset_link(player)
    if role == Role.PLAYER or link is None or (player.last_login and player.last_login > link.at):
        return
    if timezone.now() - link.at <= timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT):
        message = _(
            "A reset link for this account still works. Wait until they have logged in, or for a day."
        )
        raise Conflict("link_outstanding", message)


@transaction.atomic
def set_role(superuser: User, player: User, reason: str, role: Role) -> None:
    """Give exactly the rights of `role`, and take all others away."""
    # Both are locked, so that two superusers cannot demote each other at once and leave the site with none.
    both = User.objects.select_for_update(no_key=True).order_by("pk").in_bulk([superuser.pk, player.pk])
    superuser, player = both[superuser.pk], both[player.pk]
    check_role_change(superuser, player)
    check_promotion(player, role)
    before = role_of(player)
    entry = audit.record(superuser, Act.RIGHTS, reason, player=player, before=before, after=role)
    player.is_staff, player.is_superuser = role != Role.PLAYER, role == Role.SUPERUSER
    player.save(update_fields=["is_staff", "is_superuser"])
    player.groups.set(Group.objects.filter(name=rights.GROUP) if role == Role.MODERATOR else [])
    player.user_permissions.clear()
    push.disconnect(player.pk)  # A socket keeps the rights that it was opened with.
    outbox.tell(player, "player_moderated", {"act": Act.RIGHTS, "role": role, "reason": entry.reason})
