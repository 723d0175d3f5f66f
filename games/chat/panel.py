"""What the chat's templates are given."""

from typing import Any

from . import reading
from .access import Room


def context(room: Room, before: int | None = None) -> dict[str, Any]:
    page = reading.page(room, before)
    refusal = room.refusal
    return {
        "match": room.match,
        "room": room,
        "page": page,
        "before": before,
        "refusal": refusal,
        "version": f"{page.version}.{refusal.code if refusal else ''}",
    }
