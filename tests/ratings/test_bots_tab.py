"""Bots are listed and ranked apart from people."""

import pytest

from accounts.models import FOR_GOOD, User
from games.ratings import listing, rebuild, standings, verification
from games.ratings.leaderboard import Leaderboard
from tests.support.people import make_user
from tests.support.results import result


@pytest.fixture
def robo(alice, bob):
    """The best rated of the three."""
    robo = make_user("robo", is_bot=True)
    result(robo, alice), result(robo, bob), result(alice, bob)
    return robo


def ranks(tab, **options):
    board = Leaderboard("otrixx", tab, **options)
    rows = [(row.rank, row.standing.user.username) for row in board.page().rows]
    assert [(board.row_of(User.objects.get(username=name)).rank, name) for _rank, name in rows] == rows
    assert (board.count, verification.problems("otrixx")) == (len(rows), [])
    return rows


def test_a_bot_holds_no_rank_among_people_before_or_after_a_rebuild(robo):
    for _ in range(2):
        assert (ranks(listing.PEOPLE), ranks(listing.BOTS)) == ([(1, "alice"), (2, "bob")], [(1, "robo")])
        rebuild.rebuild("otrixx")
    assert Leaderboard("otrixx").row_of(robo) is None
    assert Leaderboard("otrixx").page(search="robo").rows == []


def test_the_worker_moves_a_changed_account_to_its_tab_and_an_idle_bot_off_it(robo, alice, clock):
    User.objects.filter(pk=alice.pk).update(is_bot=True)
    standings.recount_due()
    assert (ranks(listing.PEOPLE), ranks(listing.BOTS)) == ([(1, "bob")], [(1, "robo"), (2, "alice")])
    clock.advance(days=91)
    standings.recount_due()
    assert (ranks(listing.BOTS), ranks(listing.PEOPLE, idle=True)) == ([], [(1, "bob")])
    assert ranks(listing.BOTS, idle=True) == [(1, "robo"), (2, "alice")]


def test_the_tab_is_offered_only_where_it_lists_a_bot(client, robo):
    def offering():
        return ["?bots=1" in client.get(f"/leaderboard/{game}").text for game in ("", "otrixx/", "ditic/")]

    assert offering() == [True, True, False]
    assert "robo" not in client.get("/leaderboard/").text
    page = client.get("/leaderboard/?bots=1").text
    assert ("/players/robo/" in page, "alice" in page, "No bot is listed" in page) == (True, False, True)
    User.objects.filter(pk=robo.pk).update(suspended_until=FOR_GOOD)
    standings.refile(robo)
    assert offering() == [False, False, False]


def test_profiles_and_the_api_rank_each_among_their_own(client, robo):
    assert "Rank among 1 bot<" in client.get("/players/robo/").text
    card = client.get("/players/alice/").context["cards"][0]
    assert (card.row.rank, card.ranked_players) == (1, 2)

    def listed(query):
        items = client.get(f"/api/v1/leaderboard/otrixx{query}").json()["items"]
        return [(each["rank"], each["username"], each["is_bot"]) for each in items]

    assert listed("") == [(1, "alice", False), (2, "bob", False)]
    assert listed("?bots=true") == [(1, "robo", True)]
