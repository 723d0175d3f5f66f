"""A light client for load and fault tests. It shares two cores with the server, so it does very little."""

import asyncio
import re
from urllib.parse import urlencode

from websockets.asyncio.client import connect

CSRF = "a" * 32
HTMX = "HX-Request: true"


class Browser:
    """One session's kept-alive connection to a server on loopback."""

    def __init__(self, port, session=""):
        self.port, self.streams = port, None
        self.sign_in(session)

    def sign_in(self, session):
        self.cookies = f"csrftoken={CSRF}; sessionid={session}"

    async def get(self, path, *headers):
        return await self._ask("GET", path, "", *headers)

    async def act(self, match_id, seq, action):
        return await self.post(f"/matches/{match_id}/act/", {"seq": seq, "action": action}, HTMX)

    async def post(self, path, fields, *headers):
        return await self._ask("POST", path, urlencode(fields), *headers)

    def socket(self, path, open_timeout=30):
        return connect(
            f"ws://127.0.0.1:{self.port}{path}",
            origin=f"http://127.0.0.1:{self.port}",
            additional_headers={"Cookie": self.cookies},
            ping_interval=None,
            open_timeout=open_timeout,
            max_queue=None,
            proxy=None,
        )

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def _ask(self, method, path, body, *headers):
        """The status and the body, still compressed. Raises OSError or EOFError if the server is gone."""
        head = [f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}", f"Cookie: {self.cookies}"]
        head += ["Accept-Encoding: gzip", f"Content-Length: {len(body)}", *headers]
        if method == "POST":
            head += [f"X-CSRFToken: {CSRF}", "Content-Type: application/x-www-form-urlencoded"]
        try:
            self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.streams
            writer.write("\r\n".join([*head, "", body]).encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", answer)
            return int(answer[9:12]), await reader.readexactly(int(length[1]) if length else 0)
        except BaseException:
            self.close()
            raise


async def board_after(socket, seq):
    """Waits for a board with more than `seq` events."""
    while True:
        found = re.search(r'data-seq="(\d+)"', frame := await socket.recv())
        if found and int(found[1]) > seq:
            return frame
