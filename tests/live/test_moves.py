"""Moves that a page sends on its socket."""

import pytest
from channels.db import database_sync_to_async as sync
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import OperationalError
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from config.forms import once
from config.models import SiteSettings
from config.server import limits
from games.live import consumers, push, restores, stamps
from games.models import Match
from games.services import play
from tests.support.matches import fresh, on_one_device, start_match, to_act


@pytest.fixture
def match(transactional_db, alice, bob):
    return start_match("otrixx", [alice, bob])


@pytest.fixture
def page_of(open_page, match):
    def connect(user, language="en"):
        stamp = stamps.stamp_for(user) if user else ""
        return open_page(
            f"/ws/matches/{match.pk}/?revision={match.revision}&stamp={stamp}&language={language}", user
        )

    return connect


def first_move(match):
    return f"play {match.seq} 0 {match.state.legal()[0]}"


async def outcome(page, move):
    await page.send_to(move)
    message = await page.message_with("move")
    return bool(message["played"]), message["reason"]


async def stored_seq(match):
    return (await sync(fresh)(match)).seq


async def test_a_move_is_stored_and_pushed_before_it_is_answered(page_of, match):
    mover, spectator = await page_of(to_act(match)), await page_of(None)

    await mover.send_to(first_move(match))

    own, public = await mover.board(), await spectator.board()
    assert await mover.message_with("move") == {"move": match.seq, "played": match.revision + 1, "reason": ""}
    event = await match.events.aget(position=match.seq)
    assert (event.text, event.actor, event.by_token) == (match.state.legal()[0], match.to_act, False)
    assert all(f'data-seq="{seq}"' in board for seq in [await stored_seq(match)] for board in (own, public))


async def test_a_refusal_gives_its_reason_in_the_pages_language(page_of, match, alice, bob, carol):
    waiting = bob if to_act(match) == alice else alice
    assert await outcome(await page_of(waiting), first_move(match)) == (False, "It is not your turn.")
    assert await outcome(await page_of(carol), first_move(match)) == (
        False,
        "You are not playing in this match.",
    )
    mover = await page_of(to_act(match), "fr")
    for action in "place z9 PP", "leave P", "\x00", "é" * 200:
        played, reason = await outcome(mover, f"play {match.seq} 0 {action}")
        assert not played and reason
    assert await stored_seq(match) == match.seq

    assert await outcome(mover, first_move(match)) == (True, "")
    played, reason = await outcome(mover, first_move(match))
    assert not played and "Rien" in reason


async def test_a_move_that_arrives_after_it_was_taken_back_is_not_played_again(open_page, alice, client_for):
    match = await sync(on_one_device)(alice, "otrixx", "Léa", "Papi")
    page, action = await open_page(f"/ws/matches/{match.pk}/", alice), match.state.legal()[0]
    played = await sync(play.act)(match.pk, alice, match.seq, action)
    await sync(play.take_back)(match.pk, alice, played.seq)

    assert not (await outcome(page, f"play {match.seq} 0 {action}"))[0]
    post, fields = (await sync(client_for)(alice)).post, {"seq": match.seq, "takebacks": 0, "action": action}
    assert (await sync(post)(f"/matches/{match.pk}/act/", fields)).status_code == 409
    assert await outcome(page, f"play {match.seq} 1 {action}") == (True, "")


def _turn_private_for_a_guest(user, monkeypatch):
    SiteSettings(signups="closed", private=True).save()
    monkeypatch.setattr(User, "has_account", False)


ENDS = {
    "logged out": lambda user, _: Session.objects.all().delete(),
    "expired": lambda user, _: Session.objects.update(expire_date=timezone.now()),
    "new password": lambda user, _: User.objects.update(password="another"),
    "suspended": lambda user, _: User.objects.update(suspended_until=FOR_GOOD),
    "restored": lambda user, monkeypatch: monkeypatch.setattr(restores, "_generation", "another"),
    "shut out": _turn_private_for_a_guest,
}


@pytest.mark.parametrize("end", ENDS)
async def test_an_open_socket_plays_nothing_that_a_request_could_not(page_of, match, end, monkeypatch):
    page = await page_of(to_act(match))
    await sync(ENDS[end])(to_act(match), monkeypatch)

    assert await outcome(page, first_move(match)) == (False, "")
    assert await stored_seq(match) == match.seq


async def test_a_visitors_move_and_a_malformed_one_are_only_heartbeats(page_of, match):
    visitor, mover = await page_of(None), await page_of(to_act(match))
    for page, text in (visitor, first_move(match)), (mover, "play x y"), (mover, f"play {'9' * 30} 0 pass"):
        await page.send_to(text)
        assert await page.told("revision") == match.revision
    assert await stored_seq(match) == match.seq


async def test_a_move_that_fails_leaves_the_socket_open(page_of, match, monkeypatch):
    def full_disk(*arguments, **options):
        raise OperationalError("database or disk is full")

    page = await page_of(to_act(match))
    with monkeypatch.context() as patch:
        patch.setattr(Match, "save", full_disk)
        assert await outcome(page, first_move(match)) == (False, "")

    assert await outcome(page, first_move(match)) == (True, "")


async def test_only_moves_that_are_not_played_count_as_a_flood(page_of, match, clock, monkeypatch):
    monkeypatch.setattr(consumers, "MAX_MESSAGES_PER_MINUTE", 1)
    page = await page_of(to_act(match))
    with monkeypatch.context() as patch:
        patch.setattr(play, "act", lambda *arguments, **options: match)
        assert [await outcome(page, first_move(match)) for _ in range(3)] == [(True, "")] * 3

    assert not (await outcome(page, "play 0 0 pass"))[0]
    await page.send_to("play 0 0 pass")
    assert await page.closed() == consumers.FLOODED


async def test_a_move_counts_as_a_request_of_its_address(page_of, match, monkeypatch):
    monkeypatch.setattr(limits, "_client_address", lambda scope: "203.0.113.7")
    page = await page_of(to_act(match))
    monkeypatch.setattr(limits, "MAX_REQUESTS_PER_WINDOW", 0)

    assert await outcome(page, first_move(match)) == (False, "")
    assert await stored_seq(match) == match.seq


async def test_after_a_move_the_last_form_counts_anew(page_of, match):
    last_form = once._cache_key({"csrftoken": "browser"})
    cache.set(last_form, b"reply")

    await outcome(await page_of(to_act(match)), first_move(match))

    assert cache.get(last_form) is None


async def test_a_move_renews_the_lists_of_matches_on_other_pages(open_page, page_of, match):
    home, board = await open_page("/ws/", to_act(match)), await page_of(to_act(match))

    await outcome(board, first_move(match))

    assert await home.told("signal") == "matches"
    await sync(push.signal_match)(match.pk, "chat")
    assert await board.told("signal") == "chat"
