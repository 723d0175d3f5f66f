"""The one-time link that makes an admin, while the site has none."""

import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.models import FirstAdminLink, User
from config.refusals import Conflict, NotFound
from games.live import push
from games.moderation import access, audit
from games.moderation.access import Role
from games.moderation.models import Act


def link_path() -> str | None:
    """None if the site has an admin. Otherwise the same path at every start, until it has had one."""
    # Made before looking for an admin, so that none is left if another server makes one just now.
    link = FirstAdminLink.objects.get_or_create(defaults={"nonce": secrets.token_urlsafe(32)})[0]
    if _has_admin():
        link.delete()
        return None
    return reverse("first_run_link", args=[_token(link)])


def works(token: str) -> bool:
    return _find(token) is not None


def use(token: str) -> None:
    """Call it in the transaction that makes the admin. Of two that race, only one deletes the row."""
    link = _find(token)
    if link is None or not FirstAdminLink.objects.filter(nonce=link.nonce).delete()[0]:
        raise NotFound("link_gone", _("This link does not work"))


def may_become_admin(user: User) -> bool:
    return user.kind == User.Kind.PERSON and user.has_access and not user.is_bot


@transaction.atomic
def promote(user: User) -> None:
    user = User.objects.locked(user.pk)
    if not may_become_admin(user):
        raise Conflict("not_for_admin", _("This account cannot be the admin. Make a new one."))
    access.check_promotion(user, Role.SUPERUSER)
    before = access.role_of(user)
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    audit.record(user, Act.RIGHTS, None, player=user, before=before, after=Role.SUPERUSER)
    push.disconnect(user.pk)  # A socket keeps the rights that it was opened with.


def _find(token: str) -> FirstAdminLink | None:
    link = FirstAdminLink.objects.first()
    return link if link and constant_time_compare(token, _token(link)) and not _has_admin() else None


def _token(link: FirstAdminLink) -> str:
    return salted_hmac("first admin's link", link.nonce, algorithm="sha256").hexdigest()[:32]


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()
