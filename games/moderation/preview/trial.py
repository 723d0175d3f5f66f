"""Running an act in a transaction that is rolled back, and reading its rows before and after.

Pushes, alerts and rebuilds all wait for a commit, so none of them happens.
"""

from collections.abc import Callable, Collection
from contextvars import ContextVar
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Model
from django.db.models.signals import post_save
from django.dispatch import receiver

from games.models import Match
from games.ratings import preview as ratings
from games.tournaments.models import Tournament

from . import matches, tournaments

_saved: ContextVar[list[Model]] = ContextVar("saved")


class Change(NamedTuple):
    """What happens to one match or tournament."""

    subject: str
    sentences: list[str]


class Preview(NamedTuple):
    tournaments: list[Change]
    matches: list[Change]
    ratings: ratings.Effect


@transaction.atomic
def run(act: Callable[[], object]) -> Preview:
    """Raises whatever `act` raises."""
    if connection.vendor == "postgresql":
        # An act of several transactions keeps all its locks here, so it could deadlock with a move.
        # PostgreSQL looks for deadlocks after a second, and the preview gives way before that.
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '800ms'")
    with transaction.atomic():
        saved = _rows_saved_by(act)
        match_ids = {row.pk for row in saved if isinstance(row, Match)}
        tournament_ids = {row.tournament_id if isinstance(row, Match) else row.pk for row in saved}
        new_matches, new_tournaments = _read_matches(match_ids), _read_tournaments(tournament_ids)
        projection = ratings.project(new_matches.values())
        transaction.set_rollback(True)
    old_matches, old_tournaments = _read_matches(match_ids), _read_tournaments(tournament_ids)
    return Preview(
        [
            Change(old.title, sentences)
            for pk, old in old_tournaments.items()
            if (sentences := tournaments.describe(old, new_tournaments[pk]))
        ],
        [
            Change(matches.label(old_matches.get(pk), new), sentences)
            for pk, new in new_matches.items()
            if (sentences := matches.describe(old_matches, new))
        ],
        ratings.effect(projection),
    )


def _rows_saved_by(act: Callable[[], object]) -> list[Model]:
    """Every change to a match, a tournament or their players saves that row, for its next revision."""
    token = _saved.set([])
    try:
        act()
        return _saved.get()
    finally:
        _saved.reset(token)


@receiver(post_save, sender=Match)
@receiver(post_save, sender=Tournament)
def _note_saved(instance: Model, **arguments: Any) -> None:
    _saved.get([]).append(instance)


def _read_matches(ids: Collection[int]) -> dict[int, Match]:
    rows = Match.objects.filter(pk__in=ids).defer("snapshot").prefetch_related("seats__user")
    return {match.pk: match for match in rows.order_by("pk")}


def _read_tournaments(ids: Collection[int | None]) -> dict[int, tournaments.Snapshot]:
    rows = Tournament.objects.filter(pk__in=ids).order_by("pk")
    return {tournament.pk: tournaments.snapshot(tournament) for tournament in rows}
