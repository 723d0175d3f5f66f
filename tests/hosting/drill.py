"""Players who keep playing staged matches, whatever happens to the site."""

import asyncio
import json
import math
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.support.wire import Browser, board_after

MATCHES = [
    *({"game": game, "players": n, "seed": n} for game in ("otrixx", "ditic") for n in (2, 3, 4)),
    # These end, and are rated, while the faults strike.
    *({"game": "otrixx", "seed": last, "last": last} for last in range(2, 28, 5)),
]
LONGEST_SCRIPT = 28
ACTIONS_A_FAULT = 48


class Drill:
    def __init__(self, server):
        self.server = server
        self.matches = server.stage(MATCHES)["matches"]
        self.acknowledged = 0
        self.interrupted = 0
        self.allowed = 0

    async def run(self, *faults):
        """Plays to the end of the scripts, with a page on each match, and calls each fault on the way."""
        async with asyncio.timeout(300), asyncio.TaskGroup() as group:
            for match in self.matches:
                group.create_task(self._play(match))
                group.create_task(self._watch(match))
            for fault in faults:
                self.allowed += ACTIONS_A_FAULT
                while self.acknowledged < self.allowed - ACTIONS_A_FAULT * 3 // 4:
                    await asyncio.sleep(0.002)
                await asyncio.to_thread(fault)
            self.allowed = math.inf

    def check(self):
        """Every log is exactly its script, so no acknowledged action is missing or doubled."""
        code = (
            "import json; from games.models import Match; "
            "print(json.dumps([[e.text for e in m.events.all()] for m in Match.objects.order_by('pk')]))"
        )
        logs = json.loads(self.server.manage("shell", "-v0", "-c", code).stdout)
        assert logs == [match["events"][: _length(match)] for match in self.matches]
        assert any(len(match["actions"]) <= LONGEST_SCRIPT for match in self.matches), "no match was rated"
        self.server.verify()

    async def _play(self, match):
        browsers = {
            colour: Browser(self.server.port, session) for colour, session in match["sessions"].items()
        }
        for seq, colour, action in match["actions"][:LONGEST_SCRIPT]:
            while self.acknowledged >= self.allowed:
                await asyncio.sleep(0.02)
            in_doubt = False
            while (status := await self._send(browsers[colour], match["id"], seq, action)) == 503:
                in_doubt = True
                self.interrupted += 1
                await asyncio.sleep(0.2)
            # A retry is stale when the try whose answer was lost did commit.
            assert status == 200 or (status == 409 and in_doubt), (match["id"], seq, status)
            self.acknowledged += 1
        for browser in browsers.values():
            browser.close()

    async def _send(self, browser, *move):
        try:
            return (await browser.act(*move))[0]
        except (OSError, EOFError):
            return 503

    async def _watch(self, match):
        """Like a page, it reconnects only when its socket closes, and must end up on the last position."""
        while True:
            with suppress(OSError, WebSocketException):
                async with Browser(self.server.port).socket(f"/ws/matches/{match['id']}/") as socket:
                    return await board_after(socket, _length(match) - 1)
            await asyncio.sleep(0.2)


def _length(match):
    rest = match["actions"][LONGEST_SCRIPT:]
    return rest[0][0] if rest else len(match["events"])
