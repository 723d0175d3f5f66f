"""The difference between a tournament before an act and after it, in sentences."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Status
from games.tournaments.listings import PODIUM_PLACES
from games.tournaments.models import Entrant, Tournament
from games.tournaments.results import Results
from games.tournaments.sheet import points_as_text


class Snapshot(NamedTuple):
    title: str
    status: str
    entrants: dict[int, Entrant]
    points: dict[int, Fraction]
    has_running_matches: bool
    paused: bool

    @property
    def podium(self) -> str:
        placed = [(each.rank, each.known_name) for each in self.entrants.values() if each.rank]
        return ", ".join(f"{rank}. {name}" for rank, name in sorted(placed) if rank <= PODIUM_PLACES)


def snapshot(tournament: Tournament) -> Snapshot:
    results = Results(tournament)
    points = {standing.player: standing.points for standing in results.standings}
    is_playing = any(seats[0].status == Status.ACTIVE for seats in results.seats.values() if seats)
    return Snapshot(
        tournament.title, tournament.status, results.entrants, points, is_playing, tournament.paused
    )


def describe(old: Snapshot, new: Snapshot) -> list[str]:
    return [*_tournament(old, new), *_entrants(old, new)]


def _tournament(old: Snapshot, new: Snapshot) -> Iterator[str]:
    if new.title != old.title:
        yield _("The tournament will be called “%(name)s”.") % {"name": new.title}
    if new.paused and not old.paused:
        yield _("It stays paused until its organiser or a moderator resumes it.")
    elif old.paused and not new.paused and new.status == old.status:
        yield _("The tournament is no longer paused.")
    if new.status != old.status and new.status == Tournament.Status.CANCELLED:
        yield _("The tournament is called off, with no podium.")
    elif new.status != old.status:
        yield _("The tournament is under way again, and has no podium until it is over.")
    elif old.has_running_matches and not new.has_running_matches:
        yield _("That ends its round, so the tournament then goes on to the next one, or ends.")
    elif new.podium != old.podium and new.podium:
        yield _("Its podium becomes: %(podium)s.") % {"podium": new.podium}
    elif new.podium != old.podium:
        yield _("Nobody is left on its podium.")


def _entrants(old: Snapshot, new: Snapshot) -> Iterator[str]:
    for pk, before in old.entrants.items():
        after, words = new.entrants.get(pk), {"name": before.known_name}
        if after is None or (after.out and not before.out and after.out != Entrant.Out.REMOVED):
            yield _("%(name)s is withdrawn from the tournament.") % words
        elif after.out != before.out and after.out == Entrant.Out.REMOVED:
            yield _("%(name)s is removed from the tournament, and cannot enter again.") % words
        elif before.out and not after.out:
            yield _("%(name)s is back in the tournament.") % words
        if after and new.points[pk] != old.points[pk]:
            words |= {"before": points_as_text(old.points[pk]), "after": points_as_text(new.points[pk])}
            yield _("%(name)s’s points go from %(before)s to %(after)s.") % words
