"""Results for tests of ratings, entered as the finishing path does but without playing."""

from django.db import transaction
from django.utils import timezone

from games import catalog
from games.models import CasualReason, Match, Seat, Status
from games.ratings import ledger, rebuild
from games.ratings.models import Entry, Standing


def running(users, game="otrixx", *, rated=True, **fields):
    match = Match.objects.create(
        game=game,
        rules_version=catalog.GAMES[game].rules().version,
        players=len(users),
        rated=rated,
        casual_reason="" if rated else CasualReason.CHOSEN,
        **{"status": Status.ACTIVE, "started_at": timezone.now(), **fields},
    )
    Seat.objects.bulk_create(
        Seat(match=match, colour=colour, user=user) for colour, user in zip(match.colours, users, strict=True)
    )
    return match


def set_places(match, places):
    for seat, place in zip(match.seating, places, strict=True):
        seat.place = place
        seat.save(update_fields=["place"])


@transaction.atomic
def end(match, places):
    set_places(match, places)
    match.status, match.ended_at = Status.FINISHED, timezone.now()
    if match.rated:
        ledger.enter(match)
    match.save()
    return match


def result(*users, places=None, game="otrixx", **fields):
    """A finished match. Without `places`, the users finish in the order given."""
    return end(running(users, game, **fields), places or range(1, len(users) + 1))


@transaction.atomic
def amend(match, *, status=None, places=None):
    """Change an old result as a moderator would."""
    if places:
        set_places(match, places)
    if status:
        match.status = status
        match.save(update_fields=["status"])
    rebuild.result_changed(match)


def standing(user, game="otrixx"):
    return Standing.objects.live().filter(user=user, ladder=game).first()


def books():
    """Every live standing and ledger row, without the ids that depend on how they were made."""
    standings = Standing.objects.live().order_by("ladder", "user")
    entries = Entry.objects.order_by("game", "user", "number")
    return (
        list(standings.values_list("ladder", "user", "rating", "matches", "recent", "tally", "level")),
        list(entries.values_list("game", "user", "number", "before", "change", "outcome")),
    )
