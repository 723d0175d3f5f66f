"""Which actions came by API token, and who is told."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.moderation import matches
from games.personal_data import data_export
from games.services import leaving, play
from tests.support import tournaments
from tests.support.groups import group_of, match_in
from tests.support.matches import fresh, play_one, play_opening, start_match
from tests.support.moderation import REASON, make_moderator, page_of


def marked(match):
    return list(match.events.filter(by_token=True).values_list("position", flat=True))


def lines(client, url):
    return re.findall(r"Recorded as sent by API token, for (.*?)\.", client.get(url).text)


@pytest.fixture
def mixed(api, client_for, alice, bob):
    """Alice has played once on the page, then twice by token, at the positions that come with the match."""
    match, caller, sent, by_hand = start_match("otrixx", [alice, bob]), api(alice), [], True
    while len(sent) < 2:
        move = {"seq": match.seq, "action": min(match.state.legal())}
        if match.to_act != "W":
            play_one(match)
        elif by_hand:
            by_hand = client_for(alice).post(f"/matches/{match.pk}/act/", move).status_code != 302
        else:
            assert caller.post(f"matches/{match.pk}/actions", **move).status_code == 200
            sent.append(match.seq)
        match = fresh(match)
    return match, sent


def test_only_the_action_itself_is_marked_and_is_in_its_senders_download(mixed, alice, bob):
    match, sent = mixed
    assert marked(match) == sent
    assert data_export.export(alice)["actions_by_api_token"] == [{"match": match.pk, "events": sent}]
    assert data_export.export(bob)["actions_by_api_token"] == []


def test_moderators_see_it_at_once_players_at_the_end_and_spectators_never(mixed, client_for, cast):
    (match, _sent), (alice, bob, carol, _dave) = mixed, cast
    url, line = match.get_absolute_url(), ["alice: 2 of 3 actions"]
    moderator = client_for(make_moderator())
    assert (lines(moderator, page_of(match)), lines(client_for(bob), url)) == (line, [])
    assert moderator.get(page_of(match)).text.count(">API token<") == 2
    matches.remove(make_moderator("milo"), match.pk, REASON, "W")  # That is no action of hers.
    assert [lines(client_for(user), f"{url}extras/") for user in (alice, bob, carol)] == [line, line, []]
    assert [lines(client_for(user), url) for user in (bob, carol)] == [line, []]


def test_undoing_a_forfeit_keeps_the_marks(mixed, client_for, bob):
    match, sent = mixed
    leaving.resign(match.pk, bob)
    matches.undo_forfeit(make_moderator(), match.pk, REASON, "P")
    assert marked(fresh(match).replaced_by) == sent
    assert lines(client_for(bob), match.get_absolute_url()) == []


def test_every_way_of_resigning_by_token_is_marked(api, alice, bob, carol):
    group, cup = group_of(bob, alice), tournaments.started(carol, [alice, bob])
    plain = start_match("otrixx", [alice, bob])
    for path, match in {
        f"matches/{plain.pk}/resign": plain,
        f"tournaments/{cup.pk}/withdraw": tournaments.running(cup)[0],
        f"groups/{group.pk}/leave": match_in(group, alice, bob),
    }.items():
        seq = play_opening(match).seq
        api(alice).post(path)
        assert marked(match) == [seq]


def test_marking_costs_no_query(alice, bob):
    def queries(by_token):
        match = start_match("otrixx", [alice, bob])
        user = match.seat(match.to_act).user
        with CaptureQueriesContext(connection) as made:
            play.act(match.pk, user, match.seq, min(match.state.legal()), by_token=by_token)
        return len(made)

    assert queries(True) == queries(False)
