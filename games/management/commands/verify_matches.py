from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.models import Match
from games.services import verification


class Command(BaseCommand):
    help = "Replay every log, and compare it with the stored position, dice and result."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--repair", action="store_true", help="rebuild damaged snapshots from their logs")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        match_ids = list(Match.objects.order_by("pk").values_list("pk", flat=True))
        damaged = 0
        for match_id in match_ids:
            problems = verification.problems(match_id)
            if problems and repair:
                with suppress(verification.DamagedLog):
                    verification.repair(match_id)
                if not (problems := verification.problems(match_id)):
                    self.stdout.write(f"Match {match_id}: repaired")
            if problems:
                damaged += 1
                self.stderr.write(f"Match {match_id}: {'; '.join(problems)}")
        if damaged:
            hint = "A moderator can void them." if repair else "--repair rebuilds snapshots from the logs."
            raise CommandError(f"{damaged} of {len(match_ids)} matches are damaged. {hint}")
        self.stdout.write(f"All {len(match_ids)} matches agree with their logs.")
