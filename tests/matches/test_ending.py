"""Every place that tells how a match ended tells the same story."""

import html
import re

import pytest
from django.utils.html import strip_tags

from games.models import Clock, Match, Terms, ending
from games.moderation import matches, players
from games.services import leaving, lobby
from tests.support.matches import fresh, play_opening, play_out, start_match, to_act, won_match
from tests.support.moderation import REASON, make_moderator, notices_of, page_of, preview

pytestmark = pytest.mark.standalone


@pytest.fixture
def mona(db):
    return make_moderator()


def last_line(response):
    [line] = {strip_tags(line) for line in re.findall(r'<li [^>]*class="ended">(.*?)</li>', response.text)}
    return html.unescape(line)


def crowned(response):
    return re.findall(r'class="player[^"]* won\b.*?<span class="who">(?:<[^>]+>)(\w+)', response.text, re.S)


def timed_out(match, clock):
    clock.advance(days=2)
    leaving.time_out_overdue()
    return match


def resigned(alice, bob, mona, clock):
    return won_match("otrixx", alice, bob), "alice wins! bob resigned.", ["alice"]


def on_time(alice, bob, mona, clock):
    match = play_opening(start_match("ditic", [alice, bob], clock=Clock.DAY))
    loser = to_act(match)
    winner = alice if loser == bob else bob
    return timed_out(match, clock), f"{winner} wins! {loser} ran out of time.", [winner.username]


def removed(alice, bob, mona, clock):
    match = play_opening(start_match("otrixx", [alice, bob]))
    matches.remove(mona, match.pk, REASON, match.seat_of(alice).colour)
    return match, "bob wins! A moderator removed alice.", ["bob"]


def overruled(alice, bob, mona, clock):
    match = won_match("otrixx", alice, bob)
    matches.declare(mona, match.pk, REASON, dict(zip(match.colours, [2, 1], strict=True)))
    return match, "bob wins! A moderator declared the result.", ["bob"]


def declared_while_running(alice, bob, mona, clock):
    match = start_match("ditic", [alice, bob])
    matches.declare(mona, match.pk, REASON, dict.fromkeys(match.colours, 1))
    return match, "alice and bob share the win! A moderator declared the result.", ["alice", "bob"]


def voided(alice, bob, mona, clock):
    match = won_match("otrixx", alice, bob)
    matches.void(mona, match.pk, REASON)
    return match, "This match was voided. Its result does not count.", []


def left_early(alice, bob, mona, clock):
    match = leaving.resign(start_match("otrixx", [alice, bob]).pk, bob)
    return match, "This match was cancelled. bob resigned. Not everyone had played yet.", []


def left_to_the_computer(alice, bob, mona, clock):
    match = leaving.resign(play_opening(start_match("otrixx", [alice, "1", "1"])).pk, alice)
    return match, "This match was cancelled. alice resigned. Only the computer was still playing.", []


WAYS = [
    resigned,
    on_time,
    removed,
    overruled,
    declared_while_running,
    voided,
    left_early,
    left_to_the_computer,
]


@pytest.mark.parametrize("way", WAYS)
def test_page_log_replay_admin_api_and_record_agree(client, client_for, alice, bob, mona, clock, way):
    match, story, winners = way(alice, bob, mona, clock)
    url = match.get_absolute_url()
    opened = client.post("/records/", {"text": client.get(f"{url}record/").text}, follow=True)
    page, replay = client.get(url), client.get(f"{url}replay/")
    api = client.get(f"/api/v1/matches/{match.pk}").json()

    assert [last_line(each) for each in (page, client.get(f"{url}log/"), replay, opened)] == [story] * 4
    assert [crowned(each) for each in (page, replay, opened)] == [winners] * 3
    assert api["ending"] == story
    assert [seat["name"] for seat in api["seats"] if seat["place"] == 1] == winners
    admin = client_for(mona).get(page_of(match)).text
    assert (admin.count(story), admin.count("Place 1<")) == (2, len(winners))
    for text in page.text, replay.text, opened.text, admin:
        assert "left the match" not in text.lower()
        assert "played to its end" not in text
    assert "contradicts" not in opened.text


