"""Killing things in mid-play loses nothing that was acknowledged."""

import asyncio
import gzip
import resource
import time

import httpx
import pytest

from tests.hosting.drill import Drill
from tests.support.server import Server, Worker, wait_for
from tests.support.wire import Browser, board_after


def crash(process):
    def fault():
        process.kill()
        process.start()

    return fault


def outage(service):
    def fault():
        service.stop()
        time.sleep(2)
        service.start()

    return fault


def health(server):
    return httpx.get(f"{server.url}/healthz", timeout=30).json()


def first_move(server):
    match = server.stage([{"game": "otrixx", "seed": 1}])["matches"][0]
    seq, colour, action = match["actions"][0]
    return Browser(server.port, match["sessions"][colour]), (match["id"], seq, action)


@pytest.mark.standalone
async def test_the_embedded_site_survives_being_killed(tmp_path):
    with Server(tmp_path) as server:
        drill = Drill(server)
        await drill.run(*[crash(server)] * 2)

        assert drill.interrupted
        drill.check()


@pytest.mark.services
async def test_the_scaled_out_site_survives_the_death_of_each_part(tmp_path, scaled_out, postgres, redis):
    with Server(tmp_path, "--no-worker", **scaled_out) as server, Worker(tmp_path, **scaled_out) as worker:
        drill = Drill(server)
        await drill.run(crash(server), crash(worker), outage(postgres), outage(redis))

        assert drill.interrupted
        drill.check()
        wait_for(lambda: set(health(server).values()) == {"ok"})


@pytest.mark.services
async def test_without_redis_moves_commit_and_people_log_in(tmp_path, scaled_out, redis):
    with Server(tmp_path, **scaled_out) as server:
        browser, move = first_move(server)
        async with browser.socket(f"/ws/matches/{move[0]}/") as socket:
            redis.stop()

            assert (await browser.act(*move))[0] == 200
            await board_after(socket, move[1])
        assert health(server) == {"database": "ok", "channel_layer": "down", "worker": "ok"}
        form = {"login": "nobody", "password": "wrong", "csrfmiddlewaretoken": "a" * 32}
        answer = httpx.post(f"{server.url}/accounts/login/", data=form, cookies={"csrftoken": "a" * 32})
        assert answer.status_code == 200


@pytest.mark.services
async def test_without_its_database_the_site_says_to_try_again(tmp_path, scaled_out, postgres):
    with Server(tmp_path, **scaled_out) as server:
        browser, move = first_move(server)
        postgres.stop()

        # At once, as each waits for the pool's timeout.
        (status, body), call, report = await asyncio.gather(
            browser.act(*move),
            asyncio.to_thread(httpx.get, f"{server.url}/api/v1/matches/1", timeout=30),
            asyncio.to_thread(health, server),
        )
        assert status == 503
        assert b"Try again" in gzip.decompress(body)
        assert (call.json()["code"], report["database"]) == ("unavailable", "down")


@pytest.mark.standalone
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_refuses_a_move_honestly_and_takes_it_later(tmp_path):
    with Server(tmp_path) as server:
        browser, move = first_move(server)
        _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, most))

        status, body = await browser.act(*move)

        assert status == 503
        assert b"Try again" in gzip.decompress(body)
        assert health(server)["database"] == "unwritable"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        assert health(server)["database"] == "ok"
        assert (await browser.act(*move))[0] == 200
        server.verify()
