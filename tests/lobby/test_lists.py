from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import blocks
from games import catalog
from games.lobby import listings
from games.lobby.views import lists
from games.models import Clock, Match, Terms
from games.services import clocks, lobby
from games.vacation import vacation
from tests.support.matches import play_until, start_match, to_act, won_match


def turn_of(user, other, game="otrixx", **fields):
    return play_until(start_match(game, [user, other], **fields), lambda match: to_act(match) == user)


def listed(client, name, **filters):
    return client.get(reverse(name), filters).context["page"].matches


def test_the_home_page_lists_what_needs_you_first(client_for, alice, bob, carol):
    recent = won_match("ditic", alice, bob)
    running = turn_of(bob, alice)
    table = lobby.open_table(alice, Terms("ditic"))
    challenge = lobby.challenge(bob, Terms("otrixx"), ["alice"])
    unclocked, week, day = (turn_of(alice, bob, clock=clock) for clock in (Clock.NONE, Clock.WEEK, Clock.DAY))
    foreign, closed = (
        start_match("otrixx", [bob, carol]),
        lobby.cancel(lobby.open_table(alice, Terms("ditic")).pk, alice),
    )
    page = client_for(alice).get("/").text
    order = [day, week, unclocked, challenge, table, running, recent]
    positions = [page.index(f'href="{match.get_absolute_url()}"') for match in order]
    assert positions == sorted(positions)
    assert not [match for match in (foreign, closed) if f'href="{match.get_absolute_url()}"' in page]
    assert "You won" in page and "bob to play" in page


