"""A cheap phone with a match open: Chromium with a slowed processor, and the times that its trace shows."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

SCREEN = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SLOWDOWN = 6
FINGER_DOWN_SECONDS = 0.08

# Puts in the trace when a finger was lifted, when a board came by the socket, and when the page changed.
MARKS = """
addEventListener("pointerup", ({ timeStamp }) => performance.mark("lifted", { startTime: timeStamp }), true);
for (const name of ["board:choice", "board:drawn"])
  document.addEventListener(name, () => performance.mark(name));
WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => data.includes("data-seq") && performance.mark("pushed"));
  }
};
"""
# Not Playwright's own waiting, which keeps the page's thread busy at every frame.
SETTLED = """async (seq) => {
  const isSettled = () => Board.root.dataset.seq >= seq && !Board.playing && !document.getAnimations().length;
  do await new Promise((resolve) => setTimeout(resolve, 400));
  while (!isSettled());
}"""


class Trace:
    """Its times are in ms, on the clock of `time.monotonic`."""

    def __init__(self):
        self.began, self.events, self.main_thread_ms = 1000 * time.monotonic(), [], 0

    def time_of(self, name, after=0):
        return min(e["ts"] / 1000 for e in self.events if e["name"] == name and e["ts"] / 1000 >= after)

    def painted(self, mark, after=0):
        """When the first frame that was begun after this mark reached the screen."""
        rendered = self.time_of("Commit", self.time_of(mark, after))
        frames = [e for e in self.events if e["name"] == "AnimationFrame" and e["ph"] == "b"]
        frame = max((e for e in frames if e["ts"] / 1000 <= rendered), key=lambda e: e["ts"])
        shown = (e for e in self.events if e["name"] == "AnimationFrame::Presentation")
        return next(e["ts"] / 1000 for e in shown if e["args"]["id"] == frame["args"]["id"])


class Phone:
    categories = ("devtools.timeline", "disabled-by-default-devtools.timeline", "blink.user_timing")
    slowdown = SLOWDOWN

    @classmethod
    async def start(cls, browser, address, session):
        self = cls()
        context = await browser.new_context(base_url=address, service_workers="block", **SCREEN)
        await context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
        await context.add_init_script(MARKS)
        self.browser, self.page = browser, await context.new_page()
        await self.page.goto("/robots.txt")  # So that a match opens in the process that is being measured.
        self.devtools = await context.new_cdp_session(self.page)
        await self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        return self

    async def settle(self, seq=0):
        """Waits for the board with `seq` events, and for the end of its playback."""
        await asyncio.wait_for(self.page.evaluate(SETTLED, seq), 20)

    async def aim_at(self, element_id):
        """Its centre, after long enough that a tap there is not taken for a slip."""
        await asyncio.sleep(0.5)
        box = await self.page.locator(f'[id="{element_id}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap(self, x, y):
        await self.devtools.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        )
        await asyncio.sleep(FINGER_DOWN_SECONDS)
        await self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def nodes(self):
        """All that the page's process holds after a collection, in the document or not."""
        for _ in range(3):
            await self.devtools.send("HeapProfiler.collectGarbage")
        return (await self.devtools.send("Memory.getDOMCounters"))["nodes"]

    @asynccontextmanager
    async def measuring(self):
        """The phone is slow only meanwhile, since slowing it keeps a whole core busy."""
        await self.browser.start_tracing(categories=list(self.categories))
        await self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": self.slowdown})
        before = await self._main_thread_ms()
        trace = Trace()
        yield trace
        trace.main_thread_ms = await self._main_thread_ms() - before
        await self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        trace.events = json.loads(await self.browser.stop_tracing())["traceEvents"]

    async def _main_thread_ms(self):
        metrics = (await self.devtools.send("Performance.getMetrics"))["metrics"]
        return next(1000 * metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
