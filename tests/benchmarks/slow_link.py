"""A slow link to a server on loopback. It delays bytes, so a socket's frames are as late as a page's."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def slow_link(port, one_way_seconds):
    """Gives the address that leads to `port`."""

    async def carry(reader, writer):
        under_way = asyncio.Queue()

        async def deliver():
            while data := await arrival():
                writer.write(data)
            writer.close()

        async def arrival():
            due, data = await under_way.get()
            await asyncio.sleep(due - time.monotonic())
            return data

        delivery = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                under_way.put_nowait((time.monotonic() + one_way_seconds, data))
        under_way.put_nowait((0, b""))
        await delivery

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):  # The benchmark has ended.
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    listener = await asyncio.start_server(connect, "127.0.0.1", 0)
    try:
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    finally:
        listener.close()
