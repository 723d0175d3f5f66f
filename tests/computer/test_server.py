"""The computer on a real server, which is killed under it."""

import psutil
import pytest

from tests.support.script import Script
from tests.support.server import FIXED_DICE, Server, wait_for
from tests.support.thinking import has_ended

pytestmark = pytest.mark.standalone


def test_a_match_outlives_the_thinking_process_and_the_server(tmp_path):
    with (
        Server(tmp_path, TESSERA_API_CALLS_PER_MINUTE="100000", **FIXED_DICE) as server,
        Script(server) as script,
    ):
        thinkers = psutil.Process(server.process.pid).children
        assert thinkers() == []
        match = script.await_turn(script.hand_over(script.open_match("otrixx", "8", "1")))
        [first] = thinkers()
        first.kill()
        match = script.await_turn(script.hand_over(match))

        # Stopped, so that the computer's turn is certainly unplayed when the server dies.
        [second] = thinkers()
        second.suspend()
        try:
            match = script.hand_over(match)
            server.kill()
        finally:
            second.resume()
        wait_for(lambda: has_ended(second))

        server.start()
        assert script.await_turn(match)["seq"] > match["seq"]
        server.verify()
