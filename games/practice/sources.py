"""The position that a practice match goes on from: one of an ended match, or of an opened record."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from config.refusals import Conflict, Invalid, NotFound
from games.matches import being_played, timeline
from games.matches.records import record_of
from games.models import Match, ending
from games.records.record import Record
from games.rules.interface import CHANCE, RulesError, Ruleset, State

MAX_EVENTS = 3000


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
    source = _cut(record, at, None)
    being_played.refuse_opening(record)
    being_played.refuse_position(source.rules.name, source.state)
    return source


def _cut(record: Record, at: int | None, match: Match | None) -> Source:
    if at is None or at > len(record.events):
        raise NotFound("no_such_step", _("This match has no such step."))
    if at > MAX_EVENTS:
        message = _("You can play on only from the first %(limit)d steps of a match.")
        raise Invalid("too_long", message % {"limit": MAX_EVENTS})
    try:
        state = timeline.of_events(record.rules, record.players, record.events[:at]).position(at)
    except RulesError:
        raise Conflict("damaged", _("This match’s log is damaged, so you cannot play on from it.")) from None
    if state.ending:
        raise Conflict("match_over", _("The match is already decided at that step. Choose an earlier one."))
    return Source(record.rules, record.events[:at], state, ending.leavers_of_record(record), match)
