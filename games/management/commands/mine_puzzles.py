"""Mine puzzles from matches between bots."""

import time
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.training.puzzles import MINED
from games.catalog import GAMES, Game
from games.management.arguments import whole_number
from games.puzzles import collection

_KINDS = {"win": "wins in one turn", "best": "best moves, in Otrixx", "goal": "stated goals, in DiTiC"}


class Command(BaseCommand):
    help = (
        "Mine puzzles from seeded matches between bots, and write a file for each game, ordered from easy to "
        "hard. Needs no database."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", nargs="?", choices=MINED, help="default: each of these")
        parser.add_argument("--seed", type=whole_number(0), default=1)
        for kind, what in _KINDS.items():
            parser.add_argument(
                f"--{kind}", type=whole_number(0), help=f"how many {what}; default: as many as the game ships"
            )
        parser.add_argument("--output", type=Path, required=True, help="the folder for the files")

    def handle(self, *args: Any, game: str | None, output: Path, **options: Any) -> None:
        try:
            output.mkdir(parents=True, exist_ok=True)
            for slug in [game] if game else MINED:
                path = output / collection.path_of(slug).name
                puzzles = self._mine(GAMES[slug], options)
                collection.write(path, puzzles)
                self.stdout.write(f"{slug}: wrote {len(puzzles)} puzzles to {path}")
        except OSError as error:
            raise CommandError(f"Cannot write to {output}: {error.strerror}.") from error

    def _mine(self, game: Game, options: dict[str, Any]) -> list[collection.Puzzle]:
        # Imported here, so that listing the commands does not load numpy.
        from games.bots.training.puzzles.miner import mine, mining_of
        from games.bots.training.puzzles.ordering import in_order

        shipped = mining_of(game).counts
        counts = {kind: count if options[kind] is None else options[kind] for kind, count in shipped.items()}
        if counts.get("best") and not (find_spec("numba") and find_spec("scipy")):
            raise CommandError("--best needs Numba and SciPy. `make install-train` installs them.")
        found, began = [], time.process_time()
        for kind, count in counts.items():
            for number, each in enumerate(mine(game, kind, count, options["seed"]), 1):
                found.append(each)
                seconds = time.process_time() - began
                self.stderr.write(f"{game.slug}: {number} of {count} {kind}, {seconds:.0f} s", str)
        version = game.rules().version
        return [
            collection.Puzzle(kind, version, len(view.seats), events, lines, reason, difficulty)
            for difficulty, (kind, events, view, lines, reason) in in_order(game, found)
        ]
