"""Email addresses. Anyone can enter any address, so only a confirmed one has an owner."""

import math

from allauth.account.models import EmailAddress
from django.utils.translation import ngettext

from config import rate_limits
from config.refusals import TooMany

from .models import MailFailure, User

MAX_LINKS_PER_PLAYER, MAX_LINKS_PER_ADDRESS = 3, 10
"""Confirmation links an hour. The first is lower, so that one account cannot use up an address's limit."""


def owner(email: str) -> User | None:
    return User.objects.filter(emailaddress__email=email.lower(), emailaddress__verified=True).first()


def unconfirmed_users(email: str, limit: int) -> list[User]:
    """The last accounts to have entered this address without confirming it."""
    entries = EmailAddress.objects.filter(email=email.lower(), verified=False).select_related("user")
    # `createsuperuser` sets `User.email` and makes no `EmailAddress`.
    unlisted = User.objects.filter(email=email.lower(), emailaddress=None)
    users = [entry.user for entry in entries.order_by("-pk")[:limit]]
    return [*users, *unlisted.order_by("-pk")[: limit - len(users)]]


def limit_confirmation_mail(address: EmailAddress) -> None:
    """Count a confirmation mail. Raises `Refusal` when there have been too many."""
    wait = rate_limits.retry_after(f"confirm:{address.user_id}:{address.email}", MAX_LINKS_PER_PLAYER, 3600)
    if wait := wait or rate_limits.retry_after(f"confirm:{address.email}", MAX_LINKS_PER_ADDRESS, 3600):
        minutes = math.ceil(wait / 60)
        message = ngettext(
            "No email was sent: too many links were asked for this address. Try again in %(count)d minute.",
            "No email was sent: too many links were asked for this address. Try again in %(count)d minutes.",
            minutes,
        )
        raise TooMany("too_many_links", message % {"count": minutes}, retry_after=wait)


def mark_confirmed(address: EmailAddress) -> None:
    """Clear the address's failure, since mail has just reached it, and have waiting mail queued."""
    MailFailure.objects.filter(address=address).delete()
    User.objects.filter(pk=address.user_id).update(mail_resumed=True)
