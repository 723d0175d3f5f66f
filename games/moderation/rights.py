"""Who may moderate, and whom."""

from django.contrib.auth.models import Group, Permission
from django.db import connections
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Forbidden
from games.models import Seat
from games.tournaments.models import Entrant

from .models import Report

GROUP = "Moderators"
MODERATE = "moderation.moderate"
PERMISSIONS = [
    MODERATE,
    "moderation.view_report",
    "moderation.view_auditentry",
    "games.view_match",
    "accounts.view_user",
]


def ensure_group(using: str) -> None:
    """Make the group, or give it the permissions that it lacks. Those that an operator added stay."""
    tables = connections[using].introspection.table_names()
    if Group._meta.db_table not in tables:
        return
    wanted = Q()
    for label, codename in (name.split(".") for name in PERMISSIONS):
        wanted |= Q(content_type__app_label=label, codename=codename)
    group = Group.objects.using(using).get_or_create(name=GROUP)[0]
    group.permissions.add(*Permission.objects.using(using).filter(wanted))


def may_moderate(user: User) -> bool:
    return user.has_access and user.has_perm(MODERATE)


def has_any_rights(user: User) -> bool:
    """Whether this account holds any right at all, however it was given."""
    return user.is_staff or user.is_superuser or user.groups.exists() or user.user_permissions.exists()


def is_only_staff(user: User) -> bool:
    """Whether this is a moderator, and nobody else on the site can act as one."""
    return staff() == [user]


def staff() -> list[User]:
    """All who can moderate now, in order of id."""
    app_label, codename = MODERATE.split(".")
    right = Permission.objects.filter(content_type__app_label=app_label, codename=codename)
    # A union, so that each part is served by its own index.
    holders = (
        User.objects.filter(is_superuser=True)
        .values("pk")
        .union(
            User.groups.through.objects.filter(group__permissions__in=right).values("user"),
            User.user_permissions.through.objects.filter(permission__in=right).values("user"),
        )
    )
    return [holder for holder in User.objects.filter(pk__in=holders).order_by("pk") if holder.has_access]


def authorise(moderator: User, *, involved: bool = False) -> bool:
    """Raise `Forbidden` unless this is a moderator who is not `involved` in the case.

    The site's only staff member may act even so. Returns whether that is happening, as `own_case`.
    """
    if not may_moderate(moderator):
        raise Forbidden("not_moderator", _("Only moderators can do this."))
    if involved and not is_only_staff(moderator):
        raise Forbidden("own_case", _("You have a part in this, so another moderator must deal with it."))
    return involved


def reported_by(moderator: User) -> QuerySet[User]:
    """The players whom this moderator's open reports accuse, by name or by match. They may not judge them."""
    waiting = moderator.reports_made.filter(status=Report.Status.OPEN)
    seated = Seat.objects.filter(match__in=waiting.filter(player=None).values("match"))
    return User.objects.filter(Q(pk__in=waiting.values("player")) | Q(pk__in=seated.values("user")))


def readable_reports(moderator: User) -> QuerySet[Report]:
    """All reports that do not involve this moderator, so that nobody learns who has reported them."""
    reports = Report.objects.all()
    return reports if is_only_staff(moderator) else reports.exclude(reports_involving(moderator))


def reports_involving(user: User) -> Q:
    """Reports by this user, about them, or about a match or a tournament of theirs."""
    entered = Exists(Entrant.objects.filter(tournament=OuterRef("tournament"), user=user))
    seated = Exists(Seat.objects.filter(match=OuterRef("match"), user=user))
    return Q(reporter=user) | Q(player=user) | Q(seated) | Q(entered)
