"""Every page keeps one socket. It only listens: moves are HTTP requests."""

import json
import time
from typing import Any
from urllib.parse import parse_qs

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.urls import path

from games.live.hub import hub
from games.live.reads import read
from games.live.sockets import Socket
from games.models import Match

MAX_MESSAGES_PER_MINUTE = 60
FLOODED = 4429


class PageConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = None  # The hub listens for all.
    socket: Socket | None = None
    minute = 0
    heard = 0

    async def connect(self) -> None:
        self.socket = await read(self._admit)
        if self.socket is None:
            await self.close()
            return
        await self.accept()
        hub.join(self.socket)

    async def disconnect(self, code: int) -> None:
        if self.socket:
            hub.audience.remove(self.socket)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Whatever a page says is its heartbeat. The answer carries the time, for count-downs."""
        now = time.time()
        if self.minute != now // 60:
            self.minute, self.heard = int(now // 60), 0
        self.heard += 1
        if self.heard <= MAX_MESSAGES_PER_MINUTE:
            await self.send(json.dumps({"now": round(now * 1000)}))
        elif self.heard == MAX_MESSAGES_PER_MINUTE + 1:
            await self.close(FLOODED)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread for each message, to close connections that we never open here.
        await getattr(self, message["type"].replace(".", "_"))(message)

    def _admit(self) -> Socket | None:
        user, options = self.scope["user"], self.scope["url_route"]["kwargs"]
        language = parse_qs(self.scope["query_string"].decode("latin-1")).get("language", [""])[0]
        socket = Socket(
            self.send,
            self.close,
            language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE,
            **options,
        )
        if user.is_authenticated:
            socket.user_id = user.pk
            socket.session_key = self.scope["session"].session_key
            socket.auth_hash = user.get_session_auth_hash()
        if socket.match_id is not None:
            match = Match.objects.filter(pk=socket.match_id).first()
            if match is None or not match.visible_to(user):
                return None
            socket.sees_private = match.private and match.seat_of(user) is None
        return socket


websocket_urlpatterns = [
    path("ws/", PageConsumer.as_asgi()),
    path("ws/lobby/", PageConsumer.as_asgi(), {"lobby": True}),
    path("ws/matches/<int:match_id>/", PageConsumer.as_asgi()),
]
