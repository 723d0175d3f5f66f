"""Writing and reading the audit log."""

import re
from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.errors import Invalid
from games.models import Match

from .models import Act, AuditEntry, Report

MAX_REASON = 1000
MENTION = re.compile(r"⟦(\d+)⟧")


def checked_reason(reason: str) -> str:
    reason = reason.strip()
    if not reason:
        raise Invalid("no_reason", _("Give a reason."))
    if len(reason) > MAX_REASON or "\0" in reason:
        raise Invalid("bad_reason", _("A reason is plain text of at most 1,000 characters."))
    return reason


def record(
    moderator: User,
    act: Act,
    reason: str,
    *,
    player: User | None = None,
    match: Match | None = None,
    report: Report | None = None,
    own_case: bool = False,
    **details: Any,
) -> AuditEntry:
    """Append an entry. Call it in the transaction that makes the change, with no names in `details`."""
    people = [moderator, player, report and report.reporter]
    people += [seat.user for seat in match.seating] if match else []
    return AuditEntry.objects.create(
        moderator=moderator,
        act=act,
        reason=_without_names(checked_reason(reason), [person for person in people if person]),
        # Guests are cleared away after a month, which an entry must not prevent.
        player=None if player and player.is_guest else player,
        match=match,
        report=report,
        own_case=own_case,
        details=details,
    )


def with_names(entries: Iterable[AuditEntry]) -> list[AuditEntry]:
    """The entries, with today's names put back into each `reason`. One query at most."""
    found = list(entries)
    people = User.objects.in_bulk({int(pk) for entry in found for pk in MENTION.findall(entry.reason)})
    for entry in found:
        entry.reason = MENTION.sub(lambda mention: people[int(mention[1])].display_name, entry.reason)
    return found


def _without_names(reason: str, people: list[User]) -> str:
    """An entry outlives the accounts that it concerns, so their names are stored as ids."""
    named = sorted((p for p in people if p.kind == User.Kind.PERSON), key=lambda p: -len(p.username))
    reason = reason.replace("⟦", "[").replace("⟧", "]")
    if not named:
        return reason
    names = "|".join(f"({re.escape(person.username)})" for person in named)
    return re.sub(
        rf"(?<!\w)(?:{names})(?!\w)",
        lambda name: f"⟦{named[(name.lastindex or 1) - 1].pk}⟧",
        reason,
        flags=re.IGNORECASE,
    )
