"""The client in docs/developers/api.md, run as printed against a real server."""

import io
import json
import os
import re
import subprocess
import sys

import pytest
from django.core.management import call_command

from tests.support.server import FIXED_DICE, ROOT, Server

CLIENT = re.search(r"```python\n(.*?)```", (ROOT / "docs/developers/api.md").read_text(), re.DOTALL)[1]
SIGN_UP = """from accounts.models import User; from django.core.management import call_command
for name in ("one", "two"): call_command("create_token", User.objects.create_user(name).username)"""
SEEDED = "import random, secrets; random.seed(1); secrets.token_hex = lambda size: 'ab' * size\n"

pytestmark = pytest.mark.standalone


def test_the_client_plays_a_whole_match_whose_record_verifies(tmp_path):
    with Server(tmp_path, TESSERA_API_CALLS_PER_MINUTE="100000", **FIXED_DICE) as server:
        tokens = server.manage("shell", "-v0", "-c", SIGN_UP).stdout.split()
        played = subprocess.run(
            [sys.executable, "-c", SEEDED + CLIENT, server.url, "otrixx", *tokens],
            capture_output=True,
            env={**os.environ, "no_proxy": "127.0.0.1"},
            timeout=600,
        )
    assert played.returncode == 0, played.stderr
    (tmp_path / "match.txt").write_bytes(played.stdout)

    call_command("replay", tmp_path / "match.txt", stdout=(printed := io.StringIO()))
    summary = json.loads(printed.getvalue())
    assert (summary["dice_verified"], summary["to_act"]) == (True, None)
    assert b"dice-server-words" not in played.stdout
