"""The page that a browser gets with a 429 or a 503."""

from urllib.parse import urlencode

import pytest
from channels.testing import HttpCommunicator
from django.db import OperationalError

from config.http import try_again
from config.server import lanes, limits
from config.server.handshakes import Handshakes
from config.server.pages import ThreadPoolHandler
from games.moderation import reports
from tests.support.forms import forms_of

TYPED = {"text": '<b>"Zoé"</b>\r\n🩷', "topic": "other"}


@pytest.fixture(params=[429, 503])
def refuse(request, monkeypatch):
    """Sends a request to a server that has had too many from its address, or is too busy."""
    if request.param == 429:
        monkeypatch.setattr(limits, "MAX_REQUESTS_PER_WINDOW", 0)
    monkeypatch.setattr(lanes, "MAX_REQUESTS", 0)

    async def send(form=None, path="/report/", **headers):
        body = urlencode(form or {}).encode()
        headers = {"host": "localhost", "accept": "text/html", "content_length": str(len(body)), **headers}
        headers["content_type"] = "application/x-www-form-urlencoded"
        pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
        application = limits.RequestLimits(ThreadPoolHandler(Handshakes(None)), None)
        browser = HttpCommunicator(application, "POST" if form else "GET", path, body, pairs)
        browser.scope["client"] = ["203.0.113.7", 1]
        response = await browser.get_response(30)
        assert (response["status"], dict(response["headers"])[b"Retry-After"]) == (request.param, b"10")
        return response["body"].decode()

    return send


async def test_a_page_asks_again_in_the_readers_language(refuse):
    page = await refuse(accept_language="fr")
    assert '<meta http-equiv="refresh" content="10">' in page
    assert "Merci de patienter" in page


async def test_scripts_and_programs_get_no_page(refuse):
    assert "<" not in await refuse(accept="*/*")
    assert (await refuse(path="/api/v1/matches")).startswith('{"code"')


async def test_a_form_is_kept_without_its_password(refuse):
    page = await refuse({**TYPED, "oldpassword": "a secret"}, origin="http://localhost")
    assert forms_of(page)[0].fields == TYPED
    assert ("a secret" in page, "give your password" in page, "<script" in page) == (False, True, True)


@pytest.mark.parametrize(
    ("text", "origin"),
    [("Hello", "https://elsewhere.invalid"), ("x" * try_again.MAX_FORM_BYTES, "http://localhost")],
    ids=["from another site", "too large"],
)
async def test_some_forms_are_not_sent_again(refuse, text, origin):
    page = await refuse({"text": text}, origin=origin)
    assert (forms_of(page), "Back button" in page, "refresh" in page) == ([], True, False)


def test_a_form_that_may_have_been_saved_is_sent_again_only_by_hand(client_for, alice, bob, monkeypatch):
    def fail(*arguments, **fields):
        raise OperationalError

    client = client_for(alice)
    client.raise_request_exception = False
    with monkeypatch.context() as broken:
        broken.setattr(reports, "file", fail)
        page = client.post("/report/?player=bob", TYPED)
    assert (page.status_code, "<script" in page.text) == (503, False)

    forms_of(page.text, "/report/?player=bob")[0].send(client)
    assert alice.reports_made.get().text == TYPED["text"].replace("\r", "")
