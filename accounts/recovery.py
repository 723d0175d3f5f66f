"""Password reset links, and the access that a reset revokes."""

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from config.refusals import Conflict

from . import passkeys
from .models import User


def issue_reset_link(user: User) -> str:
    """The path of a link to hand over. It lasts a day, or until it is used or the player logs in."""
    if user.kind != User.Kind.PERSON:
        raise Conflict("no_account", _("Guests and deleted accounts have no password."))
    return reset_path(user_pk_to_url_str(user), default_token_generator.make_token(user))


def reset_path(user_key: str, token: str) -> str:
    return reverse("account_reset_password_from_key", args=[user_key, token])


@transaction.atomic
def revoke_old_access(user: User) -> int:
    """Revoke what someone with the old password could still use. Returns the number of tokens revoked."""
    passkeys.of(user).delete()
    for address in EmailAddress.objects.filter(user=user, verified=False):
        if address.primary:
            # A confirmation link holds the row's id, so a new row keeps the address but voids the links.
            address.delete()
            EmailAddress.objects.create(user=user, email=address.email, primary=True)
        else:
            address.remove()
    return revoke_tokens_and_webhooks(user)


@transaction.atomic
def revoke_tokens_and_webhooks(user: User) -> int:
    """Returns the number of tokens revoked."""
    # Webhooks that are older than this stop working.
    User.objects.filter(pk=user.pk).update(password_reset_at=timezone.now())
    return user.api_tokens.all().delete()[0]
