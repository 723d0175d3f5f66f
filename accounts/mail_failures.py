"""Which addresses mail fails to reach, and why."""

import smtplib
import ssl

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from .models import MailFailure

Cause = MailFailure.Cause

NO_MAILBOX_CODES = {501, 550, 551, 552, 553}
LOGIN_NEEDED_CODE = 530


def describe(error: BaseException) -> MailFailure:
    """The error as an unsaved row. The server's reply is left out, because it quotes the address."""
    code = getattr(error, "smtp_code", None)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code = min(code for code, _reply in error.recipients.values())
    note = code or getattr(error, "strerror", None)
    detail = f"{type(error).__name__} ({note})" if note else type(error).__name__
    return MailFailure(cause=_cause(error, code), detail=detail[:200])


def _cause(error: BaseException, code: int | None) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused) and code in NO_MAILBOX_CODES:
        # 5.7.x means that the server will not relay for this site, which is no fault of the address.
        [(_code, reply), *_others] = error.recipients.values()
        return Cause.OTHER if reply.startswith(b"5.7.") else Cause.ADDRESS
    if isinstance(error, smtplib.SMTPAuthenticationError) or code == LOGIN_NEEDED_CODE:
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
    """Store the outcome of a message to this player's address. `None` means success."""
    addresses = EmailAddress.objects.filter(user=user_id, email=email)
    if failure is None:
        MailFailure.objects.filter(address__in=addresses).delete()
    # The address may have been removed during the send. The lock keeps it until this commits.
    elif address := addresses.select_for_update().first():
        values = {"cause": failure.cause, "detail": failure.detail, "last_at": timezone.now()}
        told = {"told": True} if failure.told else {}
        MailFailure.objects.update_or_create(address=address, defaults=values | told)
