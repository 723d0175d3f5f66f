"""Measure one bot level against another."""

import time
from argparse import ArgumentParser
from itertools import islice
from typing import Any, Final

from django.core.management.base import BaseCommand, CommandError

from games.bots.training.arena import CONTESTANTS, contest, win_rate
from games.catalog import GAMES
from games.management.arguments import add_house_rules, whole_number
from games.rules.interface import BadHouseRules
from games.wording import house_rules

_PROGRESS_INTERVAL_SECONDS: Final = 5


class Command(BaseCommand):
    help = (
        "Play one level against others, taking each seat in turn on the same dice, and print its win rate "
        "with a 95 percent interval. Needs no database."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", nargs="?", choices=list(GAMES), help="default: every game")
        parser.add_argument("level", nargs="?", choices=CONTESTANTS, default="strong")
        parser.add_argument(
            "opponent", nargs="?", choices=CONTESTANTS, default="medium", help="who has all the other seats"
        )
        parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
        parser.add_argument(
            "--matches", type=whole_number(1), default=100, help="rounded up to a multiple of the players"
        )
        parser.add_argument("--seed", type=whole_number(0), default=1)
        add_house_rules(parser)

    def handle(self, *args: Any, game: str | None, level: str, opponent: str, **options: Any) -> None:
        players, seed = options["players"], options["seed"]
        matches = -(-options["matches"] // players) * players
        for slug in [game] if game else GAMES:
            try:
                played = GAMES[slug].with_house_rules(players, options["goal"], options["faces"])
            except BadHouseRules as error:
                raise CommandError(f"{slug}: {house_rules.explain(error)}") from error
            shares: list[float] = []
            shown_at = -float(_PROGRESS_INTERVAL_SECONDS)
            for share in islice(contest(played, level, opponent, players, seed), matches):
                shares.append(share)
                if time.monotonic() - shown_at >= _PROGRESS_INTERVAL_SECONDS:
                    shown_at = time.monotonic()
                    self.stderr.write(f"{slug}: {len(shares)} of {matches} played, {sum(shares):g} won", str)
            rate, low, high = win_rate(shares)
            self.stdout.write(
                f"{slug}, {players} players, seed {seed}: {level} against {opponent} won {sum(shares):g} of "
                f"{matches}, {rate:.1%} (95% interval {low:.1%} to {high:.1%}; "
                f"a fair share is {1 / players:.1%})"
            )
