"""What people type is shown as they typed it, and never read as markup, a template or a mail header."""

from html import escape
from html.parser import HTMLParser

import pytest
from allauth.account.models import EmailAddress
from django.utils.safestring import mark_safe

from games.moderation import players
from games.notifications import delivery, texts
from tests.access.route_access import ENDPOINTS
from tests.access.world import KINDS, MARKUP, typed
from tests.support.people import PASSWORD

pytestmark = pytest.mark.standalone


class Injections(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.found += [name for name in (tag, *dict(attrs)) if "injected" in name]


def faults(response):
    if "injected" not in response.text:
        return []
    if not response.headers["Content-Type"].startswith("text/html"):
        is_told = response.headers["X-Content-Type-Options"] == "nosniff"
        return [] if is_told else ["a browser may take it for a page"]
    return Injections(response.text).found + ["escaped twice"] * ("&amp;lt;injected" in response.text)


def test_on_every_page(walk_of):
    wrong, shown = [], set()
    for endpoint in ENDPOINTS:
        if role := endpoint.first_allowed("player", "superuser", "guest"):
            for page in walk_of(role).replies[str(endpoint)].pages:
                wrong += [f"{endpoint}: {fault}" for fault in faults(page)]
                shown |= {kind for kind in KINDS if escape(typed(kind)) in page.text}
    assert not wrong, "\n".join(wrong)
    assert shown == set(KINDS)


def test_in_a_form_that_comes_back_and_in_a_search(world):
    wrong = []
    for endpoint in ENDPOINTS:
        path, query, body = world.request_parts(endpoint)
        role = endpoint.first_allowed("visitor", "player", "superuser")
        if role and (query if endpoint.method == "GET" else body):
            query = dict.fromkeys(query, MARKUP) if endpoint.method == "GET" else query
            with world.visit(role):
                response = world.send(endpoint.method, path, query, dict.fromkeys(body, MARKUP))
            wrong += [f"{endpoint}: {fault}" for fault in faults(response)]
    assert not wrong, "\n".join(wrong)


def test_in_the_reason_that_a_suspended_player_reads(world):
    with world.visit("visitor"):
        login = {"login": world.users["suspended"].username, "password": PASSWORD}
        response = world.send("POST", "/accounts/login/", body=login)
    assert escape(typed("reason")) in response.text
    assert not faults(response)


def test_in_mail(world, clock, mailoutbox):
    player = world.users["player"]
    players.warn(world.users["moderator"], player, "One.\r\nBcc: other@example.org\r\n\r\nTwo.")
    clock.advance(minutes=5)
    delivery.send_due()
    EmailAddress.objects.update(verified=True)
    with world.visit("visitor"):
        world.send("POST", "/accounts/password/reset/", body={"email": player.email})
    news, reset = (mail.message() for mail in mailoutbox)
    for mail in news, reset:
        assert mail.get_content_type() == "text/plain"
        assert mail["To"] == player.email and mail["Bcc"] is None
        assert player.username in mail.get_payload()
        assert "&lt;" not in mail.as_string()
    assert typed("reason") in news.get_payload()


def test_markup_would_be_noticed(world, monkeypatch):
    monkeypatch.setattr(texts, "words", lambda notice: mark_safe(typed("reason")))
    with world.visit("player"):
        assert "injected" in faults(world.send("GET", "/notices/"))
