"""What tournaments hold about an account: its download, and what goes when it is deleted."""

from typing import Any

from django.db.models import F, Q, QuerySet

from accounts import mentions
from accounts.models import User
from games.models import Group, Seat

from .locking import locked, save
from .models import Entrant, OrganiserAct, Tournament


def export(user: User) -> dict[str, list[Any]]:
    organised = Tournament.objects.filter(organiser=user).select_related("organiser").order_by("pk")
    entered = Entrant.objects.filter(user=user).order_by("pk")
    acts = OrganiserAct.objects.filter(by=user).order_by("pk")
    return {
        "organised": [{"id": each.pk, "name": each.title, "status": each.status} for each in organised],
        "entered": list(entered.values("tournament", "entered_at", "out", "rank")),
        "acts": list(acts.values("tournament", "at", "kind")),
        "typed_names": list(_typed_by(user).order_by("pk").values("tournament", "nickname")),
    }


def erase(user: User) -> None:
    """Before an account is deleted: store its name as an id in the titles that concern it.

    Those are the titles of tournaments that it entered, and of those whose organiser it has played,
    with the other dates of their series.
    A title that is older than the account cannot have meant it. The names that it typed are erased.
    """
    _typed_by(user).update(nickname="")
    acted_in = Tournament.objects.filter(pk__in=OrganiserAct.objects.filter(by=user).values("tournament"))
    acted_in.update(revision=F("revision") + 1)
    played = user.seats.filter(match__started_at__isnull=False).values("match")
    direct = Tournament.objects.filter(
        Q(pk__in=Entrant.objects.filter(user=user).values("tournament"))
        | Q(organiser__in=Seat.objects.filter(match__in=played).values("user")),
        created_at__gte=user.date_joined,
    )
    concerned = Tournament.objects.filter(Q(pk__in=direct) | Q(series__in=direct.values("series")))
    account = User.objects.filter(pk=user.pk)
    for tournament_id, name in list(concerned.values_list("pk", "name")):
        if mentions.add_ids(name, account) != name:
            with locked(tournament_id) as tournament:
                tournament.name = mentions.add_ids(tournament.name, account)
                save(tournament)


def erase_typed_names(group: Group) -> None:
    """When it closes."""
    Entrant.objects.filter(tournament__group=group, user=None).update(nickname="")


def _typed_by(user: User) -> QuerySet[Entrant]:
    added = OrganiserAct.objects.filter(by=user, kind=OrganiserAct.Kind.ADD)
    return Entrant.objects.filter(user=None, pk__in=added.values("entrant"))
