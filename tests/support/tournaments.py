"""Tournaments for tests, run through the real services."""

from games.live import online
from games.models import Status, Terms
from games.services import arrivals, leaving
from games.tournaments import entering, organising, rounds
from games.tournaments.models import Tournament
from games.tournaments.plans import Plan
from games.tournaments.results import Results
from tests.support.matches import play_opening
from tests.support.people import make_user


def people(count, prefix="p"):
    return [make_user(f"{prefix}{number}") for number in range(count)]


def opened(organiser, field=(), *, name="Cup", game="otrixx", seats=2, system="swiss", **terms):
    terms, others = Terms.split({"game": game, "players": seats, **terms})
    tournament = organising.create(organiser, Plan(name, terms, system, **others))
    for user in field:
        entering.join(tournament.pk, user, tournament.invite)
    return tournament


def started(organiser, field, **terms):
    tournament = opened(organiser, field, **terms)
    organising.start(tournament.pk, organiser)
    return worked(tournament)


def worked(tournament, here=None):
    """As it is after the worker's next look. By default, all its entrants have the site open."""
    entered = tournament.entrants.exclude(user=None).values_list("user", flat=True)
    online.report(entered if here is None else [user.pk for user in here])
    rounds.advance_due()
    arrivals.check_all()
    return Tournament.objects.get(pk=tournament.pk)


def running(tournament):
    return list(tournament.matches.filter(status=Status.ACTIVE).order_by("pk"))


def win(match, winner=None):
    """Everyone else resigns after the opening. By default the first name in the alphabet wins."""
    match = play_opening(match)
    users = sorted((seat.user for seat in match.seating if not seat.left), key=lambda user: user.username)
    for user in users:
        if user != (winner or users[0]):
            match = leaving.resign(match.pk, user)
    return match


def play_round(tournament):
    for match in running(tournament):
        win(match)
    return worked(tournament)


def points(tournament):
    results = Results(Tournament.objects.get(pk=tournament.pk))
    return {results.entrants[each.player].name: each.points for each in results.standings}
