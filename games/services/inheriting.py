"""Starting a log with another's events.

On SQLite every move waits while they are written, so all that needs no lock is done beforehand.
"""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from games.models import Event, Match
from games.models.ending import LEAVE
from games.rules.interface import CHANCE, Ruleset, State

ROWS_PER_STATEMENT = 500


class Row(NamedTuple):
    """An event's columns, as the database takes them."""

    position: int
    text: str
    actor: str
    chosen: bool
    by_token: bool
    facts: str


class Inheritance(NamedTuple):
    rows: list[Row]
    state: State
    """The position after them."""


def prepare(
    rules: Ruleset, players: int, events: Sequence[str], by_token: Collection[int] = ()
) -> Inheritance:
    """`by_token` are the positions of the events that came by API token. Raises `RulesError`."""
    state, rows = rules.start(players), []
    for position, text in enumerate(events):
        before, state = state, state.apply(text)
        facts = json.dumps(before.facts(text, state))
        rows.append(Row(position, text, *_actor(before, text), position in by_token, facts))
    return Inheritance(rows, state)


def store(match: Match, inheritance: Inheritance) -> None:
    """Fill a new match's empty log. `play.start` must follow in the same transaction."""
    rows, now = inheritance.rows, connection.ops.adapt_datetimefield_value(timezone.now())
    columns = [connection.ops.quote_name(name) for name in ("match_id", "at", *Row._fields)]
    insert = f"INSERT INTO {Event._meta.db_table} ({', '.join(columns)}) VALUES "
    blanks = f"({', '.join(['%s'] * len(columns))})"
    # Not `bulk_create`, which would hold the lock many times as long.
    with connection.cursor() as cursor:
        for first in range(0, len(rows), ROWS_PER_STATEMENT):
            batch = rows[first : first + ROWS_PER_STATEMENT]
            values = [value for row in batch for value in (match.pk, now, *row)]
            cursor.execute(insert + ", ".join([blanks] * len(batch)), values)
    match.state = inheritance.state
    match.seq = match.inherited = len(rows)


def _actor(state: State, text: str) -> tuple[str, bool]:
    """The seat that an event comes from, and whether it had a choice."""
    if text.startswith(f"{LEAVE} "):
        return text.split()[1], True
    return ("", False) if state.to_act == CHANCE else (state.to_act or "", len(state.legal()) > 1)
