import re

import pytest
from django.utils.html import escape

from games import catalog
from games.exercises.models import Progress
from games.lessons import steps
from games.models import Match, Terms
from games.personal_data import account_deletion, data_export
from games.services import lobby
from tests.support.exercises import act, play_line, seq_of, writes_of_looking
from tests.support.forms import forms_of
from tests.support.matches import won_match

GAMES = pytest.mark.parametrize("game", ["otrixx", "ditic"])


def do(client, game, *numbers):
    for number in numbers:
        reply = play_line(client, f"/learn/{game}/{number}/", steps.of_game(game)[number - 1].lines[-1])
    return reply


@GAMES
def test_the_steps_are_few_and_real_and_cover_every_action_and_the_win(game):
    course, rules = steps.of_game(game), catalog.GAMES[game].rules()
    assert 6 <= len(course) == len({step.slug for step in course}) <= 10
    for step in course:
        assert rules.load(step.start.dump()) == step.start
        assert step.lines
        assert re.fullmatch(r"[^.!?]+\.", str(step.task))
    verbs = {event.split()[0] for step in course for line in step.lines for event in line}
    never_chosen = {"pass"} if game == "otrixx" else set()
    assert verbs >= set(catalog.GAMES[game].board.VERBS) - never_chosen
    last = course[-1]
    assert last.start.apply(last.lines[0][0]).ending.winners == (last.start.to_act,)


@GAMES
def test_a_visitor_goes_through_them_all_into_a_match_against_the_gentlest_computer(client, db, game):
    course = steps.of_game(game)
    for number, step in enumerate(course, 1):
        page = client.get(f"/learn/{game}/")
        assert escape(str(step.task)) in page.text
        reply = do(client, game, number)
        assert escape(str(step.lesson)) in reply.text
        assert "data-choices" not in reply.text
    assert 'form="first-match"' in reply.text
    form = next(form for form in forms_of(page.text, "/") if form.action == "/computer/")
    client.post(form.action, form.fields)
    match = Match.objects.get()
    assert (match.game, [seat.bot for seat in match.seating]) == (game, ["", "1"])
    assert f"Learn {match.catalog_game.title}" not in client.get("/").text


def test_a_wrong_try_gets_help_and_a_mark_and_changes_nothing(client, db):
    step = steps.of_game("otrixx")[1]
    reply = act(client, "/learn/otrixx/2/", "place d8 WP")
    assert f'<p id="refusal">{step.help}</p>' in reply.text
    assert catalog.GAMES["otrixx"].board.highlight(step.start, "place f6 WP") in reply.text
    assert (seq_of(reply), "progress" in client.session) == ("0", False)
    illegal = act(client, "/learn/otrixx/2/", "place e5 WP")
    assert (illegal.status_code, "e5" in illegal.text.partition('id="refusal"')[2]) == (422, True)


def test_it_works_without_javascript(client, db):
    page = client.post("/learn/ditic/1/act/", {"seq": 0, "action": "draw"})
    form = next(form for form in forms_of(page.text, "/") if form.action == "/learn/ditic/1/act/")
    assert "Well done!" in client.post(form.action, form.fields | {"action": "lay 1,0 RBWK"}).text
    assert client.get("/learn/ditic/1/act/").url == "/learn/ditic/1/"


@pytest.mark.parametrize("as_guest", [False, True])
def test_progress_is_kept_on_signing_up(client, client_for, sign_up, as_guest):
    do(client, "otrixx", 1)
    if as_guest:
        client.post("/computer/", {"game": "otrixx", "level": "1"})
    do(client, "otrixx", 2)
    sign_up("newcomer")
    assert "step 3 of" in client_for(Progress.objects.get().user).get("/learn/otrixx/").text


def test_logging_in_adds_to_the_accounts_progress_which_is_exported_and_deleted(
    client, client_for, log_in, alice
):
    do(client_for(alice), "ditic", 1)
    do(client, "ditic", 2)
    log_in("alice")
    assert data_export.export(alice)["lessons_and_puzzles"][0]["steps"] == ["lay", "new-die"]
    account_deletion.delete_account(alice)
    assert not Progress.objects.exists()


def test_looking_writes_nothing(client, client_for, alice):
    urls = [
        "/learn/otrixx/",
        "/learn/ditic/4/",
        "/learn/ditic/2/preview/?seq=0&start=lay+1,1",
        "/",
        "/rules/",
    ]
    assert writes_of_looking(client, *urls) == writes_of_looking(client_for(alice), *urls) == []


@pytest.mark.parametrize("path", ["chess/", "otrixx/0/", "otrixx/9/", "otrixx/x/", "ditic/1/why/?seq=999"])
def test_a_bad_address_is_not_found(client, db, path):
    assert client.get(f"/learn/{path}").status_code == 404


def test_a_step_that_is_done_takes_no_more_actions(client, db):
    assert act(client, "/learn/otrixx/1/", "roll W", seq_of(do(client, "otrixx", 1))).status_code == 404


def test_the_home_page_and_an_invitation_offer_them_until_the_game_has_been_played(
    client, client_for, alice, bob
):
    invitation = f"/invite/{lobby.open_table(bob, Terms('ditic', private=True)).invite}/"

    def offers(client):
        return ['href="/learn/ditic/"' in client.get(url).text for url in ("/", invitation)]

    assert offers(client) == offers(client_for(alice)) == [True, True]
    won_match("ditic", alice, bob)
    assert offers(client_for(alice)) == [False, False]


@GAMES
def test_the_rules_page_links_into_the_steps(client, db, game):
    linked = set(re.findall(rf'href="/learn/{game}/(\d+)/"', client.get(f"/rules/{game}/").text))
    assert len(linked) >= len(steps.of_game(game)) - 1
