from games.blocks import blocking
from games.lobby import listings
from games.models import Terms
from games.notifications import inbox, texts
from games.services import lobby
from tests.support.mail import link


def notice_texts(user):
    return [texts.words(notice) for notice in inbox.notices_of(user)]


def test_a_challenge_reaches_players_with_and_without_an_address(alice, bob, marie, smtp, later):
    match = lobby.challenge(alice, Terms("ditic"), ["bob", "marie"])
    later(minutes=2)
    sentence = "alice challenges you to a match of DiTiC."
    assert (notice_texts(alice), notice_texts(bob), notice_texts(marie)) == ([], [sentence], [sentence])
    [mail] = smtp.received
    assert (mail["To"], mail["Subject"]) == (marie.email, sentence)
    assert link(match) in mail.get_content()


def test_no_mail_for_a_challenge_already_accepted(alice, bob, marie, smtp, later):
    lobby.join(lobby.challenge(alice, Terms("ditic"), ["bob", "marie"]).pk, marie)
    later(minutes=2)
    assert smtp.received == []


def test_blocking_a_challenger_stops_their_mail_and_clears_them_from_your_list(
    alice, bob, marie, smtp, later
):
    _unwanted, wanted = (lobby.challenge(host, Terms("ditic"), ["marie"]) for host in (alice, bob))
    blocking.block(marie, alice)
    later(minutes=2)
    assert [mail["Subject"] for mail in smtp.received] == ["bob challenges you to a match of DiTiC."]
    assert notice_texts(marie) == ["bob challenges you to a match of DiTiC."]
    own = listings.own_matches(marie)
    assert (own.challenges, own.tables) == ([wanted], [])
    assert notice_texts(alice) == ["Your match of DiTiC will not start. marie declined the challenge."]


def test_a_withdrawn_challenge_leaves_no_trace(alice, marie, smtp, later):
    lobby.cancel(lobby.challenge(alice, Terms("ditic"), ["marie"]).pk, alice)
    later(minutes=2)
    assert (notice_texts(alice), notice_texts(marie), smtp.received) == ([], [], [])


def test_a_refusal_is_told_to_those_who_were_waiting(alice, bob, carol):
    match = lobby.challenge(alice, Terms("ditic"), ["bob", "carol"])
    lobby.join(match.pk, bob)
    lobby.leave(match.pk, carol)
    sentence = "Your match of DiTiC will not start. carol declined the challenge."
    assert (notice_texts(alice), notice_texts(bob), notice_texts(carol)) == ([sentence], [sentence], [])


def test_a_table_that_lapses_says_so(alice, clock):
    lobby.open_table(alice, Terms("otrixx"))
    clock.advance(days=7)
    lobby.expire_stale()
    assert notice_texts(alice) == ["Your match of Otrixx will not start. The table did not fill up in time."]
