"""Keeping the computer from helping with a copy of a match that people are playing."""

import operator
from collections.abc import Iterable
from functools import reduce

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from config.refusals import Conflict
from games.models import Event, Match, Status
from games.models.position_keys import position_key
from games.records.record import Record
from games.rules.interface import State

MIN_EVENTS = 3
"""Any two matches may share fewer."""
OPENING_EVENTS = 16
"""Hardly any share so many."""
MIN_EVENTS_FROM_THE_START = 40
"""Before that, a match that began on an empty board can have another's pieces by chance."""


def refuse_opening(record: Record) -> None:
    first = record.events[:OPENING_EVENTS]
    if len(first) < MIN_EVENTS:
        return
    # Hidden faces are not compared, since whoever typed it had to make them up.
    public = record.rules.redact(first, record.rules.start(record.players), None)
    same = [Q(position=index, text=text) for index, text in enumerate(first) if text == public[index]]
    running = Match.objects.filter(game=record.rules.name, status=Status.ACTIVE, players=record.players)
    running = running.annotate(accounts=Count("seats__user")).filter(accounts__gt=1)
    events = Event.objects.filter(reduce(operator.or_, same), match__in=running.values("pk"))
    if events.values("match").order_by().annotate(shared=Count("pk")).filter(shared=len(same)).exists():
        raise _refusal()


def refuse_position(game: str, state: State) -> None:
    if _running_with(game, [state]).exists():
        raise _refusal()


def is_copy(match: Match, positions: Iterable[tuple[int, State]]) -> bool:
    """Whether people are playing one of this match's positions elsewhere. Each comes with its `seq`."""
    first = 0 if match.original_events else MIN_EVENTS_FROM_THE_START
    states = (state for seq, state in positions if seq >= first)
    return _running_with(match.game, states).exclude(pk=match.pk).exists()


def refuse_copy(match: Match, positions: Iterable[tuple[int, State]]) -> None:
    if is_copy(match, positions):
        raise _refusal()


def _running_with(game: str, states: Iterable[State]) -> QuerySet[Match]:
    return Match.objects.filter(position_key__in={position_key(game, state) for state in states})


def _refusal() -> Conflict:
    message = _("This looks like a match that people are playing now. Try again once that is over.")
    return Conflict("being_played", message)
