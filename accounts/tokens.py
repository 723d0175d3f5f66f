"""Bearer tokens for the API."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from config.refusals import Conflict

from .models import ApiToken, User

MAX_TOKENS = 20
# Recording every use would turn each read of the API into a write.
LAST_USE_PRECISION = timedelta(hours=1)


def create(user: User, name: str = "") -> str:
    """Make a token and return its text, of which only a hash is stored."""
    if user.api_tokens.count() >= MAX_TOKENS:
        message = _("You can have at most %(limit)d tokens. Revoke one first.")
        raise Conflict("too_many_tokens", message % {"limit": MAX_TOKENS})
    text = f"tessera_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=digest(text))
    return text


def authenticate(text: str) -> ApiToken | None:
    """The token with its user, unless it is unknown or the account is suspended or deleted."""
    token = ApiToken.objects.select_related("user").filter(digest=digest(text)).first()
    if token is None or not token.user.has_access:
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def revoke(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


def digest(text: str) -> str:
    """For a long random token. There is nothing to guess, so a slow hash would add only delay."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
