import re
from datetime import timedelta

import pytest

from accounts import blocks, tokens
from games.matches import records
from games.models import Match, Status
from games.moderation import matches, players
from games.moderation.models import AuditEntry
from games.notifications.models import Notice
from games.ratings import rebuild
from games.ratings.models import Entry
from games.reviews.models import Review
from games.services import leaving, verification
from tests.support import tournaments
from tests.support.matches import fresh, play_until, start_match, to_act
from tests.support.moderation import confirm, make_moderator, notices_of, page_of, preview
from tests.support.refusals import refused
from tests.support.results import books


@pytest.fixture
def mona(db):
    return make_moderator()


def timed_out(clock, game, users, /, **fields):
    """The match, its position before the forfeit, and the colour that forfeited."""
    match = play_until(start_match(game, users, **fields), lambda match: match.seq > 30)
    clock.advance(days=4)
    leaving.time_out(match.pk)
    return fresh(match), match.state, match.to_act


def undo(mona, match, colour):
    matches.undo_forfeit(mona, match.pk, "The site was down.", colour)
    return fresh(match).replaced_by


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
@pytest.mark.standalone
def test_one_action_voids_the_match_and_only_the_new_result_counts(clock, client_for, mona, alice, bob, game):
    old, before, colour = timed_out(clock, game, [alice, bob], private=True)
    assert Entry.objects.filter(match=old).count() == 2
    assert confirm(client_for(mona), page_of(old, "undo-forfeit"), colour=colour).status_code == 302
    old = fresh(old)
    new = old.replaced_by
    assert (old.status, new.status, new.state, new.to_act) == (Status.VOIDED, Status.ACTIVE, before, colour)
    assert (new.names, new.rated, new.private, new.clock) == (old.names, True, True, old.clock)
    assert new.seed != old.seed
    assert new.deadline - new.started_at == timedelta(days=3)
    assert AuditEntry.objects.get().act == "undo_forfeit"
    for user in alice, bob:
        assert "undid the forfeit" in notices_of(user)[-1]
        assert Notice.objects.filter(user=user).last().match == new
    assert new.get_absolute_url() in client_for(alice).get(old.get_absolute_url()).text

    new = leaving.resign(play_until(new, lambda later: later.seq > new.seq + 12).pk, bob)
    rebuild.repair_stale()
    assert {entry.match for entry in Entry.objects.all()} == {new}
    assert verification.problems(new.pk) == []
    assert records.check_dice(new).verified
    with refused("not_restorable"):
        matches.restore(mona, old.pk, "No.")
    with refused("no_forfeit"):
        undo(mona, old, colour)


def test_the_old_match_keeps_its_secrets_until_the_last_of_its_replacements_is_over(
    clock, client_for, mona, alice, bob
):
    old, _, colour = timed_out(clock, "ditic", [alice, bob])
    client, url = client_for(alice), old.get_absolute_url()
    Review.objects.create(match=old, status="done", result={"mistakes": [{"position": 3}]})
    tile = old.events.filter(text__startswith="drawn").first().text
    second = undo(mona, old, colour)
    leaving.resign(second.pk, bob)
    third = undo(mona, second, "B")

    def shown():
        headers = {"Authorization": f"Bearer {tokens.create(alice, 'script')}"}
        pages = [client.get(f"{url}{page}") for page in ("", "record/", "dice/", "replay/?at=3")]
        pages += [client.get(f"/api/v1/matches/{old.pk}{page}", headers=headers) for page in ("", "/record")]
        pages += [client_for(mona).get(page_of(old))]
        return [secret for secret in (tile, old.seed) if any(secret in page.text for page in pages)]

    assert shown() == []
    hand = re.compile('<div class="dice">.*?#t-R')
    assert not hand.search(client.get(f"{url}replay/?at=3").text)
    assert "Luck and skill" not in client.get(f"{url}review/").text
    assert [client.get(f"{url}{page}").status_code for page in ("review/3/", "play-on/?at=3")] == [404, 409]
    leaving.resign(third.pk, bob)
    assert shown() == [tile, old.seed]
    assert hand.search(client.get(f"{url}replay/?at=3").text)


def test_at_a_running_table_an_earlier_leaver_stays_out_and_later_moves_are_dropped(clock, mona, cast):
    match = play_until(start_match("otrixx", cast), lambda match: match.seq > 20)
    match = leaving.resign(match.pk, cast[0])
    before, colour = match.state, match.to_act
    match = leaving.resign(match.pk, to_act(match))
    play_until(match, lambda later: later.seq > match.seq + 6)
    new = undo(mona, match, colour)
    assert (fresh(match).status, new.state) == (Status.VOIDED, before)
    assert [seat.left for seat in new.seating] == ["resigned", "", "", ""]


