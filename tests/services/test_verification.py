import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.models import Match, Seat
from tests.support.matches import fresh, play_one, play_opening, start_match, won_match


@pytest.fixture
def match(alice, bob):
    return play_opening(start_match("ditic", [alice, bob]))


def test_sound_matches_pass(match, alice, bob, capsys):
    won_match("otrixx", alice, bob)
    call_command("verify_matches")
    assert "All 2 matches agree" in capsys.readouterr().out


@pytest.mark.parametrize("snapshot", [None, [], {"track": 7}, "wrong"])
def test_a_damaged_snapshot_is_found_and_rebuilt(snapshot, match):
    Match.objects.update(snapshot=match.replay(1).dump() if snapshot == "wrong" else snapshot)

    with pytest.raises(CommandError, match="1 of 1 matches are damaged"):
        call_command("verify_matches")
    call_command("verify_matches", "--repair")

    assert fresh(match).snapshot == match.snapshot


def test_play_goes_on_from_the_log_when_the_snapshot_is_unreadable(match):
    Match.objects.update(snapshot={"track": 7})

    assert play_one(match).seq > match.seq
    call_command("verify_matches")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("UPDATE games_event SET text = 'pass' WHERE position = 1", "event 2 is illegal"),
        ("UPDATE games_seat SET word = 'other'", "does not follow from the seed"),
        ("DELETE FROM games_event WHERE position = 3", "the log has"),
    ],
)
def test_a_tampered_log_is_reported_and_not_repaired(change, complaint, match, capsys):
    with connection.cursor() as cursor:
        cursor.execute(change)

    with pytest.raises(CommandError):
        call_command("verify_matches", "--repair")

    assert complaint in capsys.readouterr().err


def test_a_result_that_the_log_does_not_give_is_reported(alice, bob, capsys):
    won_match("otrixx", alice, bob)
    Seat.objects.update(place=1)

    with pytest.raises(CommandError):
        call_command("verify_matches")

    assert "the result differs" in capsys.readouterr().err
