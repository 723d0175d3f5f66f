"""Any position of a log, at a cost that does not depend on the log's length."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import QuerySet

from config.queries import CompiledQuery
from games.bots.reasons import played
from games.fragments.log import Entry
from games.models import Event, Match
from games.rules.interface import CHANCE, RulesError, Ruleset, State

CHECKPOINT_EVENTS = 120
MAX_CHECKPOINTS = 600
"""Each takes up to 5 KB. The longest record needs 167, and a usual match 5."""

# In this process, and not in the site's cache, since a running match's positions hold hidden faces.
checkpoints = LocMemCache("checkpoints", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": MAX_CHECKPOINTS}})


@dataclass(frozen=True)
class Timeline:
    """Its methods raise `RulesError` if the log has an illegal event."""

    rules: Ruleset
    players: int
    length: int
    key: str
    """Differs whenever the rules, the players or the events do, so a checkpoint is never out of date."""
    events: Callable[[int, int], Sequence[str]]
    """From one position up to another, with their hidden parts."""

    def position(self, at: int) -> State:
        """The position after `at` events."""
        number = at // CHECKPOINT_EVENTS
        state: State = checkpoints.get(f"{self.key}:{number}") or self._make_checkpoints()[number]
        return played(state, self.events(number * CHECKPOINT_EVENTS, at))

    def entries(self, start: int, end: int) -> list[Entry]:
        """Those of the events in this range that exist."""
        start, end = max(start, 0), min(end, self.length)
        state, entries = self.position(start), []
        for position, text in enumerate(self.events(start, end), start):
            before, state = state, state.apply(text)
            actor = "" if before.to_act == CHANCE else before.to_act or ""
            entries.append(Entry(position, actor, bool(actor), before.facts(text, state)))
        return entries

    def _make_checkpoints(self) -> list[State]:
        events, start = self.events(0, self.length), self.rules.start(self.players)
        states = accumulate(events, lambda state, text: state.apply(text), initial=start)
        kept = list(islice(states, 0, None, CHECKPOINT_EVENTS))
        checkpoints.set_many({f"{self.key}:{number}": state for number, state in enumerate(kept)})
        return kept


def of_events(rules: Ruleset, players: int, events: Sequence[str]) -> Timeline:
    digest = hashlib.sha256("\n".join([repr(rules), str(players), *events]).encode()).hexdigest()
    return Timeline(rules, players, len(events), digest, lambda start, end: events[start:end])


def of_match(match: Match) -> Timeline:
    # Only a take-back changes what a log has. The time tells apart matches that a restore gave one id.
    key = f"{match.pk}:{match.created_at.timestamp()}:{match.takebacks}:{match.seq}"

    def events(start: int, end: int) -> list[str]:
        texts = [text for (text,) in _text_rows(match.pk, start, end)]
        if len(texts) < end - start:
            raise RulesError("missing_event")
        return texts

    return Timeline(match.rules, match.players, match.seq, key, events)


@CompiledQuery
def _text_rows(match_id: int, start: int, end: int) -> QuerySet[Event, Any]:
    return Event.objects.filter(match=match_id, position__gte=start, position__lt=end).values_list("text")
