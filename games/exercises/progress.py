"""Reading and changing a player's `Progress`, whether or not they have an account."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from games import catalog

from . import streaks
from .models import Progress

SESSION_KEY = "progress"
_LISTS = ("steps", "solved", "missed")
_COUNTS = ("streak", "best_streak")

InSession = Mapping[str, Mapping[str, Any]]
"""The fields of a `Progress`, by game."""


def by_game(request: HttpRequest) -> dict[str, Progress]:
    """Writes nothing."""
    if user := _account(request):
        found = {row.game: row for row in Progress.objects.filter(user=user)}
    else:
        found = {game: Progress(game=game, **fields) for game, fields in _in_session(request).items()}
    return {game: found.get(game) or Progress(game=game) for game in catalog.GAMES}


@contextmanager
def changing(request: HttpRequest, game: str) -> Iterator[Progress]:
    if user := _account(request):
        with _locked(user, game) as progress:
            yield progress
    else:
        progress = by_game(request)[game]
        yield progress
        fields = {name: getattr(progress, name) for name in _LISTS + _COUNTS}
        request.session[SESSION_KEY] = {**_in_session(request), game: fields}


def add_to_account(user: User, visitors: InSession) -> None:
    """For a visitor who signs up or logs in."""
    for game, fields in visitors.items():
        with _locked(user, game) as progress:
            progress.steps = sorted({*progress.steps, *fields["steps"]})
            streaks.add_visit(progress, Progress(**fields))


def export(user: User) -> list[dict[str, Any]]:
    return list(Progress.objects.filter(user=user).order_by("game").values("game", *_LISTS, *_COUNTS))


def erase(user: User) -> None:
    Progress.objects.filter(user=user).delete()


def _in_session(request: HttpRequest) -> InSession:
    return request.session.get(SESSION_KEY, {})


def _account(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated and not request.user.is_guest else None


@contextmanager
def _locked(user: User, game: str) -> Iterator[Progress]:
    with transaction.atomic():
        progress, _ = Progress.objects.select_for_update().get_or_create(user=user, game=game)
        yield progress
        progress.save()
