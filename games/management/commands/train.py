"""Train the `strong` bot's network by self-play."""

import time
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from django.core.management.base import BaseCommand, CommandError

from games.catalog import GAMES
from games.management.arguments import fraction, whole_number


class Command(BaseCommand):
    help = "Learn a game's winning chances by self-play, and write the weights to a file. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        parser.add_argument("output", type=Path, help="the .npz file to write, anew after every round")
        parser.add_argument("--matches", type=whole_number(1), default=2000)
        parser.add_argument("--start", type=Path, help="weights to carry on from, in place of random ones")
        parser.add_argument(
            "--warm-up", type=whole_number(0), default=0, help="how many of the first matches medium plays"
        )
        pair: dict[str, Any] = {"nargs": 2, "type": fraction, "metavar": ("FIRST", "LAST")}
        parser.add_argument("--rate", default=(0.002, 0.0005), help="the learning rate", **pair)
        parser.add_argument("--trace", default=(0.95, 0.7), help="the lambda of TD(lambda)", **pair)
        parser.add_argument(
            "--players",
            nargs="+",
            type=int,
            choices=(2, 3, 4),
            default=(2, 2, 3, 2, 2, 4, 2, 3, 2, 2, 2, 4),
            help="the matches' numbers of players, in rotation",
        )
        parser.add_argument(
            "--short", action="store_true", help="play to each of the game's shorter goals, in rotation"
        )
        parser.add_argument(
            "--cancel-luck", action="store_true", help="judge every roll, which is slower but far less noisy"
        )
        parser.add_argument(
            "--lessons", type=whole_number(1), default=1, help="how often to study after each round of play"
        )
        parser.add_argument(
            "--replays",
            type=whole_number(1),
            default=10,
            help="positions a lesson studies for each one played",
        )
        parser.add_argument(
            "--compiled", action="store_true", help="play far faster, and cancel luck; needs the train extra"
        )
        parser.add_argument("--seed", type=whole_number(0), default=1)

    def handle(self, *args: Any, game: str, output: Path, matches: int, **options: Any) -> None:
        # Imported here, so that listing the commands does not load numpy.
        from games.bots.network import Network
        from games.bots.training.learning import COMPILED_PLAY, Schedule, blank_network, train
        from games.bots.training.weights import save, shapes

        if options["compiled"] and game not in COMPILED_PLAY:
            raise CommandError(f"There is no compiled play for {game}. Leave out --compiled.")
        if options["compiled"] and not (find_spec("numba") and find_spec("scipy")):
            raise CommandError("--compiled needs Numba and SciPy. `make install-train` installs them.")

        network = blank_network(GAMES[game], options["seed"])
        if path := options["start"]:
            try:
                start = Network.load(path)
            except (OSError, ValueError, TypeError, EOFError, BadZipFile) as error:
                raise CommandError(f"Cannot read weights from {path}: {error}") from error
            if shapes(start) != shapes(network):
                raise CommandError(f"The weights in {path} are not for today's {game} network.")
            network = start

        options["goals"] = GAMES[game].rules().goals if options["short"] else [None]
        names = (
            "warm_up",
            "rate",
            "trace",
            "players",
            "goals",
            "cancel_luck",
            "lessons",
            "replays",
            "compiled",
        )
        schedule = Schedule(matches, *(options[name] for name in names))
        began = time.process_time()
        for played, learned in train(GAMES[game], network, schedule, options["seed"]):
            try:
                save(learned, output)
            except OSError as error:
                raise CommandError(f"Cannot write {output}: {error.strerror}.") from error
            self.stdout.write(f"{played} of {matches} matches, {time.process_time() - began:.0f} s of CPU")
            self.stdout.flush()
