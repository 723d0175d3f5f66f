"""What every way of reaching a player has to do. docs/developers/notifications.md lists the channels."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from .models import OutboxItem, Receiver

Message = list[OutboxItem]
"""Items that are told together, oldest first."""


class Answer(NamedTuple):
    """What became of one message."""

    problem: str = ""
    status: int | None = None
    retry_after_seconds: int = 0


class Channel(ABC):
    """One delivery to one receiver. The worker calls `write`, `send` and `record`, in that order."""

    is_for_programs = False
    """Programs get every event at once. People are spared some, as `pending.py` describes."""
    can_be_switched_off = True
    pause_after_sending = timedelta()
    max_messages_at_once = 1
    max_receivers_per_host: int
    """So that a service which is down for all its users leaves threads for the other services."""

    def __init__(self, receiver: Receiver) -> None:
        self.receiver, self.user = receiver, receiver.user

    @staticmethod
    @abstractmethod
    def takes(item: OutboxItem) -> bool:
        """Whether such an item ever goes this way."""

    @abstractmethod
    def is_open(self) -> bool:
        """Whether the receiver may be sent anything now. If not, its items are dropped."""

    @abstractmethod
    def message_key(self, item: OutboxItem) -> Hashable:
        """Items with the same key go in one message."""

    @abstractmethod
    def earliest(self, item: OutboxItem) -> datetime:
        """The first moment at which it may be sent, apart from quiet hours."""

    def receivers_sharing_a_limit(self) -> QuerySet[Receiver]:
        """Those that must wait when this one's service says to slow down, even if not for how long."""
        return Receiver.objects.none()

    @abstractmethod
    def write(self, messages: list[Message]) -> None:
        """Put the messages into words, ready to be sent."""

    @abstractmethod
    def send(self) -> list[Answer]:
        """An answer for each message. It runs on a thread of its own, and makes no query."""

    def record(self) -> None:  # noqa: B027
        """Store anything else that this channel keeps about a send."""
