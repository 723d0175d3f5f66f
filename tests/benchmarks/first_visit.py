"""A first visit to a late four-player match on a slow phone, against the baseline.

Run with `python -m tests.benchmarks.first_visit [GAME...]`. It needs Chromium.
"""

import shutil
import sys
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.baseline import both_servers, compare
from tests.benchmarks.relay import Relay
from tests.benchmarks.slow_phone import SCREEN, SLOWDOWN
from tests.support.chromium import QUIET

LATE = {"otrixx": {"seed": 1, "last": 10}, "ditic": {"seed": 1, "at": 250}}
LINK = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
VISITS = 5
MAX_TIME, MAX_FILES = 0.5, 12

# The scripts offer the player's choices, so the board can be played once a frame has shown them.
REPORT_PLAYABLE = """
requestAnimationFrame(function check() {
  if (!document.querySelector(".spot.lit, .tray button")) requestAnimationFrame(check);
  else setTimeout(() => console.info(performance.now()));
});
"""
LAST_FILE = """Math.max(...performance.getEntriesByType("resource")
  .filter(({ name }) => /static.*[.](css|js)$/.test(name)).map(({ responseEnd }) => responseEnd))"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


def new_phone(browser, session):
    """With an empty cache. Cookies ignore the port, so this one also goes through a relay."""
    context = browser.new_context(**SCREEN)
    context.add_cookies([{**session, "url": "http://127.0.0.1"}])
    return context


def traffic(browser, server, path, session):
    """The paths that a first visit asks for, and the bytes that it receives, with headers and frames."""
    with Relay(server.port) as relay, new_phone(browser, session) as phone:
        page, addresses = phone.new_page(), []
        phone.on("request", lambda request: addresses.append(request.url))
        page.goto(relay.url + path, wait_until="networkidle", timeout=120_000)
        page.wait_for_selector("#live[data-state=open]", state="attached")
        page.wait_for_timeout(1000)
        assert all(address.startswith(relay.url) for address in addresses), "It asked another host"
        return relay.paths, relay.bytes_received


def times(browser, server, path, session):
    """The ms until the last style sheet or script had arrived, and until the board could be played."""
    with new_phone(browser, session) as phone:
        page = phone.new_page()
        page.goto(f"{server.url}/healthz")  # Starts the tab's process, which is not slowed.
        page.add_init_script(REPORT_PLAYABLE)
        tools = phone.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", LINK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        # Evaluating anything would count as a gesture, after which Chromium does more work as a page loads.
        with page.expect_console_message(lambda message: message.type == "info") as playable:
            page.goto(server.url + path, wait_until="commit")
        return page.evaluate(LAST_FILE), float(playable.value.text)


def late_match(server, game):
    """The server, the match's address, and the session of the player to act."""
    (match,) = server.stage([{"game": game, "players": 4, **LATE[game]}])["matches"]
    _, colour, _ = match["actions"][0]
    return server, f"/matches/{match['id']}/", {"name": "sessionid", "value": match["sessions"][colour]}


def measure(browser, servers, game):
    sites = [late_match(server, game) for server in servers]
    (old_files, _), (files, _) = (traffic(browser, *site) for site in sites)
    print(f"Files, {game}: {len(files)} (target: {MAX_FILES}); the baseline {len(old_files)}")
    visits = [[times(browser, *site) for site in sites] for _ in range(VISITS)]
    (old_arrived, old), (arrived, new) = (
        map(median, zip(*each, strict=True)) for each in zip(*visits, strict=True)
    )
    compare(f"Until playable, {game}", old, new, MAX_TIME)
    print(f"  Its styles and scripts had arrived after {arrived:.0f} ms, against {old_arrived:.0f} ms")
    return len(files) <= MAX_FILES and new <= MAX_TIME * old


if __name__ == "__main__":
    with both_servers() as servers, chromium() as browser:
        met = [measure(browser, servers, game) for game in sys.argv[1:] or LATE]
    sys.exit(not all(met))
