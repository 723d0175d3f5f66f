"""Several servers on PostgreSQL and Redis."""

import asyncio

import psycopg
import pytest
from redis import Redis

from games.live.hub import SWEEP_SECONDS
from tests.support.server import Server, wait_for
from tests.support.wire import Browser, board_after

pytestmark = pytest.mark.services


async def test_players_on_different_servers_see_each_others_moves(tmp_path, scaled_out):
    with Server(tmp_path, **scaled_out) as one, Server(tmp_path, **scaled_out) as two:
        match = one.stage([{"game": "otrixx", "seed": 2}])["matches"][0]
        white, purple = Browser(one.port, match["sessions"]["W"]), Browser(two.port, match["sessions"]["P"])
        path = f"/ws/matches/{match['id']}/"
        async with white.socket(path) as white_page, purple.socket(path) as purple_page:
            moves = match["actions"][:20]
            # Far too little for the sweep to have brought them all: they have to be pushed.
            async with asyncio.timeout(len(moves) * SWEEP_SECONDS / 4):
                for seq, colour, action in moves:
                    mover, watcher = (white, purple_page) if colour == "W" else (purple, white_page)
                    assert (await mover.act(match["id"], seq, action))[0] == 200
                    assert f'data-n="{seq}"' in await board_after(watcher, seq)


async def test_hundreds_of_sockets_keep_database_connections_bounded(tmp_path, scaled_out, postgres):
    with Server(tmp_path, TESSERA_DB_POOL="6", **scaled_out) as server:
        match = server.stage([{"game": "otrixx", "seed": 2}])["matches"][0]
        browser, counts = Browser(server.port, match["sessions"]["W"]), []
        with psycopg.connect(postgres.url, autocommit=True) as observer:
            for _ in range(3):
                sockets = await asyncio.gather(
                    *(browser.socket(f"/ws/matches/{match['id']}/") for _ in range(150))
                )
                await asyncio.gather(*(board_after(socket, 0) for socket in sockets))
                counts += observer.execute(
                    "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend' "
                    "AND pid <> pg_backend_pid()"
                ).fetchone()
                await asyncio.gather(*(socket.close() for socket in sockets))

        assert 1 <= max(counts) <= 6
        assert (await browser.get("/"))[0] == 200


def test_without_redis_a_second_server_is_refused_even_from_another_folder(tmp_path, postgres):
    with Server(tmp_path / "one", DATABASE_URL=postgres.url):
        result = Server(tmp_path / "two", DATABASE_URL=postgres.url).manage("serve", "--port", "0")

    assert "set REDIS_URL for both" in result.stderr


PUSH_AND_CACHE = """
from asgiref.sync import async_to_sync
from django.core.cache import cache
from games.live.messages import broadcast
print(cache.get_or_set("first", NUMBER))
async_to_sync(broadcast)({"type": "sweep"})
"""


def test_two_sites_on_one_redis_share_no_key_and_no_channel(tmp_path, redis):
    with Redis.from_url(redis.url).pubsub(ignore_subscribe_messages=True) as listener:
        listener.psubscribe("*")
        found = []
        for number, folder in enumerate(["one", "two", "one"]):
            site = Server(tmp_path / folder, REDIS_URL=redis.url)
            cached = site.manage("shell", "-v0", "-c", PUSH_AND_CACHE.replace("NUMBER", str(number)))
            found.append((cached.stdout.strip(), wait_for(listener.get_message)["channel"]))

    assert [value for value, _channel in found] == ["0", "1", "0"]
    assert found[0][1] == found[2][1] != found[1][1]
