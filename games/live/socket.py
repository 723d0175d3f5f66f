from collections.abc import Awaitable, Callable
from dataclasses import dataclass


@dataclass(eq=False, slots=True)
class Socket:
    """What the hub knows of one open page."""

    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    language: str
    user_id: int | None = None
    session_key: str = ""
    auth_hash: str = ""
    sees_private: bool = False
    match_id: int | None = None
    lobby: bool = False
    # What it was last sent.
    revision: int = -1
    waiting: int = -1

    @property
    def topics(self) -> list[str]:
        topics = {
            f"user.{self.user_id}": self.user_id,
            f"match.{self.match_id}": self.match_id,
            "lobby": self.lobby,
        }
        return ["all", *(topic for topic, followed in topics.items() if followed)]
