import asyncio
import re

import pytest
from channels.db import database_sync_to_async as sync
from django.contrib.sessions.models import Session

from accounts.models import User
from games.fragments import match as fragment
from games.live import consumers, push, stamps
from games.live import hub as hub_module
from games.live.sockets import RELOAD
from tests.support.matches import play_one, start_match, to_act


def revision(fragment):
    return int(re.search(r'data-revision="(\d+)"', fragment)[1])


@pytest.fixture
def match(transactional_db, alice, bob):
    return start_match("ditic", [alice, bob])


@pytest.fixture
def quick_sweeps(monkeypatch):
    monkeypatch.setattr(hub_module, "SWEEP_SECONDS", 0.05)


async def test_players_and_spectators_get_the_board_on_connecting_and_after_a_move(
    open_page, match, alice, bob
):
    pages = [await open_page(f"/ws/matches/{match.pk}/", user) for user in (alice, bob, None)]
    assert [revision(await page.board()) for page in pages] == [match.revision] * 3

    after = await sync(play_one)(match)

    boards = [await page.board() for page in pages]
    assert [revision(board) for board in boards] == [after.revision] * 3
    assert len(set(boards)) == 3
    assert not any(match.seed in board for board in boards)


async def test_connecting_sends_the_board_unless_the_page_has_it(open_page, match):
    shown = [match.revision, match.revision - 1, "x"]
    current, *others = [await open_page(f"/ws/matches/{match.pk}/?revision={each}") for each in shown]
    assert [revision(await page.board()) for page in others] == [match.revision] * 2

    after = await sync(play_one)(match)

    assert revision(await current.board()) == after.revision


async def test_a_board_is_rendered_once_for_each_kind_of_viewer(open_page, match, monkeypatch):
    pages = [await open_page(f"/ws/matches/{match.pk}/?language={code}") for code in ["en", "fr", "xx"] * 3]
    for page in pages:
        await page.board()
    renders, render = [], fragment._render
    monkeypatch.setattr(fragment, "_render", lambda *args: renders.append(args) or render(*args))

    await sync(play_one)(match)

    for page in pages:
        await page.board()
    assert len(renders) == 2


async def test_a_moves_reply_reuses_the_board_that_was_pushed(open_page, match, client_for, monkeypatch):
    mover = to_act(match)
    page, client = await open_page(f"/ws/matches/{match.pk}/", mover), await sync(client_for)(mover)
    await page.board()
    renders, render = [], fragment._render
    monkeypatch.setattr(fragment, "_render", lambda *args: renders.append(args) or render(*args))

    move = {"seq": match.seq, "action": match.state.legal()[0]}
    reply = await sync(client.post)(f"/matches/{match.pk}/act/", move, headers={"HX-Request": "true"})

    assert reply.text.startswith(await page.board())
    assert len(renders) == 1


async def test_a_lost_push_is_mended(quick_sweeps, open_page, match, monkeypatch):
    page = await open_page(f"/ws/matches/{match.pk}/")
    await page.board()
    monkeypatch.setattr(push.hub, "announce", lambda *news: None)

    after = await sync(play_one)(match)

    assert revision(await page.board()) == after.revision


async def test_every_page_is_told_how_many_matches_wait(open_page, match):
    page = await open_page("/ws/", to_act(match))
    assert await page.told("waiting") == 1

    await sync(play_one)(match)

    assert await page.told("waiting") == 0


async def test_signals_reach_only_the_pages_that_they_concern(open_page, alice, bob):
    lobby, own = await open_page("/ws/lobby/", bob), await open_page("/ws/", alice)

    await sync(push.signal_lobby)()
    await sync(push.signal_users)([alice.pk], "chat")
    await sync(push.signal_users)([bob.pk], "notices")

    assert await own.told("signal") == "chat"
    assert [await lobby.told("signal"), await lobby.told("signal")] == ["lobby", "notices"]


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example", "http://localhost:81"])
async def test_other_origins_are_refused(origin, open_page, alice, settings):
    settings.ALLOWED_HOSTS = ["*"]
    assert await open_page("/ws/", alice, origin) is None


@pytest.mark.parametrize("path", ["/ws/matches/0/", f"/ws/matches/{10**30}/", "/ws/other/"])
async def test_unknown_addresses_are_refused(path, open_page):
    assert await open_page(path) is None


async def test_a_private_match_admits_only_its_players(open_page, alice, bob, carol):
    match = await sync(start_match)("otrixx", [alice, bob], private=True)

    admitted = [bool(await open_page(f"/ws/matches/{match.pk}/", user)) for user in (alice, carol, None)]

    assert admitted == [True, False, False]


async def test_a_user_can_be_disconnected_at_once(open_page, alice):
    page = await open_page("/ws/", alice)
    await sync(push.disconnect)(alice.pk)
    assert await page.closed() == RELOAD


@pytest.mark.parametrize("end", [User.end_sessions, lambda user: Session.objects.all().delete()])
async def test_a_socket_does_not_outlive_its_session(end, quick_sweeps, open_page, alice):
    page = await open_page("/ws/", alice)
    await sync(end)(alice)
    assert await page.closed() == RELOAD


async def test_heartbeats_are_answered_and_a_flood_is_cut_off(open_page):
    page = await open_page("/ws/")
    await page.send_to("ping")
    assert await page.told("now") > 0

    for _ in range(2 * consumers.MAX_MESSAGES_PER_MINUTE + 2):
        await page.send_to("ping")

    assert await page.closed() == consumers.FLOODED


async def test_a_heartbeat_names_the_last_board_sent(open_page, match):
    page = await open_page(f"/ws/matches/{match.pk}/")
    await page.board()
    await page.send_to("ping")
    assert await page.told("revision") == match.revision


async def test_a_page_of_another_release_or_account_is_sent_away(open_page, alice, bob):
    assert await (await open_page(f"/ws/?stamp={stamps.stamp_for(alice)}", alice)).told("waiting") == 0
    for query in "stamp=older", f"stamp={stamps.stamp_for(bob)}":
        page = await open_page(f"/ws/?{query}", alice)
        assert await page.closed() == RELOAD


async def test_a_move_made_while_a_socket_connects_reaches_it(open_page, match, monkeypatch):
    monkeypatch.setattr(hub_module, "SWEEP_SECONDS", 600)
    admit = consumers.PageConsumer._admit

    def admit_then_move(consumer):
        admitted = admit(consumer)
        play_one(match)
        return admitted

    monkeypatch.setattr(consumers.PageConsumer, "_admit", admit_then_move)
    page = await open_page(f"/ws/matches/{match.pk}/?revision={match.revision}")

    assert revision(await page.board()) == match.revision + 1


async def test_a_socket_is_refused_while_too_many_are_connecting(open_page, monkeypatch):
    monkeypatch.setattr(consumers, "room_to_connect", asyncio.Semaphore(1))
    async with consumers.room_to_connect:
        assert await open_page("/ws/") is None
    assert await open_page("/ws/")
