"""Each format as its service reads it."""

import html
import re
import shutil
import subprocess
import time
from contextlib import suppress
from email.header import decode_header, make_header

import httpx
import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from config.models import SiteSettings
from games.models import Match
from games.notifications.alerts import receivers
from games.notifications.models import WEBHOOK_FORMATS, Receiver
from tests.support.boards import holding_a_drawn_tile, match_at
from tests.support.mail import link, turn_of
from tests.support.people import make_user
from tests.support.server import free_port

NAME = "_é_ @everyone <!channel> *b* [x](y) & \\ <@1>\r\nTitle: 骰"
FLAT_NAME = " ".join(NAME.split())


@pytest.fixture
def rival(db):
    return make_user(NAME)


def test_discord_pings_nobody_and_formats_no_name(alice, rival, hook, deliver):
    hook(alice, "discord")
    match = turn_of(alice, rival)
    [request] = deliver()
    content = request.json["content"]
    assert request.json["allowed_mentions"] == {"parse": []}
    assert r"\_é\_ @everyone \<!channel\> \*b\* \[x\](y) & \\ \<@1\> Title: 骰" in content
    assert content.startswith("**Your turn**") and content.endswith(f"\n<{link(match)}>")


@pytest.mark.parametrize("given", ["/api/webhooks/1/x", "/api/v10/webhooks/1/x"])
def test_discord_is_asked_for_a_current_version(alice, bob, hook, deliver, given):
    hook(alice, "discord", given)
    turn_of(alice, bob)
    assert [request.path for request in deliver()] == ["/api/v10/webhooks/1/x"]


def test_on_ntfy_only_a_repeat_replaces_an_alert(alice, bob, hook, deliver, outside):
    hook(alice)
    turn_of(alice, bob, clock="1d")
    outside.answers["/hook"] = 500
    requests = deliver()
    del outside.answers["/hook"]
    requests += deliver(seconds=5) + deliver(hours=17) + deliver()
    turn, repeat, warning = (request.headers["X-Sequence-ID"] for request in requests)
    assert turn == repeat != warning


def test_slack_reads_no_name_as_markup(alice, rival, hook, deliver):
    hook(alice, "slack")
    match = turn_of(alice, rival)
    [request] = deliver()
    heading, words = (block["text"] for block in request.json["blocks"])
    assert heading == {"type": "mrkdwn", "text": f"*<{link(match)}|Your turn>*"}
    assert (words["type"], request.json["mrkdwn"]) == ("plain_text", False)
    for text in words["text"], request.json["text"]:
        assert not re.search("[<>]|& ", text) and FLAT_NAME in html.unescape(text)


def test_json_is_signed_and_a_retry_keeps_its_id(alice, rival, hook, deliver, outside):
    secret = hook(alice, "json").secret
    match = turn_of(alice, rival)
    outside.answers["/hook"] = 500
    [first], [second] = deliver(), deliver(seconds=10)

    event = Webhook(secret).verify(second.body, dict(second.headers))

    assert (event["type"], event["data"]) == (
        "turn",
        {"match": match.pk, "game": "otrixx", "url": link(match)},
    )
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert first.headers["webhook-timestamp"] != second.headers["webhook-timestamp"]
    with pytest.raises(WebhookVerificationError):
        Webhook(hook(alice, "json", "/other").secret).verify(second.body, dict(second.headers))


def test_no_payload_reads_the_position_that_holds_a_hidden_face(
    alice, bob, hook, phone, deliver, monkeypatch
):
    for user in alice, bob:
        phone(user, f"/{user.pk}")
        for format in WEBHOOK_FORMATS:
            hook(user, format)
    match_at("ditic-2p-six-1", [alice, bob], lambda s: len(s.track) > 6 and holding_a_drawn_tile(s))
    for name in "state", "events", "snapshot", "seed":
        monkeypatch.setattr(
            Match, name, property(lambda match: pytest.fail("Read a secret."), lambda *_: None)
        )
    assert len(deliver()) == 5


@pytest.fixture
def ntfy(tmp_path):
    program = shutil.which("ntfy") or pytest.skip("ntfy is not on PATH: see docs/developers/testing.md")
    address = f"127.0.0.1:{free_port()}"
    (tmp_path / "server.yml").write_text(f"listen-http: {address}\n")
    command = [program, "serve", "--config", tmp_path / "server.yml"]
    with subprocess.Popen(command, env={"HOME": str(tmp_path)}, stderr=subprocess.DEVNULL) as process:
        try:
            with httpx.Client(base_url=f"http://{address}", trust_env=False) as client:
                for _ in range(200):
                    with suppress(httpx.ConnectError):
                        client.get("/v1/health")
                        break
                    time.sleep(0.05)
                yield client
        finally:
            process.terminate()


@pytest.mark.standalone
def test_a_real_ntfy_server_shows_the_alert(alice, rival, deliver, ntfy):
    alice.language = "fr"
    alice.save()
    receivers.add_webhook(alice, str(ntfy.base_url.join("/turns")), "ntfy")
    match = turn_of(alice, rival)

    deliver()

    message = ntfy.get("/turns/json?poll=1").json()
    assert Receiver.objects.get().status == 200
    assert (message["title"], message["click"]) == ("À vous de jouer", link(match))
    assert message["message"].startswith(f"Otrixx contre {FLAT_NAME}.")
    assert message["sequence_id"].startswith("msg_")
    assert message.get("content_type", "text/plain") == "text/plain"


def test_each_format_names_the_site_as_text(alice, bob, hook, phone, deliver):
    name = "*Dés* <!channel> & 🎲"
    SiteSettings(name=name).save()
    for format in WEBHOOK_FORMATS:
        hook(alice, format, f"/{format}")
    device = phone(alice)
    match = turn_of(alice, bob)

    sent = {request.path: request for request in deliver()}

    assert device.open([sent["/push"]])[0]["title"] == f"Your turn · {name}"
    assert str(make_header(decode_header(sent["/ntfy"].headers["Title"]))) == f"Your turn · {name}"
    assert sent["/discord"].json["content"].startswith(r"**Your turn · \*Dés\* \<!channel\> & 🎲**")
    heading, _words, site = sent["/slack"].json["blocks"]
    assert heading["text"]["text"] == f"*<{link(match)}|Your turn>*"
    assert site["elements"] == [{"type": "plain_text", "text": html.escape(name), "emoji": False}]
    assert html.escape(name) in sent["/slack"].json["text"]
    assert sent["/json"].json["site"] == name
