"""One listener on the channel layer per process, which sends each change to that process's sockets.

So a board is rendered once for each kind of viewer, and an idle socket costs the layer nothing.
"""

import asyncio
import contextvars
import itertools
import logging
from collections import deque
from collections.abc import Coroutine, Iterable
from typing import Any

from channels.layers import get_channel_layer

from games.fragments.match import MatchBoards
from games.models import Match

from . import frames, online, reads
from .messages import GROUP, SEND_TIMEOUT_SECONDS, Message, broadcast, broadcast_and_wait
from .reads import read
from .sockets import Audience, Socket

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 5
SWEEPS_PER_SESSION_CHECK = 6
GATHER_SECONDS = 0.15
"""How long a check that is not urgent waits, to share its query with others."""
MAX_ANNOUNCED_BOARDS = 16
"""More than the requests that a process answers at once."""


class Hub:
    def __init__(self) -> None:
        self.audience = Audience()
        self._tasks: set[asyncio.Task[None]] = set()
        self._boards_to_send: dict[int, bool] = {}
        self._users_to_recount: set[int] = set()
        self._joined: list[Socket] = []
        self._announced: deque[MatchBoards] = deque(maxlen=MAX_ANNOUNCED_BOARDS)
        self._channel = ""

    def start(self) -> None:
        if self._tasks:
            return
        self._loop = asyncio.get_running_loop()
        self._spawn(self._run_sweeps())

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def join(self, socket: Socket) -> None:
        """Add the socket. Shortly, send it the current count, and any move made while it was connecting."""
        self.start()
        self.audience.add(socket)
        if socket.match_id:
            if not self._joined:
                self._spawn(self._check_joined())
            self._joined.append(socket)
        if socket.user_id:
            self._recount([socket.user_id])

    def announce(self, message: Message, match: Match | None = None) -> None:
        """Pass on a committed change. Called on the thread that made it, with the match that it still holds.

        This process's pages get their boards from that match, which saves reading it again.
        """
        if not self._tasks or not self._loop.is_running():  # A worker or a command, which has no sockets.
            broadcast_and_wait(message)
            return
        try:
            if match:
                boards = MatchBoards(match)
                self._announced.append(boards)
                outdated = self.audience.outdated(match.pk, match.revision)
                for sockets, frame in frames.of_match(boards, outdated):
                    sending = self.audience.send_board(sockets, match.revision, frame)
                    # Waiting frees the interpreter for the loop, so the frame leaves before the next is made.
                    asyncio.run_coroutine_threadsafe(sending, self._loop).result(SEND_TIMEOUT_SECONDS)
        finally:
            # On the server's loop, so that a slow Redis keeps no request waiting.
            self._loop.call_soon_threadsafe(lambda: self._spawn(self._send(message)))

    def boards_of(self, match: Match) -> MatchBoards:
        """For a move's reply: the boards that `announce` has just rendered from this same object, if any."""
        announced = (each for each in self._announced.copy() if each.match is match)
        return next((each for each in announced if each.revision == match.revision), MatchBoards(match))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # An empty context, or the task would inherit a request's language and database state.
        task = self._loop.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("An update to open pages failed", exc_info=task.exception())

    async def _send(self, message: Message) -> None:
        if not await broadcast(message):
            await self._handle(message)  # Redis is down, but this process's own pages can still be told.

    async def _listen(self) -> None:
        while True:
            self._spawn(self._handle(await get_channel_layer().receive(self._channel)))

    async def _handle(self, message: Message) -> None:
        if message["type"] == "match":
            if self.audience.outdated(message["match"], message["revision"]):
                self._refresh(message["match"])
            self._recount(message["users"])
            for user_id in message["users"]:
                for socket in self.audience.following(f"user.{user_id}"):
                    if socket.match_id is None:  # A match's page lists no matches.
                        await socket.send(frames.signal("matches"))
        elif message["type"] == "signal":
            await self.audience.send_to_topics(message["topics"], frames.signal(message["name"]))
        elif message["type"] == "disconnect":
            await self.audience.disconnect(self.audience.following(f"user.{message['user']}"))
        elif message["type"] == "sweep":
            await self._sweep()

    def _refresh(self, match_id: int) -> None:
        """Send a match's sockets its current board. Changes made meanwhile cause one more send in all."""
        if match_id not in self._boards_to_send:
            self._spawn(self._send_boards(match_id))
        self._boards_to_send[match_id] = True

    async def _send_boards(self, match_id: int) -> None:
        try:
            while self._boards_to_send[match_id]:
                self._boards_to_send[match_id] = False
                revision, boards = await read(
                    reads.boards, match_id, self.audience.following(f"match.{match_id}")
                )
                for sockets, frame in boards:
                    await self.audience.send_board(sockets, revision, frame)
        finally:
            del self._boards_to_send[match_id]

    def _recount(self, user_ids: Iterable[int]) -> None:
        """Update these users' waiting counts shortly, so that boards go first and queries are shared."""
        present = {pk for pk in user_ids if self.audience.following(f"user.{pk}")}
        if present and not self._users_to_recount:
            self._spawn(self._send_counts())
        self._users_to_recount |= present

    async def _send_counts(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        user_ids, self._users_to_recount = self._users_to_recount, set()
        for user_id, count in (await read(reads.waiting_counts, user_ids)).items():
            for socket in self.audience.following(f"user.{user_id}"):
                if socket.waiting != count:
                    socket.waiting = count
                    await socket.send(frames.waiting(count))

    async def _run_sweeps(self) -> None:
        for number in itertools.count(1):
            try:
                await self._subscribe()
            except Exception as error:
                logger.warning("The channel layer is out of reach: %s", type(error).__name__)
            await asyncio.sleep(SWEEP_SECONDS)
            self._spawn(self._sweep())
            if number % SWEEPS_PER_SESSION_CHECK == 0:
                self._spawn(self._check_sessions())

    async def _subscribe(self) -> None:
        """Join the servers' group. Repeated, because membership expires and Redis may have been down."""
        layer = get_channel_layer()
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            if not self._channel:
                self._channel = await layer.new_channel()
                self._spawn(self._listen())
            await layer.group_add(GROUP, self._channel)

    async def _check_joined(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        joined, self._joined = self._joined, []
        await self._send_missed_boards(joined)

    async def _sweep(self) -> None:
        """Make up for lost pushes."""
        await self._send_missed_boards(self.audience.following("all"))

    async def _send_missed_boards(self, sockets: Iterable[Socket]) -> None:
        watching = [(s.match_id, s) for s in sockets if s.match_id]
        revisions = await read(reads.revisions, {match_id for match_id, _ in watching})
        for match_id, socket in watching:
            if socket.revision != revisions.get(match_id):
                self._refresh(match_id)

    async def _check_sessions(self) -> None:
        """Also corrects the waiting counts, and says again who is online."""
        sockets = self.audience.following("all")
        await read(online.report, {socket.user_id for socket in sockets if socket.user_id})
        self._recount(socket.user_id for socket in sockets if socket.user_id)
        await self.audience.disconnect(await read(reads.with_ended_sessions, sockets))


hub = Hub()
