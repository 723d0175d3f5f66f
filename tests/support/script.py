"""A script that plays the computer over a real server's API."""

import time

import httpx

SIGN_UP = "from accounts import models, tokens; print(tokens.create(models.User.objects.create_user('robo')))"


class Script(httpx.Client):
    def __init__(self, server):
        token = server.manage("shell", "--no-imports", "-c", SIGN_UP).stdout.strip()
        headers = {"Authorization": f"Bearer {token}"}
        super().__init__(base_url=f"{server.url}/api/v1/", headers=headers, trust_env=False, timeout=30)

    def open_match(self, game, *bots):
        terms = {"game": game, "players": len(bots) + 1, "bots": bots}
        return self.post("matches", json=terms).raise_for_status().json()

    def act(self, match):
        choice = {"seq": match["seq"], "action": match["legal"][match["seq"] % len(match["legal"])]}
        return self.post(f"matches/{match['id']}/actions", json=choice).raise_for_status().json()

    def await_turn(self, match):
        """The match, once it is ours to play or over."""
        give_up = time.monotonic() + 120
        while match["status"] == "active" and not match["legal"]:
            assert time.monotonic() < give_up, "gave up waiting for the computer"
            time.sleep(0.01)
            match = self.get(f"matches/{match['id']}").raise_for_status().json()
        return match

    def hand_over(self, match):
        """Play until the computer is to act, without waiting for it."""
        match = self.await_turn(match)
        while match["legal"]:
            match = self.act(match)
        return match
