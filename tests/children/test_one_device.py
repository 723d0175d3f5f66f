import pytest

from games.children import care
from games.groups.ladder import Ladder
from games.models import Match
from games.services import play
from tests.support.groups import cards_for, group_of, logged_in_with
from tests.support.matches import fresh, play_one, play_out, play_until
from tests.support.refusals import refused


@pytest.fixture
def start(group):
    def post(client, *players, **fields):
        data = {"players": [player.pk for player in players], "game": "otrixx"} | fields
        return client.post(f"/groups/{group.pk}/one-device/", data)

    return post


def played(group):
    season = group.seasons.get()
    return {row.name: row.matches for row in Ladder(group, [season]).standings(season)["otrixx"]}


def test_children_identified_by_their_cards_play_for_the_season(group, cards, lea, tom, start):
    tablet = logged_in_with(cards[0])
    assert start(tablet, lea, tom).status_code == 422
    assert start(tablet, lea, code=cards[1].spaced_code).status_code == 302
    match = play_out(Match.objects.get())
    assert match.host == lea and played(group) == {"Léa": 1, "Tom": 1}
    assert start(tablet, lea, tom).status_code == 302


@pytest.mark.parametrize("after", ["hours", "a new card"])
def test_being_identified_does_not_last(group, cards, alice, lea, tom, start, clock, after):
    tablet = logged_in_with(cards[0], own_device="on")
    start(tablet, code=cards[1].code, game="")
    clock.advance(hours=4) if after == "hours" else care.replace_cards(alice, group.pk, [tom.pk])
    assert start(tablet, lea, tom).status_code == 422


def test_a_card_of_another_group_seats_nobody(cards, lea, carol, start):
    [card] = cards_for(group_of(carol), "Zoé")
    reply = start(logged_in_with(cards[0]), lea, code=card.code)
    assert reply.status_code == 403 and "Zoé" not in reply.text


def test_a_leader_who_seats_children_leaves_the_device_to_them(alice, lea, tom, client_for, start):
    tablet = client_for(alice)
    page = tablet.get(start(tablet, lea, tom).url)
    assert page.wsgi_request.user == lea == Match.objects.get().host
    assert start(tablet, lea, tom).status_code == 302


def test_only_the_host_plays_the_others_seats(alice, bob, lea, client_for, start):
    start(client_for(alice), alice, bob, lea)
    match = play_until(Match.objects.get(), lambda match: match.seat(match.to_act).user == lea)
    assert match.waiting_for == alice
    with refused("not_your_turn"):
        play.act(match.pk, bob, match.seq, min(match.state.legal()))
    assert play_one(match).seq > match.seq


def test_a_take_back_keeps_a_match_out_of_the_season(group, alice, lea, client_for, start):
    start(client_for(alice), alice, lea)
    match = play_one(Match.objects.get())
    play.take_back(match.pk, alice, match.seq)
    assert play_out(fresh(match)).status == "finished" and played(group) == {}


def test_a_leader_cannot_play_an_adults_seat_for_another_groups_season(
    group, alice, bob, carol, client_for, start
):
    club = group_of(carol, alice, bob)
    start(client_for(alice), alice, bob)
    play_out(Match.objects.get())
    assert (played(group), played(club)) == ({"alice": 1, "bob": 1}, {})
