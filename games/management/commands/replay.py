import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import translation

from games import bots, catalog
from games.records import result
from games.records.parser import parse
from games.records.record import MAX_BYTES, Record, RecordError
from games.records.replay import positions
from games.rules.interface import State
from games.wording import records as record_wording


class Command(BaseCommand):
    help = "Check match records, their dice included, and print a line of JSON for each."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for standard input")
        parser.add_argument("--trace", action="store_true", help="add the legal events before each event")
        parser.add_argument(
            "--suggest", choices=bots.ALL_LEVELS, help="add that bot's choice in the last position"
        )

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        valid = [self._check(name, options["trace"], options["suggest"]) for name in files]
        if not all(valid):
            sys.exit(1)

    def _check(self, name: str, trace: bool, level: str | None) -> bool:
        try:
            record = parse(_read(name), catalog.RULESETS)
            summary = _summary(record, trace=trace, level=level)
        except OSError as error:
            self.stderr.write(f"{name}: cannot be read: {error.strerror}.")
            return False
        except RecordError as error:
            where = f"{name}:{error.line}" if error.line else name
            with translation.override("en"):
                self.stderr.write(f"{where}: {record_wording.explain(error)}")
            return False
        self.stdout.write(json.dumps(summary))
        return True


def _read(name: str) -> bytes:
    """Read at most one byte past the limit, which is enough to refuse a file of any size."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _summary(record: Record, *, trace: bool, level: str | None) -> dict[str, Any]:
    legal_by_position = []
    for state in positions(record):
        if trace:
            legal_by_position.append(sorted(state.legal()))
    summary: dict[str, Any] = {
        "game": record.rules.name,
        "players": record.players,
        "events": len(record.events),
        "to_act": state.to_act,
        "legal": sorted(state.legal()),
        "winners": list(state.ending.winners) if state.ending else None,
    }
    if record.proof:
        summary["dice_verified"] = True
    if conflicts := result.conflicts(record, state):
        summary["header_conflicts"] = conflicts
    if trace:
        summary["trace"] = legal_by_position[:-1]
    if level:
        summary["suggestion"] = _suggestion(record, state, level)
    return summary


def _suggestion(record: Record, state: State, level: str) -> str | None:
    if state.to_act not in state.seats:
        return None
    return bots.choose(catalog.GAMES[record.rules.name], level, state.view(state.to_act), Random(0))
