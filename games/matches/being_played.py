"""Refusing the computer's help for a copy of a match that people are playing, such as a typed record."""

import operator
from contextlib import suppress
from functools import reduce

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Abs
from django.utils.translation import gettext as _

from config.refusals import Conflict
from games import catalog
from games.models import Event, Match, Status
from games.models.filters import of_game
from games.records.record import Record
from games.rules.interface import RulesError, Ruleset, State

MIN_EVENTS = 3
"""Any two matches may share fewer."""
OPENING_EVENTS = 16
"""Hardly any share so many."""
MAX_BOARDS_COMPARED = 100


def refuse_opening(record: Record) -> None:
    first = record.events[:OPENING_EVENTS]
    if len(first) < MIN_EVENTS:
        return
    # Hidden faces are not compared, since whoever typed it had to make them up.
    public = record.rules.redact(first, record.rules.start(record.players), None)
    same = [Q(position=index, text=text) for index, text in enumerate(first) if text == public[index]]
    running = _between_people(record.rules, record.players)
    events = Event.objects.filter(reduce(operator.or_, same), match__in=running.values("pk"))
    if events.values("match").order_by().annotate(shared=Count("pk")).filter(shared=len(same)).exists():
        raise _refusal()


def refuse_position(rules: Ruleset, state: State, seq: int) -> None:
    """Compares the pieces alone, with the matches nearest in length, so another way there changes nothing."""
    if seq < MIN_EVENTS:
        return
    picture = catalog.GAMES[rules.name].board.thumbnail
    own = picture(state.view(None))
    running = _between_people(rules, len(state.seats)).order_by(Abs(F("seq") - seq))
    for match in running[:MAX_BOARDS_COMPARED]:
        with suppress(RulesError):
            if picture(match.state.view(None)) == own:
                raise _refusal()


def _between_people(rules: Ruleset, players: int) -> QuerySet[Match]:
    running = Match.objects.filter(of_game(rules.name), status=Status.ACTIVE, players=players)
    return running.annotate(people=Count("seats__user")).filter(people__gt=1)


def _refusal() -> Conflict:
    message = _("This looks like a match that people are playing now. Try again once that is over.")
    return Conflict("being_played", message)
