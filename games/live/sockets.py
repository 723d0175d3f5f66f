"""This process's open sockets, by topic: a user, a match or the lobby."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

RELOAD = 4401
"""On this close code, a page polls to learn whether it should reload."""


@dataclass(eq=False, slots=True)
class Socket:
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    language: str
    user_id: int | None = None
    session_key: str = ""
    auth_hash: str = ""
    sees_private: bool = False
    match_id: int | None = None
    lobby: bool = False
    # What its page has.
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


class Audience:
    """All open sockets. Change it only on the server's loop. Any thread may call `following`."""

    def __init__(self) -> None:
        self._topics: defaultdict[str, set[Socket]] = defaultdict(set)

    def add(self, socket: Socket) -> None:
        for topic in socket.topics:
            self._topics[topic].add(socket)

    def remove(self, socket: Socket) -> None:
        for topic in socket.topics:
            self._topics[topic].discard(socket)
            if not self._topics[topic]:
                del self._topics[topic]

    def following(self, topic: str) -> list[Socket]:
        return list(self._topics.get(topic, ()))

    def outdated(self, match_id: int, revision: int) -> list[Socket]:
        """Those that follow the match, and have yet to be sent this revision of it."""
        return [socket for socket in self.following(f"match.{match_id}") if socket.revision < revision]

    async def send_to_topics(self, topics: Iterable[str], frame: str) -> None:
        for topic in topics:
            for socket in self.following(topic):
                await socket.send(frame)

    async def send_board(self, sockets: Iterable[Socket], revision: int, frame: str | None) -> None:
        """Send a match's frame to those that have no newer one. None disconnects them."""
        if frame is None:
            return await self.disconnect(sockets)
        for socket in sockets:
            if socket.revision < revision:
                socket.revision = revision
                await socket.send(frame)
        return None

    async def disconnect(self, sockets: Iterable[Socket]) -> None:
        for socket in sockets:
            self.remove(socket)
            await socket.close(RELOAD)
