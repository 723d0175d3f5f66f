import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from config.database import release_connection
from config.management import startup
from games import worker
from games.background.runner import Worker


class Command(BaseCommand):
    help = "Handle deadlines, mail and the computer's turns, apart from the web servers."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A lone worker cannot reach open pages without Redis. Set REDIS_URL for it and for the "
                "server, or just run `serve`, which has a worker built in."
            )
        startup.check_numpy()
        startup.refuse_newer_database()
        if not settings.BASE_URL_IS_SET:
            self.stderr.write(f"TESSERA_BASE_URL is not set, so links in mail will go to {settings.BASE_URL}")
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        jobs = Worker(worker.JOBS)
        jobs.start()
        self.stdout.write("The worker is running.")
        self.stdout.flush()
        release_connection()
        stop.wait()
        jobs.stop()
