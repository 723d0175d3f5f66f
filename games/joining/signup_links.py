"""Making, using and withdrawing the invitations that moderators make."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import tokens
from accounts.models import User
from games.moderation import audit, rights
from games.moderation.models import Act

from .models import SignupLink


@transaction.atomic
def make(moderator: User, note: str, max_uses: int, lifetime: timedelta) -> str:
    """Returns the link's token. The note is the audit entry's reason."""
    rights.authorise(moderator)
    token = secrets.token_urlsafe(16)
    link = SignupLink.objects.create(
        maker=moderator,
        note=note,
        digest=tokens.digest(token),
        max_uses=max_uses,
        expires_at=timezone.now() + lifetime,
    )
    audit.record(moderator, Act.INVITE, note, signup_link=link.pk, max_uses=max_uses)
    return token


@transaction.atomic
def withdraw(moderator: User, link: SignupLink) -> None:
    """Withdrawing it again changes nothing."""
    rights.authorise(moderator)
    if SignupLink.objects.filter(pk=link.pk, withdrawn_at=None).update(withdrawn_at=timezone.now()):
        audit.record(moderator, Act.UNINVITE, link.note, signup_link=link.pk)


def find_working(token: str) -> SignupLink | None:
    link = SignupLink.objects.filter(digest=tokens.digest(token)).select_related("maker").first()
    return link if link and link.state == SignupLink.State.WORKING else None


def use(link: SignupLink) -> bool:
    """Whether a use was left. One statement checks and counts, so two sign-ups cannot share the last."""
    usable = SignupLink.objects.filter(pk=link.pk, withdrawn_at=None, uses__lt=F("max_uses"))
    return bool(usable.update(uses=F("uses") + 1))


def export(user: User) -> list[dict[str, Any]]:
    fields = ("note", "created_at", "expires_at", "withdrawn_at", "max_uses", "uses")
    return [dict(row) for row in SignupLink.objects.filter(maker=user).order_by("pk").values(*fields)]


def erase(user: User) -> None:
    SignupLink.objects.filter(maker=user).delete()
