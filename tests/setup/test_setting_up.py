"""House rules in every place where a match is set up."""

import pytest
from django.urls import reverse

from games.catalog import GAMES
from games.computer import results
from games.matches import records
from games.models import CasualReason, Match, Status, Terms
from games.personal_data import data_export
from games.ratings import lookup
from games.records.writer import write
from games.services import leaving, lobby, verification
from games.services.lobby.practice import Player, open_practice
from games.tournaments.models import Tournament
from tests.support import tournaments
from tests.support.forms import form_on
from tests.support.matches import play_opening, play_out

FACES = "W P move flip joker joker"
OWN = {"game": "otrixx", "goal": "2", "own_dice": "on", "faces-otrixx-2": FACES.split()}
FORMS = {
    "table_new": {"mode": "rated"},
    "challenge": {"opponents": ["bob"]},
    "practice": {"seat1": "person", "seat2": "person"},
    "play_computer": {"level": "1"},
    "tournament_new": {"name": "Cup", "players": "2", "system": "swiss", "clock": "5+10", "rated": "on"},
}
every_form = pytest.mark.parametrize("form", FORMS)


@pytest.fixture
def send(client_for, alice, bob):
    return lambda form, **values: client_for(alice).post(reverse(form), FORMS[form] | OWN | values)


def made():
    return Tournament.objects.first() or Match.objects.first()


def started(host, guest, game="otrixx", **terms):
    return lobby.join(lobby.open_table(host, Terms(game, **terms)).pk, guest)


@every_form
def test_a_form_sets_the_goal_and_the_dice_and_the_match_is_casual(send, form):
    assert send(form).status_code == 302
    assert (made().goal, made().faces, made().rated) == (2, FACES, False)


@every_form
def test_faces_count_only_when_own_dice_are_ticked(send, form):
    send(form, own_dice="", goal="")
    assert (made().goal, made().faces) == (None, "")


@every_form
def test_refused_dice_are_explained_and_kept(send, form):
    response = send(form, **{"faces-otrixx-2": ["flip"] * 6})
    assert response.status_code == 422 and made() is None
    assert "No token could ever be placed" in response.text
    assert response.text.count('<option value="flip" selected>') == 6 + 1 + 1
    assert 'name="goal" value="2" checked' in response.text


@every_form
@pytest.mark.parametrize(
    "values", [{"goal": "5"}, {"goal": "x"}, {"goal": "9" * 30}, {"faces-otrixx-2": ["<b>"]}]
)
def test_other_values_are_refused(send, form, values):
    response = send(form, **values)
    assert response.status_code == 422 and made() is None and "<b>”" not in response.text


@every_form
def test_the_last_dice_are_offered_again_but_not_chosen(send, client_for, alice, bob, form):
    send(form, **{"faces-otrixx-2": ["W", "P", "flip", "flip", "flip", "move"]})
    send(form)
    page = client_for(alice).get(reverse("table_new")).text
    assert page.count('<option value="joker" selected>') == 2 + 1 + 2
    assert 'name="own_dice" id="id_own_dice">' in page
    assert client_for(bob).get(reverse(form)).text.count('<option value="joker" selected>') == 1 + 1 + 2


def test_the_standard_dice_are_no_house_rule(send):
    send("table_new", goal="", **{"faces-otrixx-2": ["joker", "W", "P", "move", "flip", "move"]})
    assert (made().faces, made().rated, made().rules_version) == ("", True, 1)


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ("W W P move flip joker", "favour White"),
        ("move " * 6, "No token could ever"),
        ("W W W P P P", "nobody can play"),
        (FACES, None),
    ],
)
def test_the_form_says_what_is_wrong_with_dice_as_they_are_chosen(client, db, faces, words):
    text = client.get(reverse("check_dice"), {"faces-otrixx-2": faces.split()}).text
    assert words in text if words else not text.strip()


def test_everyone_sees_them_before_sitting_down(client_for, alice, bob):
    terms = Terms("otrixx", goal=1, faces="W W P move flip joker")
    table, cup = lobby.open_table(alice, terms), tournaments.opened(alice, goal=1, faces=terms.faces)
    assert table.casual_reason == CasualReason.HOUSE_RULES
    for path in reverse("lobby"), table.get_absolute_url(), cup.get_absolute_url():
        page = client_for(bob).get(path).text
        for words in "First to 1 grid", "White, White, Purple, Move, Flip, Joker", "These dice favour White":
            assert words in page


