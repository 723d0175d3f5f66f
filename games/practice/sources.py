"""The position that a practice match goes on from: one of an ended match, or of an opened record."""

import operator
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from config.refusals import Conflict, Invalid, NotFound
from games.matches.records import record_of
from games.models import Event, Match, Status, ending
from games.records.record import Record, RecordError
from games.records.replay import final_position
from games.rules.interface import CHANCE, Ruleset, State

MAX_EVENTS = 3000
COMPARED_EVENTS = range(3, 17)
"""Many matches share fewer first events than this, and hardly any share more."""


class Source(NamedTuple):
    rules: Ruleset
    events: tuple[str, ...]
    state: State
    left: Mapping[str, str]
    """Why seats left, where that is known."""
    match: Match | None

    @property
    def next_seat(self) -> str:
        """Whose turn it is, also while chance acts for them."""
        state = self.state
        while state.to_act == CHANCE:
            state = state.apply(state.legal()[0])
        return state.to_act or ""


def of_match(match: Match, at: int | None) -> Source:
    if not match.shows_secrets:
        raise Conflict("not_over", _("You can play on from a match only once it is over."))
    return _cut(record_of(match), at, match)


def of_record(record: Record, at: int | None) -> Source:
    return _cut(record, at, None)


def refuse_if_being_played(record: Record) -> None:
    """Someone could type up their running match, to get the computer's hints for it."""
    first = record.events[: COMPARED_EVENTS[-1]]
    if len(first) not in COMPARED_EVENTS:
        return
    # Hidden faces are not compared, since whoever typed it had to make them up.
    public = record.rules.redact(first, record.rules.start(record.players), None)
    same = [Q(position=index, text=text) for index, text in enumerate(first) if text == public[index]]
    running = Match.objects.filter(status=Status.ACTIVE, game=record.rules.name, players=record.players)
    counts = Event.objects.filter(reduce(operator.or_, same), match__in=running).values("match").order_by()
    alike = counts.annotate(shared=Count("pk")).filter(shared=len(same)).values("match")
    if running.filter(pk__in=alike).annotate(people=Count("seats__user")).filter(people__gt=1).exists():
        message = _(
            "This record begins like a match that people are playing now. Try again once that is over."
        )
        raise Conflict("being_played", message)


def _cut(record: Record, at: int | None, match: Match | None) -> Source:
    if at is None or at > len(record.events):
        raise NotFound("no_such_step", _("This match has no such step."))
    if at > MAX_EVENTS:
        message = _("You can play on only from the first %(limit)d steps of a match.")
        raise Invalid("too_long", message % {"limit": MAX_EVENTS})
    try:
        state = final_position(replace(record, events=record.events[:at], proof=None))
    except RecordError:
        raise Conflict("damaged", _("This match’s log is damaged, so you cannot play on from it.")) from None
    if state.ending:
        raise Conflict("match_over", _("The match is already decided at that step. Choose an earlier one."))
    return Source(record.rules, record.events[:at], state, ending.leavers_of_record(record), match)
