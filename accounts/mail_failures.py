"""Which addresses mail fails to reach, and why."""

import smtplib
import ssl

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from .models import MailFailure

Cause = MailFailure.Cause

NO_MAILBOX = {501, 550, 551, 552, 553}
LOGIN_NEEDED = 530


def describe(error: BaseException) -> MailFailure:
    """An unsaved row. It never holds the server's own words, which quote the address."""
    code = getattr(error, "smtp_code", None)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code = min(code for code, _words in error.recipients.values())
    note = code or getattr(error, "strerror", None)
    detail = f"{type(error).__name__} ({note})" if note else type(error).__name__
    return MailFailure(cause=_cause(error, code), detail=detail[:200])


def _cause(error: BaseException, code: int | None) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused) and code in NO_MAILBOX:
        # A server that will not relay for this site says so at the same step. No player can mend that.
        [(_code, words), *_others] = error.recipients.values()
        return Cause.OTHER if words.startswith(b"5.7.") else Cause.ADDRESS
    if isinstance(error, smtplib.SMTPAuthenticationError) or code == LOGIN_NEEDED:
        return Cause.LOGIN
    if isinstance(error, UnicodeEncodeError) and not settings.EMAIL_HOST_PASSWORD.isascii():
        return Cause.LOGIN  # smtplib can send only ASCII passwords.
    if isinstance(error, smtplib.SMTPNotSupportedError):
        return Cause.TLS if "STARTTLS" in str(error) else Cause.LOGIN
    if isinstance(error, ssl.SSLError):
        return Cause.TLS
    if isinstance(error, smtplib.SMTPServerDisconnected | smtplib.SMTPConnectError):
        return Cause.CONNECTION
    is_network = isinstance(error, OSError) and not isinstance(error, smtplib.SMTPException)
    return Cause.CONNECTION if is_network and settings.EMAIL_URL else Cause.OTHER


@transaction.atomic
def record(user_id: int, email: str, failure: MailFailure | None) -> None:
    """Note how a message to this player's address ended. `None` is success."""
    addresses = EmailAddress.objects.filter(user=user_id, email=email)
    if failure is None:
        MailFailure.objects.filter(address__in=addresses).delete()
    # The address may have been removed during the send, and must not be before this commits.
    elif address := addresses.select_for_update().first():
        values = {"cause": failure.cause, "detail": failure.detail, "last_at": timezone.now()}
        told = {"told": True} if failure.told else {}
        MailFailure.objects.update_or_create(address=address, defaults=values | told)
