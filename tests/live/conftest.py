import asyncio
import json

import pytest
from channels.db import database_sync_to_async
from channels.layers import channel_layers
from channels.testing import WebsocketCommunicator
from django.conf import settings

from config.asgi import application
from games.live import consumers, push
from games.live.hub import Hub
from games.matches.views import match as match_views


class Page(WebsocketCommunicator):
    async def board(self):
        """The next board fragment, skipping other frames."""
        while not (frame := await self.receive_from(10)).lstrip().startswith("<"):
            pass
        return frame

    async def told(self, key):
        """The value in the next JSON frame that has this key."""
        return (await self.message_with(key))[key]

    async def message_with(self, key):
        while True:
            frame = await self.receive_from(10)
            if frame.startswith("{") and key in (message := json.loads(frame)):
                return message

    async def closed(self):
        while (message := await self.receive_output(10))["type"] != "websocket.close":
            pass
        return message.get("code")


@pytest.fixture
async def hub(transactional_db, monkeypatch):
    """A hub and a channel layer of this test's own, as both belong to one event loop."""
    channel_layers.backends.clear()
    hub = Hub()
    for module in (consumers, push, match_views):
        monkeypatch.setattr(module, "hub", hub)
    yield hub
    await hub.stop()


@pytest.fixture
async def open_page(hub, client_for):
    """Connects a socket, and gives None if it is refused."""
    pages = []

    async def connect(path, user=None, origin="http://localhost"):
        headers = [(b"host", b"localhost"), *([(b"origin", origin.encode())] if origin else [])]
        if user:
            client = await database_sync_to_async(client_for)(user)
            session = client.cookies[settings.SESSION_COOKIE_NAME]
            headers.append((b"cookie", f"{session.key}={session.value}; csrftoken=browser".encode()))
        page = Page(application, path, headers)
        pages.append(page)
        accepted, _ = await page.connect(10)
        await asyncio.sleep(0.05)
        return page if accepted else None

    yield connect
    for page in pages:
        await page.disconnect()
