"""What a tournament's players are told. The notice reads its name when shown, as that may have to change."""

from collections.abc import Iterable

from accounts.models import User
from games.notifications import outbox

from .models import Tournament

ALWAYS_MAILED = ("cancelled", "edit", "start", "series_ended")
"""The others would come too late for a tournament of one sitting."""


def tell(user: User | None, tournament: Tournament, what: str, **params: object) -> None:
    """`what` is a case of notifications/kinds/tournament.txt. A typed name has no `user`."""
    if user:
        mail = tournament.is_slow or what in ALWAYS_MAILED
        outbox.tell(user, "tournament", _about(tournament, what) | params, mail=mail)


def tell_all(users: Iterable[User], tournament: Tournament, what: str, **params: object) -> None:
    for user in dict.fromkeys(users):
        tell(user, tournament, what, **params)


def remind(tournament: Tournament) -> None:
    if tournament.starts_at:
        for user in dict.fromkeys([*players_of(tournament), tournament.organiser]):
            outbox.remind(user, "tournament", _about(tournament, "reminder"), tournament.starts_at)


def players_of(tournament: Tournament, *, but: User | None = None) -> list[User]:
    """The accounts that are still in it."""
    entrants = tournament.entrants.filter(out="").select_related("user").order_by("pk")
    return [each.user for each in entrants if each.user and each.user != but]


def _about(tournament: Tournament, what: str) -> dict[str, object]:
    return {"tournament": tournament.pk, "what": what}
