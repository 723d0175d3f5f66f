import secrets
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts.models import User
from games.management.demo import content, groups
from games.management.demo.simulator import Simulator
from games.models import Match

PASSWORD_FILE = "demo-password"


class Command(BaseCommand):
    help = "Fill an empty site with demo accounts, matches that they really play, chat and reports."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--password", help="of every account (default: a random one)")
        parser.add_argument("--matches", type=int, default=20, help="past matches of each game, 0 to 200")

    def handle(self, *args: Any, password: str | None, matches: int, **options: Any) -> None:
        if password == "":
            raise CommandError("--password cannot be empty.")
        if not 0 <= matches <= 200:
            raise CommandError("--matches is a number from 0 to 200.")
        call_command("migrate", interactive=False, verbosity=0)
        password = password or "-".join(secrets.token_hex(2) for _ in range(4))
        sim = Simulator(password)
        # One transaction, so that an interrupted run leaves the site empty and can be repeated.
        with sim.clock_set_back(), transaction.atomic():
            if User.objects.exists() or Match.objects.exists():
                raise CommandError(
                    "This site already has accounts or matches, so nothing was added. "
                    f"Set TESSERA_DATA_DIR to a new folder, or delete {settings.DATA_DIR} if that is a demo."
                )
            self.stdout.write("Playing the demo's matches…")
            content.create(sim, matches, lambda done: self._show_progress(done, matches))
        path = settings.DATA_DIR / PASSWORD_FILE  # So that `make demo` can print it at every start.
        path.touch(mode=0o600)
        path.write_text(f"{password}\n")
        self.stdout.write(
            f"Made {User.objects.count()} demo accounts and {Match.objects.count()} matches and tables.\n"
            f"Log in as {content.PLAYER} to play, or as {content.MODERATOR} to see the reports at /admin/.\n"
            f"{groups.TEACHER} leads a class, and {content.PLAYER} a family.\n"
            "None is an admin. For the site's settings, open the link that `serve` prints.\n"
            f"The password of each is: {password}"
        )

    def _show_progress(self, done: int, total: int) -> None:
        if done % 5 == 0 or done == total:
            self.stdout.write(f"  {done} of {total} in each game")
            self.stdout.flush()
