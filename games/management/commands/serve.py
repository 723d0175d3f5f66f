import asyncio
import gc
import socket
import sys
import threading
from pathlib import Path
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout

from accounts.models import User
from games import worker
from games.live.hub import hub
from games.services import uptime

MAX_FRAME_BYTES = 1024
EVERYWHERE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrate, then serve pages, static files and WebSockets, with a worker built in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices connect")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="leave background work to `worker`")

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        if no_worker and not settings.REDIS_URL:
            raise CommandError("--no-worker needs REDIS_URL, so that a lone worker can reach open pages.")
        self._claim_data_folder()
        listener = _listen(host, port)
        addresses = _addresses(host, listener.getsockname()[1])
        if not settings.BASE_URL_IS_SET:
            settings.BASE_URL = addresses[-1]
            if host not in ("127.0.0.1", "localhost", "::1"):
                # Devices reach us by names that we cannot know. Links in mail never use the Host header.
                settings.ALLOWED_HOSTS = ["*"]
        with FileLock(settings.DATA_DIR / "setup.lock"):
            call_command("migrate", interactive=False, verbosity=0)
            call_command("collectstatic", interactive=False, verbosity=0)
        uptime.beat(restarted=True)
        self._greet([settings.BASE_URL] if settings.BASE_URL_IS_SET else addresses)
        connections.close_all()
        _run(listener, [worker.Job(uptime.beat, uptime.BEAT_SECONDS), *([] if no_worker else worker.JOBS)])

    def _claim_data_folder(self) -> None:
        if settings.REDIS_URL:
            return
        self.claim = FileLock(settings.DATA_DIR / "server.lock")
        try:
            self.claim.acquire(timeout=2)
        except Timeout:
            raise CommandError(
                f"Another server is already using {settings.DATA_DIR}, and the two could not tell each other "
                "of moves. Stop it, choose another TESSERA_DATA_DIR, or set REDIS_URL for both."
            ) from None

    def _greet(self, addresses: list[str]) -> None:
        self.stdout.write(f"Tessera is at {' and '.join(f'{address}/' for address in addresses)}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        if not User.objects.filter(is_superuser=True).exists():
            script = Path(sys.argv[0])
            command = f"{sys.executable} {script}" if script.suffix == ".py" else script.name
            self.stdout.write(
                f"To make the first admin: TESSERA_DATA_DIR={settings.DATA_DIR} {command} createsuperuser"
            )
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error}. Try another --host or --port."
        ) from None


def _addresses(host: str, port: int) -> list[str]:
    """Where the site can be opened, the one for other devices last."""
    hosts = [f"[{host}]" if ":" in host else host]
    if host in EVERYWHERE:
        own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
        hosts = ["127.0.0.1", *[ip for ip in own if not ip.startswith(("127.", "169.254."))][:1]]
    return [f"http://{name}:{port}" for name in hosts]


def _run(listener: socket.socket, jobs: list[worker.Job]) -> None:
    # Importing Daphne installs its reactor, which no other command should pay for.
    from daphne.server import Server
    from twisted.internet import reactor

    stop = threading.Event()

    def ready() -> None:
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        asyncio.get_event_loop().call_soon(hub.start)
        worker.start(jobs, stop)
        gc.freeze()

    server = Server(
        import_string(settings.ASGI_APPLICATION),
        endpoints=["adopted"],
        ready_callable=ready,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    # We listen before migrating, so that a busy port fails at once. Daphne only insists on naming one.
    server.endpoints = []
    try:
        server.run()
    finally:
        stop.set()
