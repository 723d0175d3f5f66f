"""A tournament for the members who are here, in one tap."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict
from games.models import Group
from games.tournaments import attendance, entering, estimates, notices, organising
from games.tournaments.locking import locked
from games.tournaments.models import Tournament
from games.tournaments.plans import Plan

from . import playing


@transaction.atomic
def start(user: User, group: Group, game: str, time: timedelta, *, plays: bool) -> Tournament:
    """A Swiss that fits the time, with each round at the user's word. Other members can enter late."""
    here = [fellow.user for fellow in playing.fellows(user, group) if fellow.is_here]
    free = attendance.free_to_play([each.pk for each in here])
    players = ([user] if plays else []) + [each for each in here if each.pk in free]
    players = players[: entering.MAX_ENTRANTS[Tournament.System.SWISS]]
    if len(players) < 2:
        message = _("A tournament needs two players who are here, and not in the middle of a live match.")
        raise Conflict("too_few_players", message)
    goal, clock, rounds = estimates.suggest(game, 2, Tournament.System.SWISS, len(players), time)
    name = _("Tournament of %(date)s") % {"date": formats.date_format(timezone.localdate())}
    terms = replace(group.usual_terms(game), goal=goal, clock=clock)
    made = organising.create(user, Plan(name, terms, rounds=rounds, at_word=True))
    with locked(made.pk) as tournament:
        for player in players:
            entering.enter(tournament, player)
        notices.tell_all([each for each in players if each != user], tournament, "add")
    organising.start(made.pk, user)
    return made
