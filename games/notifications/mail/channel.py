"""Mail: one message for all that a player has waiting."""

import logging
from collections.abc import Hashable
from datetime import datetime, time, timedelta
from functools import cached_property

from django.utils import timezone

from accounts import mail_failures
from accounts.models import MailFailure, User
from games.notifications import outbox, quiet_hours
from games.notifications.channel import Answer, Channel, Message
from games.notifications.models import OutboxItem, Receiver

from . import emails

logger = logging.getLogger(__name__)

DIGEST_LOCAL_TIME = time(8)


class Mail(Channel):
    can_be_switched_off = False  # The fault is usually the site's own mail server's.
    pause_after_sending = timedelta(minutes=10)
    max_receivers_per_host = 4
    failure: MailFailure | None = None

    @staticmethod
    def takes(item: OutboxItem) -> bool:
        return item.is_for_mail

    @cached_property
    def address(self) -> str:
        return self.user.verified_email

    def is_open(self) -> bool:
        """Also for a suspended player, who is told why."""
        is_a_player = self.user.is_active and self.user.kind == User.Kind.PERSON
        return is_a_player and self.user.mail != User.Mail.OFF and bool(self.address)

    def message_key(self, item: OutboxItem) -> Hashable:
        return None

    def earliest(self, item: OutboxItem) -> datetime:
        """A warning or a reminder never waits for the digest, which could come too late."""
        if item.kind in (OutboxItem.Kind.WARNING, OutboxItem.Kind.REMINDER):
            return item.created_at
        earliest = item.created_at + outbox.MAIL_DELAY
        if self.user.mail != User.Mail.DAILY:
            return earliest
        local = timezone.localtime(earliest, quiet_hours.zone_of(self.user))
        day = local.date() + timedelta(days=local.time() > DIGEST_LOCAL_TIME)
        return datetime.combine(day, DIGEST_LOCAL_TIME, local.tzinfo)

    def write(self, messages: list[Message]) -> None:
        [items] = messages
        self.email = emails.compose(self.user, self.address, items)

    def send(self) -> list[Answer]:
        try:
            self.email.send()
        except Exception as error:
            self.failure = mail_failures.describe(error)
            logger.warning("Mail for user %s failed: %s", self.user.pk, self.failure.detail)
        return [Answer(Receiver.Problem.REFUSED if self.failure else "")]

    def record(self) -> None:
        mail_failures.record(self.user.pk, self.address, self.failure)