def test_a_match_won_on_the_board_says_how(client, alice, bob):
    match = play_out(start_match("otrixx", [alice, bob]))
    end = ending.of(fresh(match))
    assert (end.reason, end.winners) == (match.state.ending.reason, list(match.state.ending.winners))
    assert last_line(client.get(f"/matches/{match.pk}/replay/")) == end.sentence()
    assert crowned(client.get(f"/matches/{match.pk}/replay/?at={match.seq - 1}")) == []


def test_players_are_told_of_their_own_leaving_as_you(client_for, alice, bob):
    page = client_for(bob).get(won_match("otrixx", alice, bob).get_absolute_url())
    assert "<strong>alice wins!</strong> <span>You resigned.</span>" in page.text


def test_a_running_matchs_log_says_why_a_seat_left(client, alice, bob, carol, clock):
    match = play_opening(start_match("otrixx", [alice, bob, carol], clock=Clock.DAY))
    slow = to_act(match)
    timed_out(match, clock)
    for page in "", "replay/":
        assert f"{slow} ran out of time." in client.get(match.get_absolute_url() + page).text


def test_a_notice_of_a_result_follows_a_moderators_change(alice, bob, mona):
    match = won_match("otrixx", alice, bob)
    assert notices_of(alice)[0].startswith("You won at Otrixx against bob. bob resigned. Your rating went")
    matches.declare(mona, match.pk, REASON, dict(zip(match.colours, [2, 1], strict=True)))
    assert notices_of(alice)[0] == "You lost at Otrixx against bob. A moderator declared the result."
    matches.void(mona, match.pk, REASON)
    assert notices_of(alice)[0] == "Your match of Otrixx against bob was voided. Its result does not count."


@pytest.mark.parametrize(
    ("others", "promise", "status"),
    [
        (["1"], "you lose this match", "finished"),
        (["1"] * 3, "Only the computer would be left", "cancelled"),
    ],
)
def test_resigning_does_what_the_page_said(client_for, alice, mona, others, promise, status):
    match = play_opening(start_match("otrixx", [alice, *others]))
    assert promise in client_for(alice).get(match.get_absolute_url()).text
    removal = preview(client_for(mona), page_of(match, "remove"), colour=match.seat_of(alice).colour)
    assert ("is cancelled" in removal.text) == (status == "cancelled")
    assert leaving.resign(match.pk, alice).status == status


def test_a_declined_challenge_names_who_declined(client_for, alice, bob, carol):
    table = lobby.challenge(alice, Terms("ditic"), ["bob", "carol"])
    lobby.join(table.pk, bob)
    lobby.leave(table.pk, carol)
    told = "Your match of DiTiC will not start. carol declined the challenge."
    assert [notices_of(user) for user in (alice, bob, carol)] == [[told], [told], []]
    assert "carol declined the challenge." in client_for(alice).get(table.get_absolute_url()).text


def test_a_player_whose_match_is_over_is_offered_the_next(client, client_for, alice, bob, carol):
    ended, left = won_match("otrixx", alice, bob), play_opening(start_match("ditic", [alice, bob, carol]))
    leaving.resign(left.pk, alice)
    for match in ended, left:
        assert "Next match" in client_for(alice).get(match.get_absolute_url()).text
        assert "Next match" not in client.get(match.get_absolute_url()).text


def test_a_resignation_is_told_even_where_the_position_cannot_be_read(alice, bob):
    match = won_match("otrixx", alice, bob)
    Match.objects.update(rules_version=99)
    assert ending.of(fresh(match)).sentence() == "alice wins! bob resigned."


def test_a_suspended_player_is_not_said_to_have_declined(mona, alice, bob):
    lobby.challenge(alice, Terms("otrixx"), ["bob"])
    players.suspend(mona, bob, REASON, None)
    [notice] = notices_of(alice)
    assert "will not start" in notice and "bob declined" not in notice
