"""Taking a player off the ladder, their answer, and the way back."""

import pytest
from django.urls import reverse

from config.refusals import Forbidden
from games import permissions
from games.models import CasualReason, Match, Status, Terms
from games.moderation import ladder, matches
from games.moderation.models import Report
from games.notifications.models import Notice
from games.ratings import verification
from games.ratings.leaderboard import Leaderboard
from games.ratings.models import Ladder
from games.services import lobby
from tests.support import tournaments
from tests.support.matches import fresh, play_opening, start_match
from tests.support.moderation import REASON, notices_of, page_of, preview
from tests.support.results import books, result, standing

ANSWER = "/report/?answer"


def ranked():
    return [(row.rank, row.standing.user.username) for row in Leaderboard("otrixx").page().rows]


@pytest.fixture
def take_off(act, alice):
    def take(since="2001-01-01"):
        response = act(alice, "off-ladder", since=since)
        alice.refresh_from_db()
        return response

    return take


def test_only_rated_wins_from_that_day_are_voided(take_off, clock, alice, bob, carol):
    earlier = result(alice, bob)
    clock.advance(days=2)
    wins = [result(alice, bob, game="ditic"), result(alice, bob, carol, places=[1, 1, 2])]
    kept = [
        earlier,
        result(bob, alice),
        result(alice, bob, places=[1, 1]),
        result(alice, bob, rated=False),
        result(bob, carol),
    ]
    take_off(str(wins[0].ended_at.date()))
    assert list(Match.objects.filter(status=Status.VOIDED).order_by("pk")) == wins
    assert {fresh(match).status for match in kept} == {Status.FINISHED}


def test_opponents_get_their_points_back_and_are_told_without_the_reason(take_off, client, alice, bob, carol):
    result(bob, carol), result(alice, bob), result(alice, carol)
    take_off()
    assert (standing(bob).shown, standing(carol).shown, ranked()) == (1520, 1480, [(1, "bob"), (2, "carol")])
    assert verification.problems("otrixx") == []
    [told] = notices_of(bob)
    assert ("You get back the rating points" in told, REASON in told) == (True, False)
    [told] = notices_of(alice)
    assert "2 of your wins were voided" in told
    assert told.endswith(REASON)


def test_only_the_player_sees_it_on_their_profile(take_off, client, client_for, alice, bob):
    result(bob, alice)
    take_off()
    public = client.get(reverse("profile", args=["alice"])).text
    assert ("Rank among" in public, "off the ladder" in public, ranked()) == (False, False, [(1, "bob")])
    assert ANSWER in client_for(alice).get(reverse("profile", args=["alice"])).text


def test_undoing_gives_back_exactly_what_was_taken(take_off, act, mona, alice, bob, carol):
    result(alice, bob), result(bob, carol), result(alice, carol)
    for_another_reason, voided_again = result(alice, bob), result(alice, carol)
    act(for_another_reason, "void"), act(voided_again, "void")
    before, ranks = books(), ranked()
    act(voided_again, "restore")
    take_off()
    act(voided_again, "restore"), act(voided_again, "void")

    act(alice, "on-ladder")

    assert (books(), ranked()) == (before, ranks)
    assert "since been put back" in notices_of(alice)[-4]
    assert not any("You get back" in text for text in notices_of(bob))


def test_they_play_no_more_rated_matches(take_off, client, alice, bob, carol, dave):
    running = play_opening(start_match("otrixx", [alice, bob]))
    waiting = lobby.open_table(carol, Terms("otrixx", players=3))
    lobby.join(waiting.pk, alice)
    take_off()
    challenge = lobby.challenge(dave, Terms("otrixx"), ["alice"])
    paired = tournaments.started(dave, [alice, bob]).matches.get()
    for match in (running, waiting, challenge, paired):
        assert (fresh(match).rated, fresh(match).casual_reason) == (False, CasualReason.OTHER)
    assert any("made your match of Otrixx casual" in text for text in notices_of(bob))
    assert "moderator" not in client.get(f"/api/v1/matches/{running.pk}").text
    assert lobby.open_table(alice, Terms("ditic")).casual_reason == CasualReason.CHOSEN
    rated = lobby.open_table(bob, Terms("ditic"))
    assert rated not in permissions.joinable(alice, Match.objects.all())
    with pytest.raises(Forbidden, match="only casual tables"):
        lobby.join(rated.pk, alice)
    assert not lobby.quick_play(alice, Terms("ditic")).rated


