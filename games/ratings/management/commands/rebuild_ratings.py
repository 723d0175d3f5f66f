import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import catalog
from games.ratings import rebuild, verification
from games.ratings.models import Ladder

MAX_PROBLEMS_SHOWN = 20


class Command(BaseCommand):
    help = "Recompute every rating from the results, in finishing order. Play can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and exit with 1 if a rating differs"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        if not check:
            for game in catalog.GAMES:
                self.rebuild(game)
        elif differences := sum(self.compare(game) for game in catalog.GAMES):
            raise CommandError(
                f"Differences from the results: {differences}. Run again without --check to mend them."
            )

    def rebuild(self, game: str) -> None:
        began = time.monotonic()
        rebuild.rebuild(game)
        players = Ladder.read(game).standings.count()
        self.stdout.write(
            f"{game}: rebuilt the ratings of {players} players in {time.monotonic() - began:.1f} s"
        )

    def compare(self, game: str) -> int:
        problems = verification.problems(game)
        for problem in problems[:MAX_PROBLEMS_SHOWN]:
            self.stderr.write(f"{game}: {problem}")
        if len(problems) > MAX_PROBLEMS_SHOWN:
            self.stderr.write(f"{game}: and {len(problems) - MAX_PROBLEMS_SHOWN} more")
        if not problems:
            self.stdout.write(f"{game}: the ratings follow from the results")
        return len(problems)
