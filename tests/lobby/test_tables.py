import pytest

from games import catalog
from games.models import CasualReason, Clock, EndReason, Status, Terms
from games.records import proof
from games.services import lobby
from tests.support.matches import fresh
from tests.support.people import make_user
from tests.support.refusals import refused


def sitting(match):
    return {seat.colour: seat.user or seat.bot for seat in fresh(match).seating}


@pytest.mark.parametrize("game", catalog.GAMES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_table_starts_when_its_last_seat_is_taken(cast, game, players):
    table = lobby.open_table(cast[0], Terms(game, players))
    for player in cast[1:players]:
        assert (table.status, table.seq) == (Status.OPEN, 0)
        table = lobby.join(table.pk, player)
    match = fresh(table)
    assert (match.status, match.rated, match.clock) == (Status.ACTIVE, True, Clock.THREE_DAYS)
    assert match.waiting_for in cast[:players]
    assert match.expires_at is None
    assert list(sitting(match).values()) == cast[:players]


def test_players_get_the_colours_they_choose(alice, bob, carol):
    table = lobby.open_table(alice, Terms("otrixx", 3), colour="G")
    with refused("colour_taken"):
        lobby.join(table.pk, bob, colour="G")
    with refused("no_such_colour"):
        lobby.join(table.pk, bob, colour="Y")
    lobby.join(table.pk, bob, colour="p")
    lobby.join(table.pk, carol)
    assert sitting(table) == {"W": carol, "P": bob, "G": alice}


def test_a_seat_keeps_its_players_word_or_one_marked_as_the_servers(alice, bob):
    table = lobby.open_table(alice, Terms("ditic"), word=" Lucky-7 ")
    with refused("bad_word"):
        lobby.join(table.pk, bob, word="no, thanks")
    own, made = fresh(lobby.join(table.pk, bob)).seating
    assert (own.word, own.word_by_server) == ("lucky-7", False)
    assert made.word_by_server and proof.WORD_PATTERN.match(made.word)


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"game": "chess"}, "no_such_game"),
        ({"players": 1}, "bad_players"),
        ({"players": 10**30}, "bad_players"),
        ({"clock": "2d"}, "no_such_clock"),
        ({"colour": "G"}, "no_such_colour"),
        ({"colour": "WP"}, "no_such_colour"),
        ({"word": "a\0"}, "bad_word"),
        ({"word": "a" * 65}, "bad_word"),
        ({"bots": ["genius"]}, "no_such_level"),
        ({"bots": ["1", "1"]}, "too_many_bots"),
    ],
)
def test_terms_that_make_no_sense_open_nothing(alice, terms, code):
    terms, others = Terms.split({"game": "otrixx", **terms})
    with refused(code):
        lobby.open_table(alice, terms, **others)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"rated": False}, CasualReason.CHOSEN),
        ({"clock": Clock.NONE}, CasualReason.NO_CLOCK),
        ({"bots": ["1"]}, CasualReason.BOTS),
    ],
)
def test_a_casual_table_says_why(alice, terms, reason):
    terms, others = Terms.split({"game": "otrixx", "players": 3, **terms})
    table = lobby.open_table(alice, terms, **others)
    assert (table.rated, table.casual_reason, table.status) == (False, reason, Status.OPEN)


def test_bots_in_every_other_seat_start_the_match_at_once(alice):
    match = lobby.open_table(alice, Terms("ditic", 3), colour="B", bots=["1", "8"])
    assert match.status == Status.ACTIVE
    assert sitting(match) == {"R": "1", "B": alice, "K": "8"}


def test_only_the_host_of_a_casual_table_adds_a_bot(alice, bob):
    rated = lobby.open_table(alice, Terms("otrixx"))
    with refused("rated_table"):
        lobby.add_bot(rated.pk, alice, "1")
    table = lobby.open_table(alice, Terms("otrixx", 3, rated=False))
    lobby.join(table.pk, bob)
    with refused("not_host"):
        lobby.add_bot(table.pk, bob, "1")
    assert lobby.add_bot(table.pk, alice, "5").status == Status.ACTIVE
    assert sitting(table)["G"] == "5"


def test_nobody_sits_twice_or_after_the_start(alice, bob, carol):
    table = lobby.open_table(alice, Terms("otrixx"))
    with refused("already_seated"):
        lobby.join(table.pk, alice)
    lobby.join(table.pk, bob)
    with refused("already_started"):
        lobby.join(table.pk, carol)
    with refused("no_such_match"):
        lobby.join(10**30, carol)


def test_leaving_frees_the_seat(alice, bob, carol):
    table = lobby.open_table(alice, Terms("otrixx", 3))
    lobby.join(table.pk, bob)
    with refused("not_seated"):
        lobby.leave(table.pk, carol)
    lobby.leave(table.pk, bob)
    assert lobby.join(table.pk, carol).status == Status.OPEN
    assert sitting(table) == {"W": alice, "P": carol}


@pytest.mark.parametrize("close", [lobby.leave, lobby.cancel])
def test_a_table_closes_with_its_host(alice, bob, close):
    table = close(lobby.open_table(alice, Terms("otrixx")).pk, alice)
    assert (table.status, table.end_reason) == (Status.CANCELLED, EndReason.WITHDRAWN)
    with refused("table_closed"):
        lobby.join(table.pk, bob)


def test_only_the_host_cancels_and_only_before_the_start(alice, bob, carol):
    table = lobby.open_table(alice, Terms("otrixx", 3))
    lobby.join(table.pk, bob)
    with refused("not_host"):
        lobby.cancel(table.pk, bob)
    lobby.join(table.pk, carol)
    for way_out in (lobby.cancel, lobby.leave):
        with refused("already_started"):
            way_out(table.pk, alice)


def test_a_private_table_needs_its_invite_even_from_an_admin(alice, bob):
    table = lobby.open_table(alice, Terms("otrixx", private=True))
    admin = make_user("erin", is_superuser=True)
    for user, invite in [(bob, ""), (bob, "wrong"), (bob, "\ud800"), (admin, "")]:
        with refused("no_such_match"):
            lobby.join(table.pk, user, invite=invite)
    assert lobby.join(table.pk, bob, invite=table.invite).status == Status.ACTIVE
