import logging
import re
from datetime import UTC, datetime

import pytest
import time_machine
from django.test import Client

from accounts.models import FOR_GOOD, User
from config.logs import Formatter
from games.children import cards as card_service
from games.children import care
from games.children.models import Card
from tests.support.forms import forms_of
from tests.support.groups import cards_for, group_of, logged_in_with
from tests.support.refusals import refused


def who(client):
    return client.get("/rules/").wsgi_request.user


def test_a_pasted_list_is_checked_before_any_account_is_made(group, alice, client_for):
    client, table = client_for(alice), f"/groups/{group.pk}/children/"
    check = client.post(table, {"names": "Nom\tPrénom\nROY\tLéa\nROY\tLéa\nROY\tTom"})
    assert "Same name twice" in check.text and not Card.objects.exists()
    [form] = [form for form in forms_of(check.text) if form.action == f"{table}add/"]
    page = form.send(client, name=["Léa", "Léa", " "])
    assert [card.child.first_name for card, *_ in page.context["cards"]] == ["Léa", "Léa"]
    assert "no-store" in page["Cache-Control"]

    reloaded = form.send(client, name=["Léa", "Léa"], once="much later")
    assert reloaded.status_code == 409 and "Already in the group" in reloaded.text
    assert Card.objects.count() == 2


def test_a_bad_name_is_named_and_makes_no_account(group, alice):
    with refused("bad_name") as caught:
        care.add(alice, group.pk, ["Léa", "x" * 31])
    assert "x" * 31 in str(caught.value) and not Card.objects.exists()


def test_one_leader_makes_a_bounded_number_of_accounts(group, alice, monkeypatch, clock):
    monkeypatch.setattr(care, "MAX_MADE", 3)
    made = cards_for(group, "A", "B")
    with refused("too_many_children"):
        cards_for(group_of(alice), "C", "D")
    for card in made:
        care.delete(alice, group.pk, card.child.pk)
    with refused("too_many_children"):
        cards_for(group, "C", "D")
    clock.advance(days=1)
    assert len(cards_for(group, "C", "D", "E")) == 3


def test_opening_a_card_only_shows_a_button(cards, lea, client):
    page = client.get(cards[0].path)
    assert not who(client).is_authenticated
    assert client.head(cards[0].path).status_code == 200 and not who(client).is_authenticated
    assert "Léa" not in page.text.partition("</title>")[0]
    assert Client(enforce_csrf_checks=True).post(cards[0].path).status_code == 403
    assert client.post(cards[0].path, follow=True).request["PATH_INFO"].startswith("/groups/")
    assert who(client) == lea


def test_a_code_is_read_as_children_type_it(cards, lea, client):
    client.post("/card/", {"code": f" {cards[0].spaced_code.lower().replace(' ', '-', 1)} "})
    assert who(client) == lea


def test_no_secret_of_a_card_is_stored_or_logged(cards):
    stored = str([*Card.objects.values(), *User.objects.values()])
    assert cards[0].code not in stored and cards[0].token not in stored
    assert cards[0].token not in Formatter().format(logging.makeLogRecord({"msg": f"GET {cards[0].path}"}))


def test_a_class_logs_in_together_but_nobody_guesses(cards, lea, monkeypatch, clock):
    monkeypatch.setattr(card_service, "MAX_WRONG_CODES", 3)

    def status(code):
        return Client().post("/card/", {"code": code}).status_code

    assert [status(cards[0].code) for _ in range(10)] == [302] * 10
    assert [status("AAAAAAAAAA") for _ in range(4)] == [404, 404, 404, 429]
    assert status(cards[0].code) == 429
    assert who(logged_in_with(cards[0])) == lea
    clock.advance(minutes=5)
    assert status(cards[0].code) == 302


def test_a_new_card_ends_the_old_one_and_its_sessions(group, cards, alice, lea, client_for):
    tablet = logged_in_with(cards[0], own_device="on")
    [(new, *_)] = client_for(alice).post(f"/groups/{group.pk}/children/{lea.pk}/card/").context["cards"]
    assert not who(tablet).is_authenticated
    assert tablet.post(cards[0].path).status_code == 404
    assert tablet.post("/card/", {"code": cards[0].code}).status_code == 404
    assert who(logged_in_with(new)) == lea


def test_a_session_ends_at_the_childs_midnight_unless_the_device_is_their_own(cards, lea):
    with time_machine.travel(datetime(2031, 1, 6, 9, tzinfo=UTC), tick=False) as time:
        shared = Client()
        shared.cookies["time_zone"] = "Europe/Paris"
        shared.post(cards[0].path)
        own = logged_in_with(cards[0], own_device="on")
        time.move_to(datetime(2031, 1, 6, 22, 59, tzinfo=UTC))
        assert who(shared) == lea
        time.move_to(datetime(2031, 1, 6, 23, 1, tzinfo=UTC))
        assert not who(shared).is_authenticated
        time.move_to(datetime(2031, 3, 1, tzinfo=UTC))
        assert who(own) == lea
        assert User.objects.get(pk=lea.pk).last_login.month == 3


def test_a_card_replaces_whoever_was_logged_in_and_switching_logs_out(cards, alice, tom, client_for):
    tablet = client_for(alice)
    tablet.post(cards[1].path)
    assert who(tablet) == tom and "Switch player" in tablet.get("/rules/").text
    assert tablet.get("/card/switch/").url == "/card/" and who(tablet) == tom
    assert tablet.post("/card/switch/").url == "/card/" and not who(tablet).is_authenticated


@pytest.mark.parametrize("by", ["link", "code"])
def test_a_suspended_child_is_told_so(cards, lea, client, by):
    User.objects.filter(pk=lea.pk).update(suspended_until=FOR_GOOD)
    reply = client.post(cards[0].path if by == "link" else "/card/", {"code": cards[0].code})
    assert reply.status_code == 403 and "suspended" in reply.text


def test_a_childs_settings_link_only_to_pages_that_they_may_open(cards):
    client = logged_in_with(cards[0])
    paths = ["/", "/settings/", "/settings/data/", "/notices/", "/tournaments/", "/rules/", "/rules/otrixx/"]
    pages = "".join(client.get(path).text for path in paths)
    for link in sorted(set(re.findall(r'<a [^>]*href="(/[^"#]*)', pages))):
        assert client.get(link, follow=True).status_code == 200, link