def test_the_player_answers_and_a_moderator_undoes_it_from_there(
    take_off, moderator_client, client_for, alice
):
    client = client_for(alice)
    assert client.get(ANSWER).status_code == 409
    take_off()
    assert Notice.objects.get(user=alice).path == ANSWER
    assert client.post(ANSWER, {"topic": "decision"}).status_code == 422
    assert client.post(ANSWER, {"topic": "decision", "text": "I practise a lot."}).status_code == 302
    report = Report.objects.get()
    undo = f"{page_of(alice, 'on-ladder')}?report={report.pk}"
    page = moderator_client.get(page_of(report)).text
    assert ("I practise a lot." in page, undo in page) == (True, True)
    assert (
        "uphold"
        not in moderator_client.get(f"{page_of(alice, 'warn')}?report={report.pk}").context["action"].fields
    )
    digest = preview(moderator_client, undo, uphold="on").context["preview_digest"]
    preview(moderator_client, undo, uphold="on", confirm=digest)
    assert notices_of(alice)[-1].startswith("A moderator has read your answer. They agree with you.")


def test_a_moderators_own_matches_and_very_many_are_left(
    take_off, act, monkeypatch, moderator_client, mona, rhea, alice, bob
):
    monkeypatch.setattr(matches, "MAX_VOIDED_AT_ONCE", 1)
    own, first, second = result(alice, mona), result(alice, bob), result(alice, bob)
    page = preview(moderator_client, page_of(alice, "off-ladder"), since="2001-01-01").text
    assert ("1 more match is left" in page, "1 match of your own is left" in page) == (True, True)
    assert [take_off().status_code for _ in range(2)] == [302, 409]
    assert [act(alice, "void-wins", since="2001-01-01").status_code for _ in range(2)] == [302, 409]
    assert [fresh(each).status for each in (own, first, second)] == ["finished", "voided", "voided"]


def test_only_those_who_lost_points_hear_of_a_refund(take_off, cast, bob, dave):
    result(*cast)
    take_off()
    assert ["You get back" in notices_of(user)[0] for user in (bob, dave)] == [False, True]


def test_a_win_that_one_moderator_may_not_restore_is_left_for_another(act, client_for, mona, rhea, alice):
    match = result(alice, mona)
    act(alice, "off-ladder", client_for(rhea), since="2001-01-01")
    act(alice, "on-ladder")
    assert fresh(match).status == Status.VOIDED
    act(alice, "on-ladder", client_for(rhea))
    assert fresh(match).status == Status.FINISHED
    assert notices_of(alice)[-1].startswith("1 of your wins was restored.")


def test_the_table_form_offers_them_no_rated_match(take_off, client_for, alice):
    take_off()
    page = client_for(alice).get(reverse("table_new")).text
    assert ('name="mode"' in page, ANSWER in page) == (False, True)


def test_ladders_are_locked_in_order_whichever_game_was_won(monkeypatch, mona, alice, bob):
    won = result(alice, bob, game="otrixx")
    result(bob, alice, game="ditic")
    locked, lock = [], Ladder.lock
    monkeypatch.setattr(Ladder, "lock", lambda game: locked.append(game) or lock(game))
    ladder.take_off(mona, alice, REASON, won.started_at)
    assert list(dict.fromkeys(locked)) == ["ditic", "otrixx"]