def test_a_match_that_was_voided_already_can_go_on(clock, mona, alice, bob):
    old, before, colour = timed_out(clock, "otrixx", [alice, bob])
    matches.void(mona, old.pk, "Wrong.")
    assert undo(mona, old, colour).state == before


def test_a_live_match_starts_paused_with_full_clocks(clock, client_for, mona, alice, bob):
    old, _, colour = timed_out(clock, "otrixx", [alice, bob], clock="5+10")
    assert "starts paused" in preview(client_for(mona), page_of(old, "undo-forfeit"), colour=colour).text
    new = undo(mona, old, colour)
    assert (new.paused, new.deadline, new.time_held) == (True, None, timedelta(minutes=5))


def test_not_for_the_winner_nor_for_players_who_cannot_meet(clock, mona, alice, bob):
    old, _, colour = timed_out(clock, "otrixx", [alice, bob])
    with refused("no_forfeit"):
        undo(mona, old, next(other for other in old.colours if other != colour))
    blocks.block(alice, bob)
    with refused("blocked"):
        undo(mona, old, colour)
    players.suspend(mona, bob, "Rude.", None)
    with refused("unavailable"):
        undo(mona, old, colour)
    assert Match.objects.count() == 1


def test_a_match_played_on_before_the_undo_gives_no_hint_and_no_record_meanwhile(
    clock, client_for, mona, alice, bob
):
    old, _, colour = timed_out(clock, "ditic", [alice, bob])
    client = client_for(alice)
    url = client.post(f"/matches/{old.pk}/play-on/?at={old.seq - 1}", {"colour": colour, "level": "1"}).url
    new = undo(mona, old, colour)
    assert "people are playing now" in client.post(f"{url}hint/", headers={"HX-Request": "true"}).text
    client.post(f"{url}leave/", {"wish": "resign"})
    assert client.get(f"{url}record/").status_code == 409
    leaving.resign(new.pk, bob)
    assert client.get(f"{url}record/").status_code == 200


@pytest.mark.parametrize("finished", [False, True])
def test_voiding_the_new_match_lets_the_first_result_count_again(act, mona, alice, bob, carol, finished):
    cup = tournaments.play_round(tournaments.started(carol, [alice, bob], rounds=1))
    old, before = cup.matches.get(), books()
    new = undo(mona, old, old.seat_of(bob).colour)
    assert "a moderator reopened it" in notices_of(alice)[-2]
    if finished:
        leaving.resign(new.pk, alice)
    assert act(old, "restore").status_code == 409

    act(new, "void")
    tournaments.worked(cup)
    assert act(old, "restore").status_code == 302

    assert (fresh(old).status, books()) == (Status.FINISHED, before)
    assert tournaments.points(cup) == {"alice": 1, "bob": 0}
    assert tournaments.worked(cup).entrants.get(rank=1).user == alice
    assert fresh(old).shows_secrets and fresh(new).shows_secrets
    assert act(new, "restore").status_code == 409
    if finished:  # And the other way round.
        act(old, "void")
        assert act(new, "restore").status_code == 302
        assert tournaments.points(cup) == {"alice": 0, "bob": 1}


def test_a_match_that_was_running_can_go_on_again_after_its_replacement_is_voided(act, mona, cast):
    old = leaving.resign(play_until(start_match("otrixx", cast), lambda match: match.seq > 20).pk, cast[0])
    first = undo(mona, old, "W")
    act(first, "void")

    second = undo(mona, old, "W")

    assert (second.status, second.state, fresh(first).replaced_by) == (Status.ACTIVE, first.state, second)
    assert not fresh(first).shows_secrets


def test_restoring_the_first_result_takes_a_removed_entrant_out_again(act, mona, alice, bob, carol, dave):
    cup = tournaments.started(dave, [alice, bob, carol], system="round_robin")
    act(cup, "remove", player=alice.pk)
    old = cup.matches.filter(seats__user=alice).first()
    act(undo(mona, old, old.seat_of(alice).colour), "void")
    assert cup.entrants.get(user=alice).out == ""

    act(old, "restore")

    assert cup.entrants.get(user=alice).out == "removed"


def test_its_record_gives_the_earlier_moves_to_the_same_players(clock, client_for, mona, alice, bob):
    old, _, colour = timed_out(clock, "otrixx", [alice, bob])
    new, client = leaving.resign(undo(mona, old, colour).pk, bob), client_for(alice)
    text = client.get(f"{new.get_absolute_url()}record/").text
    page = client.post("/records/", {"text": text}, follow=True).text
    assert ("goes on from step" in page, "(original match)" in page) == (True, False)
