import json
import re

import pytest
from django.utils.html import strip_tags

from accounts.models import User
from games import catalog
from games.fragments.match import MatchBoards, render_board
from games.live import frames
from games.models import Match, Seat, Status
from games.notifications.models import Notice, OutboxItem
from games.personal_data import account_deletion, data_export
from games.records.parser import parse
from games.records.replay import final_position
from games.reviews import analysis
from games.services import leaving, lobby, verification
from games.services.lobby import limits
from tests.support.boards import holding_a_drawn_tile
from tests.support.matches import fresh, on_one_device, play_one, play_out, play_until
from tests.support.refusals import refused

pytestmark = pytest.mark.standalone

FAMILY = {
    "game": "otrixx",
    "seat1": "person",
    "name1": "Léa",
    "seat2": "1",
    "seat3": "person",
    "name3": "Papi",
}


def words(html):
    return " ".join(strip_tags(html).split())


def test_a_visitor_starts_a_match_with_the_computer_in_any_seat(client, db):
    assert client.get("/practice/").status_code == 200
    assert not User.objects.exists()
    response = client.post("/practice/", {**FAMILY, "seat1": "5", "seat2": "person", "name2": "Léa"})
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    assert list(match.names.values()) == ["Computer (level 5)", "Léa", "Papi"]
    assert (match.status, match.rated, match.private, match.clock) == ("active", False, True, "none")
    page = client.get("/practice/").text
    assert match.get_absolute_url() in page
    assert 'value="Papi"' in page


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name3": "léa"}, "Two players have the same name"),
        ({"name3": "x" * 21}, "at most 20 characters"),
        ({"name3": "a\u202eb"}, "invisible characters"),
        ({"seat1": "1", "seat3": ""}, "At least one seat"),
        ({"seat2": ""}, "This field is required"),
        ({"game": "chess"}, "Select a valid choice"),
    ],
)
def test_a_bad_form_says_why_and_keeps_the_names(client_for, alice, change, message):
    response = client_for(alice).post("/practice/", FAMILY | change)
    assert (response.status_code, message in response.text) == (422, True)
    assert 'value="Léa"' in response.text
    assert not Match.objects.exists()


def test_people_without_names_are_called_by_their_colours(alice):
    assert on_one_device(alice, "otrixx", "", "").names == {"W": "White", "P": "Purple"}


@pytest.mark.standalone  # A whole match is slow on PostgreSQL.
@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_one_account_plays_every_person_to_an_end_with_a_record_and_a_replay(client_for, alice, game):
    client, match = client_for(alice), on_one_device(alice, game, "Léa", "Papi")
    for _ in range(8):
        assert match.waiting_for == alice
        client.post(f"/matches/{match.pk}/act/", {"seq": match.seq, "action": min(match.state.legal())})
        match = fresh(match)
    assert {event.actor for event in match.events.filter(chosen=True)} == set(match.colours)
    match = play_out(match)
    record = parse(client.get(f"/matches/{match.pk}/record/").content, catalog.RULESETS)
    assert list(record.names.values()) == ["Léa", "Papi"]
    assert record.proof
    assert final_position(record).ending
    assert "Papi" in client.get(f"/matches/{match.pk}/replay/").text
    assert verification.problems(match.pk) == []
    assert not Notice.objects.exists()
    assert not OutboxItem.objects.exists()


def test_the_board_and_the_log_use_names_and_never_you(client_for, alice):
    match = play_one(on_one_device(alice, "otrixx", "Léa", "Papi"))
    board = words(render_board(match, match.colour_of(alice)))
    assert f"{match.seat(match.to_act).name} to play" in board
    assert "Your turn" not in board
    log = re.search(r'<ol id="log".*?</ol>', client_for(alice).get(match.get_absolute_url()).text, re.S)[0]
    assert ("Léa" in log, "Papi" in log, "you" in words(log).lower()) == (True, True, False)
    match = play_out(match)
    winner = match.seat(match.state.ending.winners[0])
    assert f"{winner.name} wins!" in render_board(match, winner.colour)
    assert f"{winner.name} won" in client_for(alice).get("/").text
    assert "<small>you</small>" not in render_board(match, winner.colour)


