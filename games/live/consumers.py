"""Every page keeps one socket. On it, the page sends heartbeats, and is sent what has changed."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from channels import auth
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth.models import AnonymousUser

from accounts import cookies, outsiders
from accounts.models import User
from games import permissions
from games.fragments.match import MatchBoards
from games.live import frames, online, presence, stamps
from games.live.hub import hub
from games.live.reads import read, read_for_new_socket
from games.live.sockets import RELOAD, Socket
from games.models import Match

MAX_MESSAGES_PER_MINUTE = 60
FLOODED = 4429
MAX_CONNECTING = 2000

room_to_connect = asyncio.Semaphore(MAX_CONNECTING)


class Admitted(NamedTuple):
    """All that a new socket needs of the database, read in one go."""

    socket: Socket | None
    """None if its page is outdated."""
    revision: int = 0
    boards: Sequence[tuple[list[Socket], str | None]] = ()
    """Empty if its page already shows the match as it stands."""


class PageConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = None  # Only the hub listens to the channel layer.
    socket: Socket | None = None
    minute = 0
    messages_this_minute = 0
    looking_page = ""
    """Names this page while its player is looking at it."""

    async def connect(self) -> None:
        admitted = None
        if not room_to_connect.locked():
            async with room_to_connect:
                admitted = await read_for_new_socket(self._admit)
        if admitted is None:
            await self.close()
            return
        await self.accept()
        if admitted.socket is None:
            await self.close(RELOAD)
            return
        self.socket = admitted.socket
        hub.join(self.socket)
        for sockets, frame in admitted.boards:
            await hub.audience.send_board(sockets, admitted.revision, frame)

    async def disconnect(self, code: int) -> None:
        if self.socket:
            hub.audience.remove(self.socket)
            await self._report_presence(self.socket, None)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Any message is a heartbeat. "looking" also says that the player is at the table."""
        if self.socket and await self._count_message():
            await self.send(frames.heartbeat(self.socket.revision))
            await self._report_presence(self.socket, text_data)

    async def _count_message(self) -> bool:
        """False if there have been too many, which closes the socket."""
        now = time.time()
        if self.minute != now // 60:
            self.minute, self.messages_this_minute = int(now // 60), 0
        self.messages_this_minute += 1
        if self.messages_this_minute == MAX_MESSAGES_PER_MINUTE + 1:
            await self.close(FLOODED)
        return self.messages_this_minute <= MAX_MESSAGES_PER_MINUTE

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread for each message, to close connections that we never open here.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def _report_presence(self, socket: Socket, message: str | None) -> None:
        if message == "looking" and socket.match_id and socket.user_id:
            self.looking_page = self.looking_page or secrets.token_hex(8)
            colours = await read(presence.report_looking, socket.match_id, socket.user_id, self.looking_page)
            await self.send(frames.present(colours))
        elif page := self.looking_page:
            self.looking_page = ""
            await read(presence.report_leaving, socket.match_id, socket.user_id, page)

    def _query(self, name: str) -> str:
        return parse_qs(self.scope["query_string"].decode("latin-1")).get(name, [""])[0]

    def _read_user(self) -> User | AnonymousUser:
        """As the session now stands, since it may have ended after the socket was opened."""
        session = cookies.session_of(self.scope["cookies"])
        return auth.get_user.func({"session": session})  # Unwrapped, as this already runs on a thread.

    def _is_outdated(self, user: User | AnonymousUser) -> bool:
        return self._query("stamp") not in ("", stamps.stamp_for(user))

    def _admit(self) -> Admitted | None:
        user = self._read_user()
        # First, as a restore may have taken away its match or its session, and a refused page only retries.
        if self._is_outdated(user):
            return Admitted(None)
        if outsiders.is_shut_out(user):
            return None
        options = self.scope["url_route"]["kwargs"]
        language = self._query("language")
        socket = Socket(
            self.send,
            self.close,
            language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE,
            **options,
        )
        if user.is_authenticated:
            socket.user_id = user.pk
            online.report([user.pk])
            socket.session_key = cookies.session_of(self.scope["cookies"]).session_key or ""
            socket.auth_hash = user.get_session_auth_hash()
        admitted = Admitted(socket)
        if socket.match_id is None:
            return admitted
        match = Match.find(socket.match_id)
        if match is None or not permissions.may_see_match(user, match):
            return None
        socket.sees_private = match.private and match.seat_of(user) is None
        if self._query("revision") == str(match.revision):
            socket.revision = match.revision
            return admitted
        boards = list(frames.of_match(MatchBoards(match), [socket]))
        return admitted._replace(revision=match.revision, boards=boards)
