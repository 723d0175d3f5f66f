"""The loop that empties the outbox, for mail and for alerts.

A worker claims a recipient, sends with no transaction open, and only then deletes what was queued. If the
worker is killed, the claim expires and the message is sent again, at worst as a duplicate.
"""

from collections.abc import Callable, Collection, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Protocol, TypeVar

POLL_SECONDS = 0.5


class Delivery(Protocol):
    """What is ready to go to one claimed recipient."""

    def send(self) -> Any:
        """Runs on a thread of its own, and makes no query."""

    def store_outcome(self, sent: Future[Any]) -> None:
        """Also releases the claim."""


D = TypeVar("D", bound=Delivery)


def send_all(claim_due: Callable[[Collection[D]], Iterable[D]], threads: int) -> None:
    """Send until nothing is due. `claim_due` gets the deliveries under way, and yields new ones.

    It is asked again while those are waited for, so a recipient that never answers delays no other.
    """
    under_way: dict[Future[Any], D] = {}

    def store_finished(timeout: float | None) -> None:
        for sent in wait(under_way, timeout, FIRST_COMPLETED).done:
            under_way.pop(sent).store_outcome(sent)

    with ThreadPoolExecutor(threads, thread_name_prefix="sender") as senders:
        while True:
            claimed = False
            for delivery in claim_due(under_way.values()):
                under_way[senders.submit(delivery.send)], claimed = delivery, True
                store_finished(None if len(under_way) == threads else 0)
            if not claimed and not under_way:
                return
            store_finished(POLL_SECONDS)
