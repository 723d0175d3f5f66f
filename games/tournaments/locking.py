"""The steps around every change to a tournament. Lock no existing match while its row is locked."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from config.refusals import Conflict, NotFound
from games.permissions import Viewer

from .models import Tournament

work_is_due = threading.Event()
"""Wakes the tournaments' job in this process."""


def no_such_tournament() -> NotFound:
    return NotFound("no_such_tournament", _("There is no such tournament."))


def tournament_over() -> Conflict:
    return Conflict("tournament_over", _("This tournament is over."))


def find_visible(tournament_id: int, viewer: Viewer, invite: str = "") -> Tournament:
    """Without a lock. Raises `NotFound`."""
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None or not tournament.visible_to(viewer, invite):
        raise no_such_tournament()
    return tournament


@contextmanager
def locked(tournament_id: int) -> Iterator[Tournament]:
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
        if tournament is None:
            raise no_such_tournament()
        yield tournament


def save(tournament: Tournament) -> None:
    """Save a locked tournament under its next revision. While it runs, the worker then looks at it again."""
    tournament.revision += 1
    if tournament.status != Tournament.Status.OPEN:
        tournament.due_at = None if tournament.is_over else timezone.now()
    tournament.save()
    if tournament.status == Tournament.Status.ACTIVE:
        transaction.on_commit(work_is_due.set)
