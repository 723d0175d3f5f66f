import json
import re
from datetime import timedelta

import pytest
from django.template import Context, Template
from django.utils.html import strip_tags

from games.fragments.match import render_board
from games.models import CasualReason, Event, Match, Status
from games.services import clocks, finish, leaving
from games.services.locking import locked, publish
from games.vacation import vacation
from tests.support.boards import holding_a_drawn_tile, match_after, match_at
from tests.support.matches import fresh, play_one, play_opening, start_match, to_act, won_match

pytestmark = pytest.mark.standalone


def words(match, colour=None):
    return " ".join(strip_tags(render_board(fresh(match), colour)).split())


def recent_lines(match, colour):
    return strip_tags(re.search(r'<ol class="recent".*</ol>', render_board(match, colour))[0])


def test_only_the_seat_to_act_is_offered_choices(alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll move"])
    choices = json.loads(re.search(r"data-choices='([^']+)'", render_board(match, "P"))[1])
    assert choices["offers"] == [["move", "e5", "d4 e4 f4 d5 f5 d6 e6 f6"]]
    for other in ("W", None):
        assert "data-choices" not in render_board(match, other)
        assert "Waiting for bob to play." in words(match, other)


def test_a_player_is_told_what_happened_since_their_last_turn_passes_included(cast):
    events = "first W;place e5 WP;roll G G;pass;roll W Y;place a1 YG;roll P G;place b1 GP;roll W P"
    match = match_after("otrixx", cast, events.split(";"))
    told = recent_lines(match, "W")
    assert "bob had to pass: both dice showed the same colour." in told
    assert "carol placed a yellow token, green beneath. a1" in told
    assert "e5" not in told
    assert render_board(match, "W").count('class="last"') == 2
    assert "carol" not in recent_lines(match, "Y")


def test_next_match_is_offered_after_a_move_in_a_slow_match(alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    mover = match.to_act
    assert "Next match" not in words(match, mover)
    assert f"?after={match.pk}" in render_board(play_one(match), mover)
    assert "Next match" not in words(match)


def test_the_end_says_who_won_and_why_with_the_rating_changes(alice, bob):
    match = match_at("ditic-2p-six-1", [alice, bob])
    [winner] = [seat for seat in match.seating if seat.place == 1]
    assert f"{winner.name} wins! Two 5s merged into a 6." in words(match)
    assert "You win!" in words(match, winner.colour)
    assert "1520 +20" in words(match)
    assert "1480 −20" in words(match)


@pytest.mark.parametrize("reason", CasualReason)
def test_a_casual_match_says_why(alice, bob, reason):
    assert str(reason.label) in words(match_after("otrixx", [alice, bob], ["first W"], casual_reason=reason))


def test_a_cancelled_or_voided_match_says_why_it_is_not_rated(alice, bob):
    early = start_match("otrixx", [alice, bob])
    assert "Not rated" not in words(early)
    leaving.resign(early.pk, bob)
    assert "Not rated: the match was cancelled." in words(early)
    assert "bob resigned. Not everyone had played yet." in words(early)

    with locked(start_match("otrixx", [alice, bob]).pk) as stopped:
        finish.stop(stopped)
    voided = won_match("otrixx", alice, bob)
    Match.objects.filter(pk=voided.pk).update(status=Status.VOIDED)
    for match in (stopped, voided):
        assert "Not rated: a moderator voided the match." in words(match)
        assert "+20" not in words(match)


def test_clocks_show_banks_and_why_they_stand_still(alice, bob, clock):
    live = start_match("otrixx", [alice, bob], clock="5+10")
    clock.advance(seconds=20)
    live = play_one(live)
    assert "4:50" in words(live)
    assert live.deadline.isoformat(timespec="milliseconds") in render_board(live, None)

    slow = start_match("otrixx", [alice, bob])
    vacation.start(to_act(slow))
    assert "On vacation 3 d 0 h" in words(slow)
    assert "data-deadline" not in render_board(fresh(slow), None)

    clocks.pause_all(paused=True)
    assert "A moderator has paused all clocks. 4:50" in words(live)


def test_a_paused_match_offers_no_move(alice, bob):
    with locked(start_match("otrixx", [alice, bob]).pk) as match:
        match.paused = True
        publish(match)
    assert "This match is paused." in words(match, match.to_act)
    assert "data-choices" not in render_board(match, match.to_act)


def test_an_offer_to_cancel_is_shown_to_the_players_alone(alice, bob):
    match = leaving.offer_cancel(start_match("otrixx", [alice, bob]).pk, alice)
    assert "Withdraw the offer" in words(match, "W")
    assert "Offered by alice" in words(match, "P")
    assert "cancel" not in words(match)


def test_endings_that_draw_near_are_counted_down(cast):
    quiet = match_at("ditic-2p-quiet-1", cast, lambda state: state.quiet_turns_left == 3)
    assert "After 3 more turns with no new tile, merge or capture" in words(quiet)
    full = match_at("otrixx-4p-full-1", cast, lambda state: state.full_turns)
    assert f"for {full.state.full_turns_left} more turns" in words(full)


def test_the_tie_break_is_shown(cast):
    match = match_at("otrixx-3p-tie-1", cast, lambda state: state.tie_break_leader())
    assert f"{match.seat(match.state.tie_break_leader()).name} holds the tie-break" in words(match)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("ditic-4p-hopeless-2", lambda state: len(state.track) == 82 and holding_a_drawn_tile(state)),
        ("otrixx-4p-line-1", lambda state: state.roll == ("joker", "joker")),
    ],
    ids=["ditic", "otrixx"],
)
def test_a_heavy_board_is_small_and_costs_one_query(cast, name, wanted, django_assert_num_queries):
    match = match_at(name, cast, wanted)
    assert match.seat(match.to_act)
    with django_assert_num_queries(1):
        board = render_board(match, match.to_act)
    assert len(board.encode()) < 30_000
    assert "csrf" not in board


