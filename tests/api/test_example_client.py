"""The client in docs/developers/api.md, run as printed against a real server."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.support.server import ROOT, Server

CLIENT = re.search(r"```python\n(.*?)```", (ROOT / "docs/developers/api.md").read_text(), re.DOTALL)[1]
SIGN_UP = "from accounts.models import User; [User.objects.create_user(name) for name in ('one', 'two')]"

pytestmark = pytest.mark.standalone


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    # Its own SQLite site, whichever database the other tests use.
    alone = {"DATABASE_URL": "", "REDIS_URL": "", "TESSERA_API_CALLS_PER_MINUTE": "100000"}
    with Server(tmp_path_factory.mktemp("site"), **alone) as server:
        assert server.manage("shell", "-c", SIGN_UP).returncode == 0
        yield server, [server.manage("create_token", name).stdout.strip() for name in ("one", "two")]


def test_the_client_is_short():
    assert len(CLIENT.splitlines()) <= 30


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_the_client_plays_a_whole_match_whose_record_verifies(site, game, tmp_path):
    server, tokens = site
    played = subprocess.run(
        [sys.executable, "-c", CLIENT, server.url, game, *tokens],
        capture_output=True,
        env={**os.environ, "no_proxy": "127.0.0.1"},
        timeout=600,
    )
    assert played.returncode == 0, played.stderr
    (tmp_path / "match.txt").write_bytes(played.stdout)
    summary = json.loads(server.manage("replay", str(tmp_path / "match.txt")).stdout)
    assert (summary["game"], summary["dice_verified"], summary["to_act"]) == (game, True, None)
    assert b"dice-server-words" not in played.stdout
