"""Writing and reading the audit log."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Invalid
from games.models import Match
from games.tournaments.models import Tournament

from . import rights
from .models import Act, AuditEntry, Report

MAX_REASON_LENGTH = 1000


def checked_reason(reason: str) -> str:
    reason = reason.strip()
    if not reason:
        raise Invalid("no_reason", _("Give a reason."))
    if len(reason) > MAX_REASON_LENGTH or "\0" in reason:
        raise Invalid("bad_reason", _("A reason is plain text of at most 1,000 characters."))
    return reason


def record(
    moderator: User,
    act: Act,
    reason: str | None,
    *,
    player: User | None = None,
    match: Match | None = None,
    tournament: Tournament | None = None,
    report: Report | None = None,
    own_case: bool = False,
    **details: Any,
) -> AuditEntry:
    """Append an entry. Call it in the transaction that makes the change, with no names in `details`.

    The entry's `reason` has names as ids, and is the one to put in notices. Pass None for an act that needs
    no reason.
    """
    if tournament:
        details["tournament"] = tournament.pk
    return AuditEntry.objects.create(
        moderator=moderator,
        act=act,
        reason="" if reason is None else checked_reason(reason),
        # The row of a guest without a name is deleted after a month, which a foreign key would prevent.
        player=None if player and player.is_guest and not player.is_named_guest else player,
        match=match,
        report=report,
        own_case=own_case,
        details=details,
    )


def readable_by(moderator: User) -> QuerySet[AuditEntry]:
    """All entries except the answers to reports that this moderator may not read."""
    readable = rights.readable_reports(moderator).filter(pk=OuterRef("report"))
    entries = AuditEntry.objects.filter(Q(report=None) | Q(Exists(readable)))
    return entries.select_related("moderator", "player").order_by("-pk")
