"""What bad input costs: a file that is no record, and other people's wait while large forms arrive."""

import statistics
import tempfile
import threading
import time
from contextlib import suppress

import httpx

from games.records.parser import parse
from games.records.record import RecordError
from games.rules import ditic, otrixx
from tests.support.server import Server

SIZE = 1_900_000
HEADER = b"game: ditic\nplayers: 2\n"
FILES = {
    "short lines": b"a\n" * 499_000,
    "a CSV": b"name,score\n" + b"alice,12\n" * 110_000,
    "blank lines": b"\r\n" * 499_000,
    "comments": b"#\n" * 499_000,
    "a header, then short lines": HEADER + b"a\n" * 499_000,
    "a header, then one long line": HEADER + b"a " * 499_000,
}
FORM = "application/x-www-form-urlencoded"
PARTS = "multipart/form-data; boundary=b"
TOKEN = b"csrfmiddlewaretoken=" + b"a" * 32
ACCENTS = "\u0301\u0316".encode()
BODIES = {
    "tiny fields": ("/accounts/login/", FORM, b"a=1&" * (SIZE // 4)),
    "one escaped field": ("/accounts/login/", FORM, TOKEN + b"&password=a&login=" + b"%41" * (SIZE // 3)),
    "a name of accents": ("/accounts/login/", FORM, TOKEN + b"&password=a&login=a" + ACCENTS * 15_000),
    "tiny parts": ("/accounts/login/", PARTS, b"--b\r\n\r\n" * (SIZE // 7)),
    "tiny parts, as a record": ("/records/", PARTS, b"--b\r\n\r\n" * (SIZE // 7)),
    "escapes, as a record": ("/records/", FORM, TOKEN + b"&text=" + b"%41" * (SIZE // 3)),
}


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def refuse(data):
    with suppress(RecordError):
        parse(data, [otrixx.RULES, ditic.RULES])
        raise AssertionError("It was accepted.")


def files():
    for name, data in FILES.items():
        reading = min(seconds(lambda data=data: data.decode().splitlines()) for _ in range(5))
        refusing = min(seconds(refuse, data) for _ in range(5))
        print(
            f"{name}: refused in {refusing * 1000:.0f} ms, {refusing / reading:.1f} × splitting it into lines"
        )


def waits(server, busy):
    """A small page's times, while `busy` runs."""
    sender, times = threading.Thread(target=busy), []
    with httpx.Client(base_url=server.url, timeout=120) as client:
        sender.start()
        while sender.is_alive() or len(times) < 5:
            times.append(seconds(client.get, "/terms/"))
    return times


def forms(server):
    waits(server, lambda: time.sleep(1))
    idle = statistics.median(waits(server, lambda: time.sleep(1)))
    for name, (path, kind, body) in BODIES.items():

        def send(path=path, kind=kind, body=body):
            headers = {"Content-Type": kind, "Cookie": f"csrftoken={'a' * 32}"}
            with httpx.Client(base_url=server.url, headers=headers, timeout=120) as client:
                for _ in range(5):
                    client.post(path, content=body)

        worst = max(waits(server, send))
        print(
            f"{name}: another page takes at worst {worst * 1000:.0f} ms, {worst / idle:.1f} × its usual time"
        )


if __name__ == "__main__":
    files()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        forms(server)
