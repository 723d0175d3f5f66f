"""Exporting and erasing the personal data in an account."""

import secrets
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db.models import F, Q

from . import mentions, passkeys, two_factor
from .models import Block, MailFailure, PasskeyHandle, User

EXPORTED_FIELDS = (
    "username first_name date_joined last_login language time_zone browser_language browser_time_zone theme "
    "sound confirm mail quiet_from quiet_until chat hide_presence auto_next_match password_reset_at "
    "live_alerts live_alerted_at muted_until suspended_until is_bot off_ladder"
)


def export(user: User) -> dict[str, Any]:
    """Everything but the secrets and keys of passwords, passkeys, tokens and two-factor."""
    return {
        "account": {
            **{name: getattr(user, name) for name in EXPORTED_FIELDS.split()},
            "suspension_reason": mentions.to_names(user.suspension_reason),
        },
        "email_addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "mail_failures": list(
            MailFailure.objects.filter(address__user=user).values(
                "cause", "detail", "since", "last_at", email=F("address__email")
            )
        ),
        "two_factor": list(two_factor.factors_of(user).values("type", "created_at")),
        "passkeys": [
            {"name": each.data["name"], "created_at": each.created_at, "last_used_at": each.last_used_at}
            for each in passkeys.of(user)
        ],
        "api_tokens": list(user.api_tokens.values("name", "created_at", "last_used_at")),
        "blocked_players": list(user.blocks_made.values_list("blocked__username", flat=True)),
    }


def anonymise(user: User) -> None:
    """Blank the user's row, which is kept for their matches, and free the name. Call it in a transaction."""
    delete_addresses_and_keys(user)
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    user.groups.clear()
    user.user_permissions.clear()
    # Writing a blank user over the row also clears any field that is added later.
    blank = User(pk=user.pk, username=f"deleted:{secrets.token_hex(8)}", kind=User.Kind.DELETED)
    blank.is_active, blank.mail, blank.chat = False, User.Mail.OFF, False
    blank.is_bot = user.is_bot  # Or its results in a group's past seasons would rank among people's.
    blank.set_unusable_password()
    blank.save(force_update=True)
    user.refresh_from_db()


def delete_addresses_and_keys(user: User) -> None:
    EmailAddress.objects.filter(user=user).delete()
    Authenticator.objects.filter(user=user).delete()
    PasskeyHandle.objects.filter(user=user).delete()
    user.device_links.all().delete()
    user.api_tokens.all().delete()
