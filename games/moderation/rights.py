"""Who may moderate, and whom."""

from typing import Any

from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.errors import Forbidden

GROUP = "Moderators"
MODERATE = "moderation.moderate"
PERMISSIONS = [
    MODERATE,
    "moderation.view_report",
    "moderation.view_auditentry",
    "games.view_match",
    "accounts.view_user",
]


def prepare_group(using: str, **kwargs: Any) -> None:
    """Make the group, or give it the permissions that it lacks. Those that an operator added stay."""
    tables = connections[using].introspection.table_names()
    if Group._meta.db_table not in tables:
        return
    wanted = Q()
    for label, codename in (name.split(".") for name in PERMISSIONS):
        # Apps further down INSTALLED_APPS have not had their turn yet.
        create_permissions(installed.get_app_config(label), verbosity=0, using=using)
        wanted |= Q(content_type__app_label=label, codename=codename)
    group = Group.objects.using(using).get_or_create(name=GROUP)[0]
    group.permissions.add(*Permission.objects.using(using).filter(wanted))


def may_moderate(user: User) -> bool:
    return user.has_access and user.has_perm(MODERATE)


def is_team(user: User) -> bool:
    """Whether this account holds any right at all, however it was given."""
    return user.is_staff or user.is_superuser or user.groups.exists() or user.user_permissions.exists()


def is_sole_superuser(user: User) -> bool:
    if not user.is_superuser:
        return False
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
    return not others.exclude(kind=User.Kind.DELETED).exists()


def authorise(moderator: User, *, involved: bool = False) -> bool:
    """Refuse all but a moderator with no stake in the case. True where the sole superuser has one."""
    if not may_moderate(moderator):
        raise Forbidden("not_moderator", _("Only moderators can do this."))
    if involved and not is_sole_superuser(moderator):
        raise Forbidden("own_case", _("You have a part in this, so another moderator must deal with it."))
    return involved
