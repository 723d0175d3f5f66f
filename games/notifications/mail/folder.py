"""Django's mail backend for a site with no mail server.

Django's own file backend leaves its files readable by everyone, and mail holds password-reset links.
"""

import os
import re
import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from email import message_from_bytes
from pathlib import Path
from typing import cast

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.utils import timezone


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "mail"


class FolderBackend(BaseEmailBackend):
    """Writes each message to a file that only the site's own system user can read."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = _folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        for message in email_messages:
            content = message.message().as_bytes()
            path = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(4)}.eml"
            with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(content)
        return len(email_messages)


def clear(before: datetime) -> None:
    """Delete the messages written before then. A file's name begins with its time."""
    for path in _folder().glob("[0-9]*.eml"):
        if path.name < f"{before:%Y%m%d-%H%M%S}":
            path.unlink(missing_ok=True)


def erase(addresses: Collection[str], name: str, opponents: Collection[str]) -> None:
    """Delete the messages to these addresses, and the news for their `opponents` that names this player."""
    own, others = ({sanitize_address(each, "utf-8") for each in group} for group in (addresses, opponents))
    mention = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    for path in _folder().glob("[0-9]*.eml"):
        with suppress(FileNotFoundError):
            message = message_from_bytes(path.read_bytes())
            is_news = message["To"] in others and "List-Unsubscribe" in message
            body = cast(bytes, message.get_payload(decode=True) or b"").decode(errors="replace")
            if message["To"] in own or (is_news and mention.search(body)):
                path.unlink()
