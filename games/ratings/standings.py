"""Loading and storing standings, and keeping `Ladder.census` in step with them."""

from collections.abc import Collection, Iterable, Mapping

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from games import catalog

from . import bulk, elo, listing
from .models import Ladder, Shelf, Standing
from .stats import PlayerStats

NOT_PROVISIONAL_OFFSET = 100_000
STATS_FIELDS = ("rating", "matches", "recent", "tally", "last_played")


def level(player: PlayerStats) -> int:
    offset = NOT_PROVISIONAL_OFFSET if player.matches >= elo.PROVISIONAL_MATCHES else 0
    return elo.rounded(player.rating) + offset


def _stats_by_user(rows: QuerySet[Standing]) -> dict[int, PlayerStats]:
    return {pk: PlayerStats(*values) for pk, *values in rows.values_list("user_id", *STATS_FIELDS)}


def load(ladder: Ladder, user_ids: Collection[int]) -> dict[int, PlayerStats]:
    """These players' statistics, with starting values for anyone who has no standing."""
    found = _stats_by_user(ladder.standings.filter(user__in=user_ids))
    return {pk: found.get(pk) or PlayerStats() for pk in user_ids}


def store(ladder: Ladder, stats: Mapping[int, PlayerStats]) -> None:
    """Write standings to a locked ladder's edition. The caller must save `ladder.census`."""
    for shelf, old_level in ladder.standings.filter(user__in=stats).values_list("shelf", "level"):
        adjust_census(ladder, shelf, old_level, -1)
    tabs, cutoff = listing.tabs_by_user(stats), listing.idle_before()
    rows, without_matches = [], []
    for pk, player in stats.items():
        if player.last_played is None:
            without_matches.append(pk)
            continue
        tab = tabs.get(pk)
        shelf = Shelf.HIDDEN if tab is None else tab.idle if player.last_played <= cutoff else tab.active
        adjust_census(ladder, shelf.value, level(player), 1)
        values = [getattr(player, name) for name in STATS_FIELDS]
        rows.append((ladder.game, ladder.edition, pk, level(player), shelf.value, *values))
    bulk.upsert(Standing, ("ladder_id", "edition", "user_id"), ("level", "shelf", *STATS_FIELDS), rows)
    if without_matches:
        ladder.standings.filter(user__in=without_matches).delete()


def adjust_census(ladder: Ladder, shelf: str, at_level: int, step: int) -> None:
    if shelf == Shelf.HIDDEN:
        return
    levels, key = ladder.census.setdefault(shelf, {}), str(at_level)
    levels[key] = levels.get(key, 0) + step
    if not levels[key]:
        del levels[key]
    if not levels:
        del ladder.census[shelf]


def refile(user: User) -> None:
    """Update a player's shelf after a change to their account that `listing` reads, so ranks have no gap."""
    for game in sorted(Standing.objects.live().filter(user=user).values_list("ladder", flat=True)):
        _update_shelves(game, [user.pk])


def recount_due() -> None:
    """Worker job: update the shelf of players who have become idle or whose suspension has ended."""
    misfiled = listing.hidden_accounts("user__") & ~Q(shelf=Shelf.HIDDEN)
    for tab in listing.TABS:
        misfiled |= tab.accounts("user__") & ~Q(shelf__in=[tab.active, tab.idle])
        misfiled |= Q(shelf=tab.active, last_played__lte=listing.idle_before())
    for game in catalog.GAMES:
        on_wrong_shelf = Ladder.read(game).standings.filter(misfiled)
        for user_ids in bulk.batches(list(on_wrong_shelf.values_list("user_id", flat=True))):
            _update_shelves(game, user_ids)


@transaction.atomic
def _update_shelves(game: str, user_ids: Iterable[int]) -> None:
    ladder = Ladder.lock(game)
    store(ladder, _stats_by_user(ladder.standings.filter(user__in=user_ids)))
    ladder.save(update_fields=["census"])
