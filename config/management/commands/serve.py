import gc
import shlex
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections

from accounts.models import User
from config.management import startup
from config.server import locks, network
from games import worker
from games.background.runner import Worker
from games.live.hub import hub
from games.services import uptime
from games.services.jobs import SERVER_HEARTBEAT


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
                held.enter_context(locks.sole_server())
            listener = held.enter_context(self._listen(host, port))
            self._set_up()
            self._announce(host, listener.getsockname()[1])
            connections.close_all()
            jobs = Worker([SERVER_HEARTBEAT, *([] if no_worker else worker.JOBS)])
            held.callback(jobs.stop)

            def on_start() -> None:
                hub.start()
                jobs.start()
                gc.freeze()  # What start-up loaded stays for good, so the collector need not visit it.

            # Importing Daphne installs its reactor, which no other command should pay for.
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
        str(settings.SECRET_KEY)  # Writes it now, where a full disk can be named, and not in a request.
        with locks.setting_up():
            startup.migrate(self._say)
            startup.collect_static()
        uptime.beat(restarted=True)

    def _announce(self, host: str, port: int) -> None:
        addresses = [settings.BASE_URL]
        if not settings.BASE_URL_IS_SET:
            addresses = network.addresses(host, port)
            settings.BASE_URL = addresses[-1]
            if host not in network.LOOPBACK:
                # Devices reach us by names that we cannot know. Links in mail never use the Host header.
                settings.ALLOWED_HOSTS = ["*"]
        self._say(f"Tessera is at {' and '.join(f'{address}/' for address in addresses)}")
        self._say(f"Its data is in {settings.DATA_DIR}")
        if not User.objects.filter(is_superuser=True).exists():
            script = Path(sys.argv[0])
            program = [sys.executable, str(script)] if script.suffix == ".py" else [str(script)]
            command = f"TESSERA_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {shlex.join(program)}"
            also = ", with DATABASE_URL set" if settings.DATABASE_URL else ""
            self._say(f"To make the first admin{also}: {command} createsuperuser")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
