"""What a match's own page says about ratings."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from games.fragments.match import render_board
from games.models import CasualReason, EndReason, Terms
from games.ratings import farming, lookup
from games.services import interventions, leaving, lobby
from games.services.locking import locked
from tests.support.matches import fresh, play_opening, start_match, won_match
from tests.support.results import result

pytestmark = pytest.mark.standalone


def test_a_player_sees_their_stakes_and_a_spectator_none(client, client_for, alice, bob, carol):
    result(alice, carol)
    url = start_match("otrixx", [alice, bob]).get_absolute_url()
    page = client_for(alice).get(url).text
    assert all(text in page for text in ("your rating of 1520", ">+19<", ">−1<", ">−21<"))
    assert "At stake" not in client.get(url).text


def test_the_fragment_of_a_move_asks_nothing_about_ratings(alice, bob):
    match = fresh(play_opening(start_match("otrixx", [alice, bob])))
    with CaptureQueriesContext(connection) as queries:
        render_board(match, match.to_act)
    assert not [query for query in queries if "ratings_" in query["sql"]]


def test_a_finished_match_shows_the_changes_instead(client_for, alice, bob):
    page = client_for(bob).get(won_match("ditic", alice, bob).get_absolute_url()).text
    assert "1520" in page and "1480" in page and "At stake" not in page


def table(host, guest, **terms):
    return lobby.join(lobby.open_table(host, Terms("otrixx", **terms)).pk, guest)


def repeated(host, guest):
    for _ in range(farming.MAX_RATED_PER_DAY):
        result(host, guest)
    return table(host, guest)


def agreed(host, guest):
    match = play_opening(table(host, guest))
    leaving.offer_cancel(match.pk, host)
    return leaving.offer_cancel(match.pk, guest)


def voided(match):
    with locked(match.pk) as match:
        interventions.void(match)
    return match


UNRATED = {
    "chosen": (lambda a, b: table(a, b, rated=False), CasualReason.CHOSEN.label),
    "no clock": (lambda a, b: table(a, b, clock="none"), CasualReason.NO_CLOCK.label),
    "computer": (lambda a, b: lobby.open_table(a, Terms("otrixx"), bots=["1"]), CasualReason.BOTS.label),
    "repeated": (repeated, CasualReason.REPEATED.label),
    "left early": (lambda a, b: leaving.resign(table(a, b).pk, b), "Not everyone had played yet."),
    "agreed": (agreed, EndReason.AGREED.label),
    "stopped": (lambda a, b: voided(table(a, b)), EndReason.STOPPED.label),
    "voided": (lambda a, b: voided(won_match("otrixx", a, b)), "voided"),
}


@pytest.mark.parametrize("way", UNRATED)
def test_an_unrated_match_says_why(client_for, alice, bob, way):
    make, reason = UNRATED[way]
    match = fresh(make(alice, bob))
    page = client_for(alice).get(match.get_absolute_url()).text
    assert escape(str(reason)) in page
    assert "At stake" not in page and lookup.changes(match) == {}
