"""The pages that open, join and close tables."""

import re

import pytest
from django.urls import reverse

from accounts.models import User
from games.models import CasualReason, Clock, Match, Status, Terms
from games.ratings.farming import MAX_RATED_PER_DAY
from games.services import lobby
from games.services.lobby import limits
from tests.support.matches import fresh, won_match
from tests.support.people import make_user

HTMX = {"HX-Request": "true"}
BUTTONS = ["table_join", "table_leave", "table_cancel", "table_add_bot", "table_stay"]


@pytest.fixture
def press(client_for):
    def pressed(user, name, match, **data):
        return client_for(user).post(reverse(name, args=[match.pk]), data, follow=True)

    return pressed


def test_the_form_opens_the_table_and_its_page_shows_hash_and_word(client_for, alice):
    chosen = {"game": "ditic", "players": 3, "colour": "K", "clock": "7d", "mode": "casual", "private": "on"}
    page = client_for(alice).post(reverse("table_new"), {**chosen, "word": "my-word"}, follow=True).text
    table = Match.objects.get()
    assert (table.game, table.players, table.clock, table.private) == ("ditic", 3, Clock.WEEK, True)
    assert (table.casual_reason, table.seat("K").user) == (CasualReason.CHOSEN, alice)
    assert table.seed_hash in page and "my-word" in page
    assert table.seed not in page


def test_choices_for_seats_that_the_table_lacks_are_ignored(client_for, alice):
    client_for(alice).post(reverse("table_new"), {"game": "otrixx", "players": 2, "bots": ["1", "8", ""]})
    assert [seat.bot for seat in Match.objects.get(status=Status.ACTIVE).seating] == ["", "1"]


@pytest.mark.parametrize("page", ["table_new", "challenge"])
@pytest.mark.parametrize("field", ["game", "clock", "mode", "colour", "word"])
@pytest.mark.parametrize("value", ["\0", "<b>" * 400])
def test_a_bad_value_gets_the_form_back_with_a_reason(client_for, alice, bob, page, field, value):
    response = client_for(alice).post(reverse(page), {"game": "otrixx", "opponents": "bob", field: value})
    assert response.status_code == 422
    assert "errorlist" in response.text or "notice error" in response.text
    assert "<b>" not in response.text
    assert not Match.objects.exists()


def test_a_refused_challenge_keeps_what_was_typed(client_for, alice, bob):
    browser = client_for(alice)
    assert 'value="bob"' in browser.get(reverse("challenge"), {"to": "bob"}).text
    page = browser.post(
        reverse("challenge"), {"game": "ditic", "opponents": ["bob", "", "carl"], "clock": "1d"}
    )
    assert "No player is called “carl”" in page.text
    assert 'value="carl"' in page.text and re.search(r'value="1d"[^>]* checked', page.text)


def test_going_too_fast_gets_429_and_when_to_come_back(monkeypatch, client_for, alice):
    monkeypatch.setattr(limits, "TABLES_PER_WINDOW", 0)
    response = client_for(alice).post(reverse("table_new"), {"game": "otrixx"})
    assert response.status_code == 429
    assert 0 < int(response["Retry-After"]) <= limits.RATE_SECONDS
    assert "Try again in 10 minutes" in response.text


def test_one_click_pairs_two_players(client_for, alice, bob):
    urls = {client_for(user).post(reverse("quick_play"), {"game": "ditic"}).url for user in (alice, bob)}
    assert urls == {Match.objects.get(status=Status.ACTIVE).get_absolute_url()}
    assert "does not exist" in client_for(bob).post(reverse("quick_play"), {"game": "go"}, follow=True).text


def test_the_buttons_join_leave_add_a_bot_and_cancel(press, alice, bob):
    table = lobby.open_table(alice, Terms("otrixx", 4, rated=False))
    press(bob, "table_join", table, colour="Y")
    press(alice, "table_add_bot", table, level="1")
    assert [(seat.colour, seat.bot) for seat in fresh(table).seating] == [("W", ""), ("P", "1"), ("Y", "")]
    assert "Only the player who opened" in press(bob, "table_cancel", table).text
    press(bob, "table_leave", table)
    assert fresh(table).seat_of(bob) is None
    press(alice, "table_cancel", table)
    assert "This table is closed" in press(bob, "table_join", table).text


@pytest.mark.parametrize("name", BUTTONS)
def test_buttons_need_a_post_from_a_person(client, client_for, alice, bob, name):
    table = lobby.open_table(alice, Terms("otrixx", rated=False))
    url = reverse(name, args=[table.pk])
    guest = make_user("guest:1", kind=User.Kind.GUEST)
    for user in (alice, bob):
        assert client_for(user).get(url).status_code in (302, 405)
    assert client.post(url).url.startswith(
        reverse("account_signup" if name == "table_join" else "account_login")
    )
    assert client_for(guest).post(url).url.startswith(reverse("account_signup"))
    assert fresh(table).revision == table.revision


def test_a_table_that_would_turn_casual_warns_both_sides_first(client_for, press, alice, bob):
    for _ in range(MAX_RATED_PER_DAY):
        lobby.join(lobby.open_table(alice, Terms("otrixx")).pk, bob)
    table = lobby.open_table(alice, Terms("otrixx"))
    assert "fills up with bob" in client_for(alice).get(table.get_absolute_url()).text
    larger = lobby.open_table(alice, Terms("otrixx", 3))
    assert "fills up with" not in client_for(alice).get(larger.get_absolute_url()).text
    warned = press(bob, "table_join", table).text
    assert "will not be rated" in warned and 'name="casual"' in warned
    assert fresh(table).status == Status.OPEN
    press(bob, "table_join", table, casual="yes")
    assert (fresh(table).status, fresh(table).casual_reason) == (Status.ACTIVE, CasualReason.REPEATED)


def test_an_open_table_page_fetches_only_what_changed(client_for, alice, bob, carol, dave):
    table = lobby.open_table(alice, Terms("otrixx", 3, private=True))

    def refresh(user):
        return client_for(user).get(
            reverse("table", args=[table.pk]), {"revision": table.revision}, headers=HTMX
        )

    assert (refresh(alice).status_code, refresh(dave).status_code) == (204, 404)
    lobby.join(table.pk, bob, invite=table.invite)
    assert "bob" in refresh(alice).text and "<html" not in refresh(alice).text
    lobby.join(table.pk, carol, invite=table.invite)
    assert refresh(alice)["HX-Redirect"] == table.get_absolute_url()


def test_the_rematch_button_shows_an_offer_to_its_players_only(client_for, press, alice, bob, carol):
    played = won_match("otrixx", alice, bob)

    def button(user):
        return client_for(user).get(reverse("rematch", args=[played.pk]), headers=HTMX).text

    press(alice, "rematch", played)
    assert "Go to the rematch" in button(alice)
    assert "Accept the rematch that alice offers" in button(bob)
    assert "<form" not in button(carol)
    assert "Only the players" in press(carol, "rematch", played).text
    press(bob, "rematch", played, word="again")
    assert played.rematches.get(status=Status.ACTIVE).seat_of(bob).word == "again"
