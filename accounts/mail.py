"""Sending confirmation and reset mail, which holds secrets and so is never queued in the database."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)

# Pages share a few threads, which a slow mail server must not tie up.
PATIENCE_SECONDS = 2.0
_senders = ThreadPoolExecutor(4, thread_name_prefix="account-mail")


def send(message: EmailMessage) -> bool:
    """False when sending failed. A send that takes long goes on in the background, and counts as done."""
    try:
        return _senders.submit(_try, message).result(PATIENCE_SECONDS)
    except TimeoutError:
        return True


def _try(message: EmailMessage) -> bool:
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.warning("An account mail could not be sent: %s", type(error).__name__)
        return False
    return True
