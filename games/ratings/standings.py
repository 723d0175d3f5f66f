"""Storing careers, together with the census that gives ranks and counts without a scan.

The census says how many standings there are at each level, on the active and the idle shelf.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import catalog

from . import bulk, elo
from .careers import Career
from .models import Ladder, Shelf, Standing

IDLE_AFTER = timedelta(days=90)
ESTABLISHED = 100_000
CAREER = ("rating", "matches", "recent", "tally", "last_played")


def barred(prefix: str = "") -> Q:
    """Accounts that no ladder shows. `prefix` is the path to the user."""
    return (
        Q(**{f"{prefix}suspended_until__gt": timezone.now()})
        | Q(**{f"{prefix}kind": User.Kind.DELETED})
        | Q(**{f"{prefix}is_active": False})
    )


def idle_before() -> datetime:
    return timezone.now() - IDLE_AFTER


def level(career: Career) -> int:
    return elo.whole(career.rating) + (ESTABLISHED if career.matches >= elo.PROVISIONAL_MATCHES else 0)


def careers_in(rows: QuerySet[Standing]) -> dict[int, Career]:
    return {pk: Career(*values) for pk, *values in rows.values_list("user_id", *CAREER)}


def load(ladder: Ladder, user_ids: Collection[int]) -> dict[int, Career]:
    """These players' careers; a blank one for a newcomer."""
    found = careers_in(ladder.rows.filter(user__in=user_ids))
    return {pk: found.get(pk) or Career() for pk in user_ids}


def store(ladder: Ladder, careers: Mapping[int, Career]) -> None:
    """Write careers to a locked ladder's edition. The caller saves its census."""
    for shelf, old_level in ladder.rows.filter(user__in=careers).values_list("shelf", "level"):
        count(ladder, shelf, old_level, -1)
    hidden = set(User.objects.filter(barred(), pk__in=careers).values_list("pk", flat=True))
    cutoff = idle_before()
    rows, emptied = [], []
    for pk, career in careers.items():
        if career.last_played is None:
            emptied.append(pk)
            continue
        shelf = Shelf.HIDDEN if pk in hidden else Shelf.IDLE if career.last_played <= cutoff else Shelf.ACTIVE
        count(ladder, shelf.value, level(career), 1)
        values = [getattr(career, name) for name in CAREER]
        rows.append((ladder.game, ladder.edition, pk, level(career), shelf.value, *values))
    bulk.upsert(Standing, ("ladder_id", "edition", "user_id"), ("level", "shelf", *CAREER), rows)
    if emptied:
        ladder.rows.filter(user__in=emptied).delete()


def count(ladder: Ladder, shelf: str, at_level: int, step: int) -> None:
    if shelf == Shelf.HIDDEN:
        return
    levels, key = ladder.census.setdefault(shelf, {}), str(at_level)
    levels[key] = levels.get(key, 0) + step
    if not levels[key]:
        del levels[key]
    if not levels:
        del ladder.census[shelf]


def refile(user: User) -> None:
    """Recount a player whose account was just suspended, restored or deleted, so that ranks close up."""
    for game in sorted(Standing.objects.live().filter(user=user).values_list("ladder", flat=True)):
        _refile(game, [user.pk])


def refile_due() -> None:
    """Worker job: recount those whom time has moved, by going idle or by serving out a suspension."""
    for game in catalog.GAMES:
        rows, hidden = Ladder.read(game).rows, barred("user__")
        misfiled = rows.filter(
            (hidden & ~Q(shelf=Shelf.HIDDEN))
            | (~hidden & Q(shelf=Shelf.HIDDEN))
            | Q(shelf=Shelf.ACTIVE, last_played__lte=idle_before())
        )
        for user_ids in bulk.batches(list(misfiled.values_list("user_id", flat=True))):
            _refile(game, user_ids)


def _refile(game: str, user_ids: Iterable[int]) -> None:
    with transaction.atomic():
        ladder = Ladder.lock(game)
        store(ladder, careers_in(ladder.rows.filter(user__in=user_ids)))
        ladder.save(update_fields=["census"])