def test_a_drawn_tile_is_sent_only_when_asked_for_and_never_for_the_next_player(client_for, alice):
    client = client_for(alice)
    match = play_until(
        on_one_device(alice, "ditic", "Léa", "Papi"), lambda each: holding_a_drawn_tile(each.state)
    )
    url, seq = match.get_absolute_url(), match.seq

    def shows_the_tile(html):
        board = html[html.index('<div class="match ditic"') :]
        dice = re.search(r'<div class="dice">(.*?)</div>', board)[1]
        return "data-choices" in board or "#t-R" in dice or '<option value="lay' in board

    pushed = frames.for_seat(MatchBoards(match), match.colour_of(alice))
    for html in pushed, client.get(url).text, client.get(f"{url}replay/").text:
        assert not shows_the_tile(html)
    assert f"Pass the device to {match.seat(match.to_act).name}." in pushed
    assert shows_the_tile(client.get(url, {"look": seq}).text)

    laid = client.post(
        f"{url}act/", {"seq": seq, "action": min(match.state.legal())}, headers={"HX-Request": "1"}
    )
    assert holding_a_drawn_tile(fresh(match).state)
    for html in laid.text, client.get(url).text, client.get(url, {"look": seq}).text:
        assert not shows_the_tile(html)


def test_the_others_see_the_computers_moves_played_back_but_not_their_own(alice):
    match = on_one_device(alice, "otrixx", "Léa", "Papi", "1")
    match = play_until(match, lambda match: match.seq > 12 and match.to_act == "P")
    steps = json.loads(re.search(r"data-steps='([^']+)'", render_board(match, "P"))[1])
    assert {seat for _, seat, _ in steps} == {"G"}


def test_there_are_no_hints_between_people(client_for, alice):
    match = play_until(on_one_device(alice, "otrixx", "Léa", "Papi", "1"), lambda match: match.waiting_for_id)
    assert (
        client_for(alice).post(f"/matches/{match.pk}/hint/", headers={"HX-Request": "1"}).status_code == 403
    )


def test_ending_it_cancels_it_and_it_can_still_be_reviewed_and_played_again(client_for, alice):
    client = client_for(alice)
    match = play_until(on_one_device(alice, "otrixx", "Léa", "Papi", "1"), lambda match: match.seq > 12)
    client.post(f"/matches/{match.pk}/leave/", {"wish": "resign"})
    assert "The players stopped before the end." in client.get(match.get_absolute_url()).text
    client.post(f"/matches/{match.pk}/review/")
    analysis.analyse_due()
    assert "Luck and skill" in client.get(f"/matches/{match.pk}/review/").text
    again = lobby.rematch(match.pk, alice)
    assert (again.names, again.status, again.is_on_one_device) == (match.names, Status.ACTIVE, True)
    assert lobby.rematch(match.pk, alice) == again


def test_a_rematch_against_the_computer_keeps_the_name(alice):
    match = leaving.resign(on_one_device(alice, "otrixx", "Mia", "1").pk, alice)
    assert lobby.rematch(match.pk, alice).names == match.names


def test_it_is_private_and_counts_in_no_tally(client_for, alice, bob):
    match = play_out(on_one_device(alice, "otrixx", "Léa", "Papi"))
    assert client_for(bob).get(match.get_absolute_url()).status_code == 404
    assert "Papi" not in client_for(bob).get("/players/alice/").text
    own = client_for(alice).get("/players/alice/")
    assert "Papi" in own.text
    assert not any(card.results for card in own.context["cards"])


def test_unfinished_matches_are_limited(alice, monkeypatch):
    monkeypatch.setattr(limits, "PRACTICE_MATCHES", 2)
    first, _ = (on_one_device(alice, "otrixx", "Léa", "Papi") for _ in range(2))
    with refused("too_many_matches"):
        on_one_device(alice, "otrixx", "Léa", "Papi")
    play_out(first)
    on_one_device(alice, "otrixx", "Léa", "Papi")


def test_a_guests_match_goes_with_them_when_they_log_in(client, log_in, alice):
    client.post("/practice/", {**FAMILY, "seat2": "person", "name2": "Zoé"})
    play_until(Match.objects.get(), lambda match: match.to_act == "P")
    log_in("alice")
    match = Match.objects.get()
    assert (match.waiting_for, match.colour_of(alice), match.names["W"]) == (alice, "P", "Léa")


def test_the_names_are_in_the_data_download_and_go_with_the_account(alice):
    match = on_one_device(alice, "otrixx", "Léa", "Papi")
    assert [seat["name"] for seat in data_export.export(alice)["matches"][0]["seats"]] == ["Léa", "Papi"]
    account_deletion.delete_account(alice)
    assert fresh(match).status == Status.CANCELLED
    assert not Seat.objects.filter(nickname__in=["Léa", "Papi"]).exists()
