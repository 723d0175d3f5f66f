from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from games.groups import membership, seasons
from games.groups.ladder import Ladder
from games.moderation import matches
from games.services import lobby
from tests.support.groups import children_of, group_of, match_in, won_in
from tests.support.matches import play_opening, play_out, won_match
from tests.support.moderation import make_moderator
from tests.support.refusals import refused


@pytest.fixture
def group(alice, bob, carol):
    return group_of(alice, bob, carol)


def table(group, season=None, game="otrixx"):
    season = season or seasons.current(list(group.seasons.all()))
    rows = Ladder(group, [season]).standings(season)[game]
    return [(row.rank, row.name, row.rating, row.matches, row.wins) for row in rows]


def test_members_are_ranked_by_elo_from_1500_and_a_void_corrects_it(group, alice, bob, carol):
    first = won_in(group, alice, bob)
    won_in(group, alice, carol)
    assert table(group) == [(1, "alice", 1539, 2, 2), (2, "carol", 1481, 1, 0), (3, "bob", 1480, 1, 0)]
    assert table(group, game="ditic") == []
    matches.void(moderator := make_moderator("mod"), first.pk, "Thrown")
    assert table(group) == [(1, "alice", 1520, 1, 1), (2, "carol", 1480, 1, 0)]
    matches.restore(moderator, first.pk, "Not thrown")
    assert table(group)[0] == (1, "alice", 1539, 2, 2)


def test_only_matches_among_members_count_wherever_they_were_opened(group, alice, bob, dave, clock):
    clock.advance(minutes=1)
    won_match("otrixx", alice, dave), won_match("otrixx", alice, bob, dave)
    with_computer = lobby.open_table(alice, group.usual_terms("otrixx", 3), bots=["1"])
    assert play_out(lobby.join(with_computer.pk, bob)).status == "finished"
    clock.advance(minutes=1)
    membership.join(dave, group.pk, group.invite)
    assert table(group) == []
    won_match("otrixx", alice, dave)
    assert table(group) == [(1, "alice", 1520, 1, 1), (2, "dave", 1480, 1, 0)]


def test_leaving_changes_nobody_elses_rating(group, alice, bob):
    won_in(group, alice, bob)
    play_opening(match_in(group, alice, bob))
    membership.leave(bob, group.pk)
    assert table(group) == [(1, "alice", 1538, 2, 2)]


def test_a_past_season_keeps_its_podium(group, alice, bob, clock, client_for):
    won_in(group, bob, alice)
    clock.advance(days=10)
    today = timezone.localdate()
    seasons.set_dates(alice, group.pk, None, today, today + timedelta(days=90))
    new, old = group.seasons.all()
    assert old.last_day == today - timedelta(days=1) and table(group) == []
    assert table(group, old) == [(1, "bob", 1520, 1, 1), (2, "alice", 1480, 1, 0)]
    membership.leave(bob, group.pk)
    assert [row[:2] for row in table(group, old)] == [(1, "Former member"), (2, "alice")]
    assert "Former member" in client_for(alice).get(f"/groups/{group.pk}/seasons/{new.pk}/").text


def test_a_season_ends_at_its_leaders_midnight(alice, bob):
    alice.time_zone = "Europe/Paris"
    alice.save()
    with time_machine.travel(datetime(2031, 6, 30, 21, 59, tzinfo=UTC), tick=False) as time:
        group = group_of(alice, bob)
        season = seasons.set_dates(
            alice, group.pk, group.seasons.get().pk, date(2031, 6, 1), date(2031, 6, 30)
        )
        won_in(group, alice, bob)
        time.shift(60)
        won_in(group, alice, bob)
        assert table(group, season)[0] == (1, "alice", 1520, 1, 1)


def test_dates_that_make_no_season_are_refused(group, alice):
    first = group.seasons.get()
    for code, days in (
        ("bad_dates", (date(2020, 2, 1), date(2020, 1, 1))),
        ("bad_dates", (date(2020, 1, 1), date(9999, 12, 31))),
        ("seasons_overlap", (date(2020, 1, 1), first.first_day)),
    ):
        with refused(code):
            seasons.set_dates(alice, group.pk, None, *days)
    assert group.seasons.get().last_day == first.last_day


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["Game,Rank,Player,Rating,Played,Won", "Otrixx,1,Zoé,1520,1,1", "Otrixx,2,'=1+1,1480,1,0"]),
        (
            "fr",
            ["Jeu;Rang;Joueur;Cote;Jouées;Gagnées", "Otrixx;1;Zoé;1520;1;1", "Otrixx;2;'=1+1;1480;1;0"],
        ),
    ],
)
def test_the_download_opens_in_the_readers_spreadsheet(group, bob, client_for, language, lines):
    won_in(group, *children_of(group, "Zoé", "=1+1"))
    url = f"/groups/{group.pk}/seasons/{group.seasons.get().pk}/standings.csv"
    content = client_for(bob).get(url, headers={"Accept-Language": language}).content
    assert content.decode().splitlines() == ["\ufeff" + lines[0], *lines[1:]]
