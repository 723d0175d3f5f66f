"""A class behind one address arrives all at once, at a server on one core.

Run with `python -m tests.benchmarks.classroom [GAME...]`. See docs/developers/performance.md.
"""

import asyncio
import gzip
import os
import re
import sqlite3
import sys
import time
from bisect import bisect
from collections import Counter
from contextlib import closing, suppress
from html import unescape

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.benchmarks.baseline import both_servers, compare
from tests.support.wire import HTMX, Browser, board_after

PUPILS, REVIEWS = 40, 5
PASSWORD = "three quiet lanterns"
PATIENCE_SECONDS = 30
WINDOW_SECONDS = 10
"""The server limits the requests from one address in this time."""
ADDRESSES = {"otrixx": "198.18.0.1", "ditic": "198.18.0.2"}
"""What a proxy would report for each game's class. Limits by address do not count loopback."""
SEATS = "SELECT username, match_id FROM games_seat JOIN accounts_user ON accounts_user.id = user_id"


class Network:
    """A class's router: its address, when each request left it, and the refusals that came back."""

    def __init__(self, address):
        self.headers, self.sent, self.refusals = {"X-Forwarded-For": address}, [], Counter()
        self.longest_wait = 0

    async def refused(self, status):
        """A page then tries again by itself."""
        self.refusals[status] += 1
        await asyncio.sleep(2)

    def busiest(self):
        return max(bisect(self.sent, at + WINDOW_SECONDS) - index for index, at in enumerate(self.sent))


class Person:
    """A new browser, which loads each page's files, opens its socket and polls. A time-out raises."""

    def __init__(self, server, name, network):
        self.server, self.name, self.network = server, name, network
        self.files, self.page, self.socket, self.polling = set(), None, None, None
        self.http = httpx.AsyncClient(
            base_url=server.url,
            headers=network.headers,
            timeout=PATIENCE_SECONDS,
            limits=httpx.Limits(max_connections=6),
            trust_env=False,
            verify=False,  # There is no TLS, and loading the root certificates is slow.
        )

    async def ask(self, path, data=None, headers=None):
        if not path.startswith("/static/"):
            self.network.sent.append(time.monotonic())
        answer = await self.http.request("GET" if data is None else "POST", path, data=data, headers=headers)
        self.network.longest_wait = max(self.network.longest_wait, answer.elapsed.total_seconds())
        if answer.status_code in (429, 503):
            await self.network.refused(answer.status_code)
            return await self.ask(path, data, headers)
        assert answer.status_code in (200, 204, 302, 303, 422), f"{answer.status_code} for {path}"
        return await self.ask(answer.headers["Location"]) if answer.is_redirect else answer

    async def open(self, path, data=None):
        """Returns the path that it leads to."""
        await self.leave_page()
        self.page = await self.ask(path, data)
        files = set(re.findall(r'(?:src|href)="(/static/[^"#]+)', self.page.text)) - self.files
        self.files |= files
        await asyncio.gather(*map(self.ask, files))
        if socket := re.search(r'data-path="(/ws/[^"]*)"', self.page.text):
            await self.connect(socket[1])
        if poll := re.search(r'hx-get="([^"]+)"[^>]*every (\d+)s', self.page.text):
            self.polling = asyncio.create_task(self.poll(unescape(poll[1]), int(poll[2])))
        return self.page.url.path

    async def poll(self, path, seconds):
        while True:
            await asyncio.sleep(seconds)
            await self.ask(path, headers={"HX-Request": "true"})

    async def connect(self, path):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)
        while not self.socket:
            self.network.sent.append(time.monotonic())
            try:
                self.socket = await connect(
                    f"ws://127.0.0.1:{self.server.port}{path}",
                    origin=self.server.url,
                    additional_headers={**self.network.headers, "Cookie": cookies},
                    open_timeout=PATIENCE_SECONDS,
                    max_queue=None,
                    proxy=None,
                )
            except InvalidStatus:
                await self.network.refused("socket")

    def tokens(self):
        """The hidden fields that every form of the page has."""
        return dict(
            re.findall(r'name="(csrfmiddlewaretoken|once|generation)" value="([^"]*)"', self.page.text)
        )

    async def send(self, path, **fields):
        return await self.open(path, self.tokens() | fields)

    async def leave_page(self):
        if self.polling:
            self.polling.cancel()
            with suppress(asyncio.CancelledError):
                await self.polling
        if self.socket:
            await self.socket.close()
        self.socket = self.polling = None

    async def close(self):
        await self.leave_page()
        await self.http.aclose()


async def sign_up(person):
    """With a slip in the second password at first."""
    await person.open("/")
    path = await person.open("/accounts/signup/")
    for again, leads_to in ("slip", path), (PASSWORD, "/"):
        if "/signup/prepare/" in person.page.text:
            await person.ask(f"{path}prepare/", person.tokens() | {"username": person.name})
        assert await person.send(path, username=person.name, password1=PASSWORD, password2=again) == leads_to


async def log_in(person):
    """After logging out, and with a wrong password at first."""
    await person.send("/accounts/logout/")
    path = await person.open("/accounts/login/")
    for password, leads_to in ("slip", path), (PASSWORD, "/"):
        assert await person.send(path, login=person.name, password=password) == leads_to