def test_a_visitor_is_shown_both_games_and_never_inside_a_list(client, db):
    page = client.get("/").text
    assert page.count('class="mini-board"') == len(catalog.GAMES)
    assert all(game.title in page for game in catalog.GAMES.values())
    assert client.get("/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_an_opponents_vacation_shows_in_the_list(client_for, alice, bob):
    turn_of(bob, alice)
    vacation.start(bob)
    assert "On vacation" in client_for(alice).get("/").text


@pytest.mark.parametrize("stopped_by", ["On vacation", "Clock stopped"])
def test_a_stopped_clock_keeps_its_place_and_shows_its_time(client_for, alice, bob, clock, stopped_by):
    unclocked, week, day = (turn_of(alice, bob, clock=each) for each in (Clock.NONE, Clock.WEEK, Clock.DAY))
    clock.advance(hours=23, minutes=41)
    live = turn_of(alice, bob, clock="15+20")
    Match.objects.filter(pk=live.pk).update(deadline=timezone.now() + timedelta(minutes=25))
    if stopped_by == "On vacation":
        vacation.start(alice)
    else:
        clocks.pause_all(paused=True)

    page = client_for(alice).get("/")

    assert page.context["own"].waiting == [day, live, week, unclocked]
    assert "19:00" in page.text and stopped_by in page.text
    assert client_for(alice).get("/next/").url == day.get_absolute_url()


def test_a_damaged_match_does_not_break_the_lists(client_for, alice, bob):
    match = turn_of(alice, bob)
    Match.objects.update(snapshot={"cells": "?"})
    for name in ("home", "browse"):
        assert match.get_absolute_url() in client_for(alice).get(reverse(name)).text


def test_next_match_is_the_most_urgent_other_than_this_one(client_for, alice, bob):
    def following(**query):
        return client_for(alice).get(reverse("next_match"), query).url

    turn_of(bob, alice, clock=Clock.FAST)
    assert following() == "/"
    week = turn_of(alice, bob, clock=Clock.WEEK)
    assert following(after=week.pk) == week.get_absolute_url()
    day = turn_of(alice, bob, clock=Clock.DAY)
    assert following() == following(after="\0") == day.get_absolute_url()
    assert following(after=day.pk) == week.get_absolute_url()


def test_the_lobby_shows_only_tables_that_you_could_join(clock, client, client_for, alice, bob, carol):
    lobby.open_table(alice, Terms("otrixx", clock=Clock.FAST))
    clock.advance(minutes=11)
    lobby.open_table(alice, Terms("otrixx", private=True))
    lobby.challenge(alice, Terms("otrixx"), ["bob"])
    start_match("otrixx", [alice, bob])
    plain = lobby.open_table(alice, Terms("otrixx"))
    with_carol = lobby.join(lobby.open_table(alice, Terms("otrixx", 3)).pk, carol)
    blocks.block(carol, bob)
    assert listed(client, "lobby") == [with_carol, plain]
    assert listed(client_for(bob), "lobby") == [plain]


def test_each_filter_narrows_the_lobby(client, alice):
    lobby.open_table(alice, Terms("otrixx"))
    for wanted, table in [
        ({"game": "ditic"}, lobby.open_table(alice, Terms("ditic"))),
        ({"players": 4}, lobby.open_table(alice, Terms("otrixx", 4))),
        ({"pace": "live"}, lobby.open_table(alice, Terms("otrixx", clock=Clock.RELAXED))),
        ({"mode": "casual"}, lobby.open_table(alice, Terms("otrixx", rated=False))),
    ]:
        assert listed(client, "lobby", **wanted) == [table]


@pytest.mark.parametrize("value", ["\0", "9" * 40, "-1", "<b>"])
def test_a_filter_that_makes_no_sense_is_ignored(client, alice, bob, value):
    nonsense = dict.fromkeys(["game", "players", "pace", "mode", "before", "status"], value)
    table, match = lobby.open_table(alice, Terms("otrixx")), start_match("ditic", [alice, bob])
    assert (listed(client, "lobby", **nonsense), listed(client, "browse", **nonsense)) == ([table], [match])


def test_browsing_pages_through_public_matches(monkeypatch, client, alice, bob):
    monkeypatch.setattr(lists, "MATCHES_PER_PAGE", 2)
    first, second, third = (start_match("otrixx", [alice, bob]) for _ in range(3))
    start_match("otrixx", [alice, bob], private=True)
    won_match("ditic", alice, bob, private=True)
    finished = won_match("ditic", alice, bob)
    assert client.get(reverse("browse")).context["page"] == listings.Page([third, second], second.pk)
    assert client.get(reverse("browse"), {"before": second.pk}).context["page"] == listings.Page(
        [first], None
    )
    assert listed(client, "browse", status="finished") == [finished]


def test_browsing_looks_only_so_far_back_and_then_offers_to_go_on(monkeypatch, client, alice, bob):
    monkeypatch.setattr(listings, "MAX_MATCHES_SCANNED", 2)
    rare, second, _ = (start_match(game, [alice, bob]) for game in ("ditic", "otrixx", "otrixx"))
    assert client.get(reverse("browse"), {"game": "ditic"}).context["page"] == listings.Page([], second.pk)
    assert listed(client, "browse", game="ditic", before=second.pk) == [rare]


@pytest.mark.parametrize(("name", "region"), [("home", "own"), ("lobby", "tables"), ("browse", "matches")])
@pytest.mark.standalone
def test_a_list_takes_as_many_queries_for_many_as_for_one(client_for, cast, name, region):
    alice, bob, *_ = cast
    browser = client_for(alice)
    browser.get(reverse(name))

    def queries_after_adding(opponents):
        for other in opponents:
            turn_of(alice, other, "ditic")
            turn_of(other, alice)
            won_match("otrixx", alice, other)
            lobby.join(lobby.open_table(other, Terms("ditic", 3)).pk, alice)
            lobby.challenge(other, Terms("ditic"), ["alice"])
        with CaptureQueriesContext(connection) as queries:
            browser.get(reverse(name))
        return len(queries)

    assert queries_after_adding([bob]) == queries_after_adding(cast[1:]) <= 19
    part = browser.get(reverse(name), headers={"HX-Request": "true", "HX-Target": region}).text
    assert "dave" in part and "<html" not in part


def test_filters_appear_when_a_list_is_long_or_filtered(client, alice, bob):
    def has_filters(**query):
        return "data-needs-filters" in client.get(reverse("browse"), query).text

    for _ in range(lists.SHORT_LIST):
        start_match("otrixx", [alice, bob])
    assert not has_filters()
    assert has_filters(game="ditic")
    start_match("otrixx", [alice, bob])
    assert has_filters()
