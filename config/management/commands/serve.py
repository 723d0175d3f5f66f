import gc
import sys
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections

from accounts import cookies
from config.management import startup
from config.models import SiteSettings
from config.server import lanes, locks, network
from games import worker
from games.background.runner import Worker
from games.first_run import first_admin
from games.live import restores
from games.live.hub import hub
from games.services import uptime


class Command(BaseCommand):
    help = "Migrate, then serve pages, static files and WebSockets, with a worker built in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices connect")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="leave background work to `worker`")

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        if no_worker and not settings.REDIS_URL:
            raise CommandError("--no-worker needs REDIS_URL, so that a lone worker can reach open pages.")
        startup.check_numpy()
        with ExitStack() as held:
            if not settings.REDIS_URL:
                held.enter_context(locks.single_server_lock())
            listener = held.enter_context(self._listen(host, port))
            self._set_up()
            self._announce_address(host, listener.getsockname()[1])
            connections.close_all()
            jobs = Worker([*worker.SERVER_JOBS, *([] if no_worker else worker.JOBS)])
            held.callback(jobs.stop)

            def on_start() -> None:
                hub.start()
                jobs.start()
                sys.setswitchinterval(lanes.SWITCH_SECONDS)
                gc.freeze()  # Objects loaded at start-up are never freed, so the collector can skip them.
                # A closed socket is a cycle that has grown old, so only a full collection frees it. By
                # default, one comes after over a hundred smaller ones, and megabytes pile up meanwhile.
                gc.set_threshold(gc.get_threshold()[0], 1, 1)

            # Importing Daphne installs its reactor, which would slow every other command.
            from config.server import daphne

            daphne.run(listener, on_start)

    def _listen(self, host: str, port: int) -> Any:
        network.allow_many_sockets()
        try:
            return network.listen(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}:{port}: {error}. Try another --host or --port."
            ) from None

    def _set_up(self) -> None:
        # This also creates the key file, so that a full disk fails here and not in a request.
        settings.SESSION_COOKIE_NAME = cookies.site_cookie_name()
        with locks.setup_lock():
            startup.migrate(self._print)
            startup.collect_static()
        restores.check_for_restore()
        uptime.record_server_heartbeat(restarted=True)
        SiteSettings.cached()  # So that even the first error page has the site's name.

    def _announce_address(self, host: str, port: int) -> None:
        addresses = [settings.BASE_URL]
        if not settings.BASE_URL_IS_SET:
            addresses = network.addresses(host, port)
            settings.BASE_URL = addresses[-1]
            if host not in network.LOOPBACK:
                # Other devices may use any host name. Links in mail never use the Host header.
                settings.ALLOWED_HOSTS = ["*"]
        self._print(f"Tessera is at {' and '.join(f'{address}/' for address in addresses)}")
        self._print(f"Its data is in {settings.DATA_DIR}")
        if path := first_admin.link_path():
            self._print("It has no admin yet. To become its admin, open this link, and share it with nobody:")
            self._print(f"  {settings.BASE_URL}{path}")

    def _print(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
