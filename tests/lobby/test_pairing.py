import pytest

from games.models import CasualReason, Clock, Match, Status, Terms
from games.ratings.farming import MAX_RATED_PER_DAY
from games.services import leaving, lobby
from tests.support.matches import fresh, start_match, won_match
from tests.support.refusals import refused


def holders(match):
    return [(seat.colour, seat.user, seat.bot) for seat in fresh(match).seating]


def test_one_click_takes_the_fitting_table_that_has_waited_longest(alice, bob, carol):
    for other in [{"players": 3}, {"rated": False}, {"clock": Clock.FAST}, {"private": True}]:
        lobby.open_table(alice, Terms("otrixx", **other))
    lobby.open_table(alice, Terms("ditic"))
    lobby.challenge(alice, Terms("otrixx"), ["carol"])
    oldest = lobby.open_table(alice, Terms("otrixx"))
    lobby.open_table(carol, Terms("otrixx"))
    match = lobby.quick_play(bob, Terms("otrixx"), word="mine")
    assert (match, match.status, match.seat_of(bob).word) == (oldest, Status.ACTIVE, "mine")


def test_one_click_opens_one_table_when_none_fits(alice):
    table = lobby.quick_play(alice, Terms("ditic", 3, clock=Clock.WEEK))
    assert (table.status, table.host, table.players, table.clock) == (Status.OPEN, alice, 3, Clock.WEEK)
    assert lobby.quick_play(alice, Terms("ditic", 3, clock=Clock.WEEK)) == table


def test_one_click_without_a_clock_finds_its_casual_like(alice, bob):
    table = lobby.quick_play(alice, Terms("ditic", clock=Clock.NONE))
    assert lobby.quick_play(bob, Terms("ditic", clock=Clock.NONE)) == table


def test_a_rematch_keeps_terms_and_colours_and_waits_for_the_others(alice, bob):
    played = won_match("ditic", alice, bob, clock=Clock.DAY, private=True)
    offer = lobby.rematch(played.pk, bob)
    assert (offer.status, offer.host, offer.rematch_of) == (Status.OPEN, bob, played)
    assert alice.notices.filter(kind="challenge", match=offer).exists()
    assert lobby.rematch(played.pk, bob) == offer
    match = lobby.rematch(played.pk, alice)
    assert (match, match.status) == (offer, Status.ACTIVE)
    assert (match.game, match.clock, match.private, match.rated) == ("ditic", Clock.DAY, True, True)
    assert holders(match) == holders(played)
    assert match.seed != played.seed


def test_a_rematch_with_the_computer_starts_at_once(alice):
    played = leaving.resign(start_match("otrixx", ["1", alice, "8"]).pk, alice)
    match = lobby.rematch(played.pk, alice)
    assert (match.status, match.casual_reason) == (Status.ACTIVE, CasualReason.BOTS)
    assert holders(match) == holders(played)
    assert lobby.rematch(played.pk, alice) == match


def test_a_declined_or_lapsed_rematch_can_be_offered_again(clock, alice, bob):
    played = won_match("otrixx", alice, bob)
    declined = lobby.leave(lobby.rematch(played.pk, alice).pk, bob)
    lapsed = lobby.rematch(played.pk, bob)
    clock.advance(days=8)
    assert len({declined, lapsed, lobby.rematch(played.pk, alice)}) == 3


def test_a_rematch_is_for_the_players_of_an_ended_match(alice, bob, carol):
    running, played = start_match("otrixx", [alice, bob]), won_match("otrixx", alice, bob)
    hidden = won_match("otrixx", alice, bob, private=True)
    for match, user, code in [
        (running, alice, "not_over"),
        (played, carol, "not_seated"),
        (hidden, carol, "no_such_match"),
    ]:
        with refused(code):
            lobby.rematch(match.pk, user)


@pytest.fixture
def at_daily_limit(clock, alice, bob):
    """Alice and Bob have reached the daily limit of rated matches. Returns the last match."""
    for _ in range(MAX_RATED_PER_DAY - 1):
        assert lobby.join(lobby.open_table(alice, Terms("otrixx")).pk, bob).rated
    return won_match("otrixx", alice, bob)


def test_the_sixth_challenge_and_rematch_are_casual_before_they_start(at_daily_limit, alice, bob):
    for table in (lobby.challenge(alice, Terms("otrixx"), ["bob"]), lobby.rematch(at_daily_limit.pk, bob)):
        table = fresh(table)
        assert (table.status, table.rated, table.casual_reason) == (Status.OPEN, False, CasualReason.REPEATED)


def test_the_sixth_table_is_casual_only_for_the_same_players(at_daily_limit, alice, bob, carol):
    assert lobby.join(lobby.open_table(alice, Terms("otrixx")).pk, carol).rated
    table = lobby.open_table(alice, Terms("otrixx"))
    with refused("turns_casual"):
        lobby.join(table.pk, bob, only_rated=True)
    assert fresh(lobby.join(table.pk, bob)).casual_reason == CasualReason.REPEATED


def test_one_click_never_turns_casual_unasked(at_daily_limit, alice, bob):
    table = lobby.open_table(alice, Terms("otrixx"))
    assert lobby.quick_play(bob, Terms("otrixx")) != table
    assert Match.objects.filter(status=Status.OPEN, rated=True).count() == 2


def test_a_day_later_their_rematch_is_rated_again(at_daily_limit, clock, alice, bob):
    casual = lobby.join(lobby.rematch(at_daily_limit.pk, alice).pk, bob)
    leaving.resign(casual.pk, alice)
    clock.advance(hours=25)
    assert lobby.rematch(casual.pk, alice).rated