def test_one_click_play_never_joins_such_a_table(alice, bob):
    table = lobby.open_table(alice, Terms("otrixx", rated=False, goal=1))
    assert lobby.quick_play(bob, Terms("otrixx", rated=False)) != table


def test_an_invitation_starts_on_a_short_match_and_other_tables_on_the_whole_game(client_for, alice):
    for query, goal in ("?private=on", "1"), ("?private=on&game=ditic", "5"), ("", ""):
        assert (
            f'name="goal" value="{goal}" checked' in client_for(alice).get(reverse("table_new") + query).text
        )


@pytest.mark.parametrize(("game", "goal"), [("otrixx", 1), ("ditic", 5)])
def test_the_match_after_the_lessons_is_short(client, db, game, goal):
    form_on(client, reverse("learn", args=[game]), reverse("play_computer")).send(client)
    assert Match.objects.get().goal == goal


def test_rematches_and_playing_on_keep_them(client_for, alice, bob):
    match = leaving.resign(play_opening(started(alice, bob, goal=2, faces=FACES)).pk, bob)
    at_home = open_practice(alice, match.rules, [Player(name="Ana"), Player(name="Bo")])
    leaving.resign(at_home.pk, alice)
    play_on = reverse("play_on_match", args=[match.pk]) + "?at=2"
    assert "First to 2 grids" in client_for(alice).get(play_on).text
    client_for(alice).post(play_on, {"colour": "W", "level": "1"})
    followers = [
        Match.objects.get(origin=match),
        lobby.rematch(match.pk, bob),
        lobby.rematch(at_home.pk, alice),
    ]
    assert [(each.house, each.rules_version) for each in followers] == [(match.house, 2)] * 3


def test_a_tournaments_smaller_table_keeps_the_goal_and_uses_the_standard_dice(alice):
    faces = "W P G flip flip joker"
    cup = tournaments.started(alice, tournaments.people(5), seats=3, goal=1, faces=faces)
    found = {(match.players, match.goal, match.faces, match.rated) for match in tournaments.running(cup)}
    assert found == {(3, 1, faces, False), (2, 1, "", False)}


@pytest.mark.parametrize("terms", [{"goal": 1, "faces": FACES}, {"game": "ditic", "goal": 5}])
@pytest.mark.standalone
def test_a_match_is_played_to_its_goal_and_its_dice_are_proved(client_for, alice, bob, terms):
    match = play_out(started(alice, bob, **terms))
    assert match.status == Status.FINISHED and verification.problems(match.pk) == []
    assert records.check_dice(match).verified
    assert f"rules: 2\nplayers: 2\ngoal: {match.goal}\n" in write(records.record_of(match))
    replay = client_for(alice).get(reverse("replay", args=[match.pk])).text
    assert "First to " in replay and ("Own dice:" in replay) == bool(match.faces)
    assert lookup.changes(match) == {}


def test_dice_that_leave_only_passes_end_the_match_at_the_turn_limit(alice):
    """Nothing moves or flips, so once the pot is empty everyone passes."""
    rules = GAMES["otrixx"].rules().with_house_rules(3, faces=(tuple("WWPPGG"),))
    match = play_out(open_practice(alice, rules, [Player(name=name) for name in "ABC"]))
    assert match.state.ending.reason == "limit"


def test_the_data_download_has_them(alice, bob):
    started(alice, bob, goal=2, faces=FACES)
    (match,) = data_export.export(alice)["matches"]
    assert (match["goal"], match["faces"]) == (2, FACES)


@pytest.mark.parametrize(("faces", "beaten"), [("", "8"), ("W W W W W joker", "")])
def test_a_win_with_own_dice_does_not_count_against_the_computer(alice, faces, beaten):
    match = lobby.open_table(alice, Terms("otrixx", goal=1, faces=faces), bots=["8"])
    Match.objects.update(status=Status.FINISHED, ended_at=match.created_at)
    match.seats.update(place=2)
    match.seats.filter(user=alice).update(place=1)
    assert results.by_game(alice)["otrixx"].highest_beaten == beaten
