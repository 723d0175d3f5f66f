"""What server processes tell each other, over the channel layer."""

import asyncio
import logging
from typing import Literal, TypedDict

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from config.database import release_connection

logger = logging.getLogger(__name__)

GROUP = "servers"
SEND_TIMEOUT_SECONDS = 2


class MatchChanged(TypedDict):
    type: Literal["match"]
    match: int
    revision: int
    users: list[int]


class Signal(TypedDict):
    """Fires the event `tessera:<name>` on the pages that follow these topics."""

    type: Literal["signal"]
    name: str
    topics: list[str]


class Disconnect(TypedDict):
    type: Literal["disconnect"]
    user: int


class Sweep(TypedDict):
    """Compare every open match page with the database."""

    type: Literal["sweep"]


Message = MatchChanged | Signal | Disconnect | Sweep


async def broadcast(message: Message, group: str = GROUP) -> bool:
    """False if the channel layer is down."""
    try:
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            await get_channel_layer().group_send(group, message)
    except Exception as error:
        logger.warning("A push was lost: %s", type(error).__name__)
        return False
    return True


def broadcast_and_wait(message: Message, group: str = GROUP) -> bool:
    """For a thread. Redis may keep it waiting until the timeout."""
    release_connection()
    return async_to_sync(broadcast)(message, group)


def layer_works() -> bool:
    """Sends to a group that nobody has joined."""
    return broadcast_and_wait({"type": "sweep"}, "health")
