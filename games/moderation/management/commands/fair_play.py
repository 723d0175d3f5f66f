import json
from typing import Any

from django.core.management.base import BaseCommand

from games.moderation.fair_play import due, findings, screening


class Command(BaseCommand):
    help = "Screen the rated matches that are due, then print each listed account as a line of JSON."

    def handle(self, *args: Any, **options: Any) -> None:
        screening.screen_due()
        screening.pool.release()
        if not due.budget_left() and (waiting := len(due.match_ids())):
            self.stderr.write(f"Matches left for later: {waiting}. TESSERA_SCREENINGS_PER_DAY is used up.")
        for finding in findings.of_listed(findings.listed()):
            line = {
                "username": finding.user.username,
                "game": finding.game.slug,
                "strength": round(finding.strength, 3),
                "close": finding.counts.close._asdict(),
                "costly": finding.counts.costly._asdict(),
                "loss": finding.loss and round(finding.loss.points, 2),
                "matches": [seat.match_id for seat in finding.seats],
            }
            self.stdout.write(json.dumps(line))
