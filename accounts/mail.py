"""Sending confirmation and reset mail, which holds secrets and so is never queued in the database."""

import logging
import smtplib
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from email.headerregistry import Address
from email.utils import parseaddr

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address
from django.db import connection

from config.database import release_connection
from config.models import SiteSettings

from . import mail_failures
from .models import MailFailure

logger = logging.getLogger(__name__)

# Requests share a few threads, which a slow mail server must not block.
SEND_WAIT_SECONDS = 2.0
_senders = ThreadPoolExecutor(4, thread_name_prefix="account-mail")
_recorder = ThreadPoolExecutor(1, thread_name_prefix="account-mail-record")


def from_address() -> str:
    """For every mail. It has the site's name, unless TESSERA_FROM_EMAIL gives another."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if name or "@" not in address:
        return settings.DEFAULT_FROM_EMAIL
    username, domain = address.rsplit("@", 1)
    return str(Address(SiteSettings.cached().name, username, domain))


def send(message: EmailMessage, address: EmailAddress | None, *, deliver: bool = True) -> MailFailure | None:
    """Send, then record and return any failure. A slow send continues in the background and returns None.

    Without `deliver` the server is only asked whether it would take the message. That fails and waits as
    sending does, so a page can answer alike whether or not an account has the address.
    """
    release_connection()
    sending = _senders.submit(send_now, message, deliver=deliver)
    try:
        failure = sending.result(SEND_WAIT_SECONDS)
    except TimeoutError:
        if address:
            _recorder.submit(_record_late, address, sending)
        return None
    if address:
        if failure and failure.cause == MailFailure.Cause.ADDRESS:
            # The page tells the player, unless this is a password reset, which anyone may have asked for.
            # Only a confirmed address is sent one.
            failure.told = not address.verified
        mail_failures.record(address.user_id, address.email, failure)
    return failure


def send_now(message: EmailMessage, *, deliver: bool = True) -> MailFailure | None:
    """Send now, however long it takes, and record nothing."""
    release_connection()
    try:
        # Django leaves the socket open when the log-in or the secure connection fails.
        with closing(get_connection()) as message.connection:
            if deliver:
                message.send()
            elif isinstance(message.connection, smtp.EmailBackend):
                _check_recipient(message.connection, message)
    except (OSError, ValueError) as error:
        failure = mail_failures.describe(error)
        logger.warning("An account mail could not be sent: %s", failure.detail)
        return failure
    return None


def _check_recipient(backend: smtp.EmailBackend, message: EmailMessage) -> None:
    """The steps of `smtplib.SMTP.sendmail`, up to the message itself."""
    sender, recipient = (sanitize_address(text, "utf-8") for text in (message.from_email, *message.to))
    backend.open()
    server = backend.connection
    assert server
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(sender)
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, reply, sender)
    code, reply = server.rcpt(recipient)
    if code not in (250, 251):
        raise smtplib.SMTPRecipientsRefused({recipient: (code, reply)})


def _record_late(address: EmailAddress, sending: Future[MailFailure | None]) -> None:
    try:
        mail_failures.record(address.user_id, address.email, sending.result())
    except Exception:
        logger.exception("The outcome of a mail to user %s could not be recorded", address.user_id)
    finally:
        connection.close()