async def everyone(pupils, step):
    async with asyncio.TaskGroup() as group:
        for pupil in pupils:
            group.create_task(step(pupil))


async def gather_in_a_group(teacher, pupils, game):
    """Returns the form that starts the round."""
    await teacher.open("/groups/")
    group = await teacher.send("/groups/", name="Class")
    await teacher.open(f"{group}members/")
    link = re.search(r"/groups/invite/[\w-]+/", teacher.page.text)[0]

    async def join(pupil):
        await pupil.open(link)
        assert await pupil.send(link) == group

    await everyone(pupils, join)
    await teacher.open(group)
    return f"{group}tournament/", {"game": game, "minutes": 45}


async def gather_in_a_tournament(teacher, pupils, game):
    """The baseline has no groups, so its class enters a tournament by a link."""
    await teacher.open("/tournaments/new/")
    terms = {"game": game, "players": 2, "system": "swiss", "rounds": 3, "clock": "5+10"}
    cup = await teacher.send("/tournaments/new/", name="Class", **terms)

    async def join(pupil):
        await pupil.open(cup)
        await pupil.send(f"{cup}join/")

    await everyone(pupils, join)
    return f"{cup}start/", {}


async def start_round(teacher, pupils, path, fields):
    """Until every pupil has a board. The database stands in for the call that takes each to their match."""
    await teacher.send(path, **fields)

    async def sit_down(pupil):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (match := matches_by_name(pupil.server).get(pupil.name)):
                await asyncio.sleep(0.2)
            await pupil.open(f"/matches/{match}/")
            await board_after(pupil.socket, 0)

    await everyone(pupils, sit_down)


def matches_by_name(server):
    with closing(sqlite3.connect(server.data_dir / "tessera.sqlite3")) as database:
        return dict(database.execute(SEATS))


async def lesson(server, game, gather):
    """The seconds that each step takes the whole class, and its network."""
    network, seconds = Network(ADDRESSES[game]), {}
    teacher, *pupils = (Person(server, f"{game}{n}", network) for n in range(100, 101 + PUPILS))

    async def timed(name, step):
        began = time.perf_counter()
        result = await asyncio.wait_for(step, 120)
        seconds[name] = time.perf_counter() - began
        return result

    try:
        await sign_up(teacher)
        await timed("sign up", everyone(pupils, sign_up))
        await timed("log in", everyone(pupils, log_in))
        form = await timed("gather", gather(teacher, pupils, game))
        await timed("reach their boards", start_round(teacher, pupils, *form))
    finally:
        await everyone([teacher, *pupils], Person.close)
    return seconds, network


async def reviews(name, server, game):
    """Several ask at once, and each watches the waiting page until the first two reviews are done."""
    terms = [{"game": game, "seed": seed, "at": 1000} for seed in range(REVIEWS)]
    matches = (await asyncio.to_thread(server.stage, terms))["matches"]
    paths = {f"/matches/{each['id']}/review/": next(iter(each["sessions"].values())) for each in matches}
    browsers = {path: Browser(server.port, session) for path, session in paths.items()}
    asked = await asyncio.gather(*(browser.post(path, {}) for path, browser in browsers.items()))
    assert {status for status, _ in asked} == {302}
    shown = {path: [] for path in paths}
    async with asyncio.timeout(120):
        while len(browsers) > REVIEWS - 2:
            for path, browser in list(browsers.items()):
                status, body = await browser.get(path, HTMX)
                assert status == 200
                if body:
                    shown[path].append(_queue_place(body))
                else:
                    browsers.pop(path).close()
            await asyncio.sleep(0.5)
    for browser in browsers.values():
        browser.close()
    seen = sorted(([*dict.fromkeys(places)] for places in shown.values()), key=str)
    print(
        f"What {REVIEWS} reviews' pages showed in turn (a number is of those ahead), {game}, {name}: {seen}",
        flush=True,
    )


def _queue_place(body):
    text = (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()
    return re.search(r"\d+(?= match\w* \w+ ahead)|next(?=\.)|Analysing", text)[0]


def compare_lessons(baseline, today, game):
    """Whether today's server refused nobody."""
    old, old_network = asyncio.run(lesson(baseline, game, gather_in_a_tournament))
    new, network = asyncio.run(lesson(today, game, gather_in_a_group))
    for step in new:
        compare(f"{PUPILS} pupils {step}, {game}", old[step], new[step], "none", "s")
    print(
        f"Refused, {game}: {dict(network.refusals) or 'nobody'} (target: nobody), against "
        f"{dict(old_network.refusals) or 'nobody'} at the baseline, whose class gathered in a tournament. "
        f"The busiest {WINDOW_SECONDS} s had {network.busiest()} requests, without static files. "
        f"The longest wait for one was {network.longest_wait:.1f} s",
        flush=True,
    )
    return not network.refusals


def main(games):
    first, *others = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [first])  # The servers, and all that they start, inherit it.
    with both_servers(TESSERA_TRUSTED_PROXIES="1") as (baseline, today):
        os.sched_setaffinity(0, others or [first])
        met = [compare_lessons(baseline, today, game) for game in games]
        for name, server in ("baseline", baseline), ("today", today):
            asyncio.run(reviews(name, server, games[0]))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:] or [*ADDRESSES]))