def test_names_stay_text(alice, bob, client):
    alice.username = "<i>'&%s"
    alice.save()
    match = play_opening(start_match("otrixx", [alice, bob]))
    for path in ("", "replay/", "log/"):
        page = client.get(match.get_absolute_url() + path).text
        assert "&lt;i&gt;" in page
        assert "<i>" not in page


@pytest.mark.parametrize("path", ["", "replay/", "log/", "extras/", "act/", "leave/"])
def test_a_private_match_does_not_exist_for_outsiders(alice, bob, carol, client, client_for, path):
    url = start_match("otrixx", [alice, bob], private=True).get_absolute_url() + path
    assert client.get(url).status_code == client_for(carol).get(url).status_code == 404
    assert client_for(alice).get(url, follow=True).status_code == 200


def test_the_log_comes_in_pages_that_join_up(cast, client):
    match = match_at("otrixx-2p-count-1", cast)
    latest = client.get(match.get_absolute_url()).text.partition('id="log"')[2]
    earlier = client.get(re.search(r'hx-get="([^"]+before=\d+)"', latest)[1]).text
    assert [*dict.fromkeys(re.findall(r'data-n="(\d+)"', earlier + latest))] == [*map(str, range(match.seq))]


def test_a_damaged_snapshot_is_mended_and_a_damaged_log_is_owned_up_to(alice, bob, client):
    match = play_opening(start_match("otrixx", [alice, bob]))
    Match.objects.update(snapshot={"cells": "nonsense"})
    assert 'id="match"' in client.get(match.get_absolute_url()).text
    Event.objects.create(match=match, position=match.seq, text="nonsense", chosen=False, facts=[])
    Match.objects.update(seq=match.seq + 1)
    for path in ("", "replay/"):
        assert "its list of moves is damaged" in client.get(match.get_absolute_url() + path).text


@pytest.mark.parametrize("name", ["otrixx-4p-full-1", "ditic-4p-hopeless-1"])
def test_a_mini_board_is_light_and_needs_nothing_else(cast, name, django_assert_num_queries):
    match = match_at(name, cast)
    with django_assert_num_queries(0):
        picture = Template("{% load boards %}{% mini_board match %}").render(Context({"match": match}))
    assert len(picture) < 25_000
    assert "href" not in picture


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(-5, "0:00"), (59.2, "1:00"), (3599, "59:59"), (3660, "1 h 1 min"), (90_000, "1 d 1 h")],
)
def test_time_left_is_short(seconds, text):
    left = Context({"left": timedelta(seconds=seconds)})
    assert Template("{% load boards %}{{ left|duration }}").render(left) == text


def test_the_page_shows_ratings_during_play(client, alice, bob):
    won_match("otrixx", alice, bob)
    page = client.get(start_match("otrixx", [alice, bob]).get_absolute_url()).text
    assert re.findall(r'class="elo"[^>]*>([^<]*)', page) == ["1520?", "1480?"]


def test_how_to_play_is_open_until_a_first_match_of_that_game_is_finished(client, client_for, alice, bob):
    def is_open(viewer, game):
        page = viewer.get(start_match(game, [alice, bob]).get_absolute_url()).text
        return 'class="reminder card compact" open' in page

    assert is_open(client_for(alice), "otrixx")
    won_match("otrixx", bob, alice)
    assert not is_open(client_for(alice), "otrixx")
    assert is_open(client_for(alice), "ditic")
