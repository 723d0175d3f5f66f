"""What a group's page offers to play, in a number of queries that does not depend on the group's size."""

import hashlib
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games import permissions
from games.live import online
from games.lobby import listings
from games.models import Group, Match, Seat, Status
from games.services import lobby
from games.tournaments import listings as tournament_listings
from games.tournaments.models import Tournament

from . import membership

MAX_LISTED = 30


class Fellow(NamedTuple):
    user: User
    is_here: bool


class Offers(NamedTuple):
    """For one member. Those whom they cannot play, because of a block or a suspension, are left out."""

    fellows: list[Fellow]
    """Those who are here come first."""
    challenges: list[Match]
    own: list[Match]
    tables: list[Match]
    running: list[Match]
    tournaments: list[Tournament]

    @property
    def here(self) -> int:
        return sum(each.is_here for each in self.fellows)

    @property
    def has_running_tournament(self) -> bool:
        """One that is played in one sitting."""
        return any(each.is_running and not each.is_slow for each in self.tournaments)

    def version(self, group: Group) -> str:
        """Changes when the page would, so that an idle poll need not replace its buttons."""
        shown = (
            group.note,
            group.usual,
            [(each.user.pk, each.user.known_name, each.is_here) for each in self.fellows],
            [(each.pk, each.revision) for rows in self[1:] for each in rows],
        )
        return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]


def offers(viewer: User, group: Group) -> Offers:
    seated = Exists(Seat.objects.filter(match=OuterRef("pk"), user=viewer))
    unanswered = Exists(Seat.objects.filter(match=OuterRef("pk"), user=viewer, accepted=False))
    matches = group.matches.order_by("-pk")
    waiting = matches.filter(status=Status.OPEN, expires_at__gt=timezone.now())
    tables = permissions.joinable(viewer, waiting.filter(Q(challenge=False) | seated, ~unanswered))
    active = matches.filter(status=Status.ACTIVE)
    lists = [
        list(rows[:MAX_LISTED])
        for rows in (waiting.filter(unanswered), active.filter(seated), tables, active.filter(~seated))
    ]
    listings.fetch_seats([match for rows in lists for match in rows])
    tournaments = tournament_listings.visible(viewer).filter(group=group, ended_at=None)
    challenges, own, open_tables, running = lists
    return Offers(
        fellows(viewer, group), challenges, own, open_tables, running, list(tournaments[:MAX_LISTED])
    )


def fellows(viewer: User, group: Group) -> list[Fellow]:
    others = User.objects.filter(memberships__group=group).exclude(
        pk__in={viewer.pk, *permissions.kept_from(viewer)}
    )
    players = membership.by_name(user for user in others if user.has_access)
    here = online.among([user.pk for user in permissions.with_visible_presence(viewer, players)])
    return sorted((Fellow(user, user.pk in here) for user in players), key=lambda fellow: not fellow.is_here)


@transaction.atomic
def challenge(user: User, group: Group, opponent_id: int, game: str, word: str) -> Match:
    """On the group's usual terms. If either has already challenged the other so, that challenge serves."""
    # Both are locked, so that two who tap each other at once get one match.
    list(User.objects.filter(pk__in=[user.pk, opponent_id]).select_for_update(no_key=True).order_by("pk"))
    opponent = membership.member_of(group, opponent_id).user
    terms = group.usual_terms(game).checked()
    alike = Match.objects.filter(
        **terms.as_dict(), status=Status.OPEN, challenge=True, expires_at__gt=timezone.now(), seats__user=user
    )
    pending = alike.filter(seats__user=opponent).first() if opponent != user else None
    if pending is None:
        return lobby.challenge(user, terms, [opponent.username], word=word)
    return pending if pending.host_id == user.pk else lobby.join(pending.pk, user, word=word)
