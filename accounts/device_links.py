"""Links with which a logged-in device logs another one in."""

import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from config import rate_limits
from config.refusals import Forbidden, NotFound

from . import tokens
from .models import DeviceLink, User

LIFETIME = timedelta(minutes=2)
MAX_LINKS_PER_10_MINUTES = 10
KINDS = (User.Kind.PERSON, User.Kind.GUEST)


def create(user: User, session_key: str) -> str:
    """Make a link's token, in place of this session's last one. Raises `Refusal`."""
    if user.kind not in KINDS:
        raise Forbidden("child", _("A child logs in with their card."))
    message = _("You have made many QR codes. Try again in a few minutes.")
    rate_limits.enforce(f"device-link:{user.pk}", MAX_LINKS_PER_10_MINUTES, 600, "too_many_links", message)
    token = secrets.token_urlsafe(24)
    DeviceLink.objects.update_or_create(
        session_id=session_key,
        defaults={
            "user": user,
            "digest": tokens.digest(token),
            "auth_hash": user.get_session_auth_hash(),
            "expires_at": timezone.now() + LIFETIME,
        },
    )
    return token


def owner(token: str) -> User:
    """Whose account the link opens. Raises `Refusal` if it does not work."""
    now = timezone.now()
    links = DeviceLink.objects.filter(expires_at__gt=now, session__expire_date__gt=now, user__kind__in=KINDS)
    link = links.select_related("user").filter(digest=tokens.digest(token)).first()
    if link is None or not link.user.has_access or link.auth_hash != link.user.get_session_auth_hash():
        raise _gone()
    return link.user


def use(token: str) -> User:
    """Like `owner`, and uses the link up. Of several requests at once, only one deletes its row."""
    user = owner(token)
    deleted, _by_model = DeviceLink.objects.filter(digest=tokens.digest(token)).delete()
    if not deleted:
        raise _gone()
    return user


def _gone() -> NotFound:
    message = _("This link has been used, or is too old. Make a new one on the device that is logged in.")
    return NotFound("no_such_link", message)
