"""Which level is suggested, and what computers are called."""

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from games.computer import results
from games.models import EndReason, Kind, Match, Status
from tests.support.matches import play_opening, play_out, start_match, won_match

pytestmark = pytest.mark.django_db


def finished(clock, *ranking, game="otrixx", **fields):
    """The players, from first to last. The computer never resigns, so the places are written directly."""
    clock.advance(minutes=1)
    match = play_opening(start_match(game, ranking, **fields))
    for place, seat in enumerate(match.seating, 1):
        seat.place = place
        seat.save()
    Match.objects.filter(pk=match.pk).update(
        status=Status.FINISHED, end_reason=EndReason.RULES, to_act="", ended_at=timezone.now()
    )
    return match


def test_one_click_plays_the_level_above_the_last_one_beaten(client_for, alice):
    match = play_out(start_match("otrixx", [alice, "3"]))
    won = match.seat("W").place == 1
    client = client_for(alice)
    assert f"Level {4 if won else 2} of 8" in client.get("/lobby/").text
    assert ("Best win: level 3" in client.get("/lobby/").text) == won
    for game, level in ("otrixx", "4" if won else "2"), ("ditic", "1"):
        client.post(reverse("play_computer"), {"game": game})
        assert Match.objects.latest("pk").seating[1].bot == level


@pytest.mark.parametrize(
    ("rankings", "expected"),
    [
        ([], ("1", "")),
        (["1 me"], ("1", "")),
        (["me 1", "me 2", "3 me"], ("2", "2")),
        (["me 6", "me 2"], ("3", "6")),
        (["me 4", "4 me"], ("3", "4")),
        (["me 8"], ("8", "8")),
        (["5 me 5"], ("5", "5")),
        (["2 6 me"], ("1", "")),
        (["me 2 6"], ("7", "6")),
    ],
)
def test_the_suggested_level_and_the_highest_beaten(clock, alice, rankings, expected):
    for ranking in rankings:
        finished(clock, *(alice if each == "me" else each for each in ranking.split()))
    assert results.by_game(alice) == {"otrixx": expected, "ditic": ("1", "")}


def test_only_ones_own_plain_matches_against_the_computer_count(clock, alice, bob):
    finished(clock, bob, "7")
    won_match("otrixx", alice, bob)
    play_opening(start_match("otrixx", [alice, "7"]))
    for fields in {"takebacks": 1}, {"kind": Kind.PRACTICE}:
        Match.objects.filter(pk=finished(clock, alice, "7").pk).update(**fields)
    assert results.by_game(alice)["otrixx"] == ("1", "")


def test_several_computers_have_different_names(alice):
    assert start_match("ditic", [alice, "5"]).seating[1].name == "Computer (level 5)"
    match = start_match("ditic", ["3", alice, "3", "8"])
    names = ["Computer A (level 3)", "alice", "Computer B (level 3)", "Computer C (level 8)"]
    assert [seat.name for seat in match.seating] == names
    with translation.override("fr"):
        assert match.seating[2].name == "Ordinateur B (niveau 3)"
