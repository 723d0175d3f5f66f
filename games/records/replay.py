"""Replays a record, checking each event against the rules and the proof of the dice."""

from collections import deque
from collections.abc import Iterator

from games.records.proof import draw, seed_hash
from games.records.record import Record, RecordError, RefusedEvent
from games.rules.interface import CHANCE, RulesError, State


def positions(record: Record) -> Iterator[State]:
    """The position before each event, then the last one. Raises `RecordError` at the first fault."""
    proof = record.proof
    if proof and seed_hash(proof.seed) != proof.seed_hash:
        raise RecordError("wrong_seed", record.seed_line)
    state = record.rules.start(record.players)
    chance_events = 0
    for index, event in enumerate(record.events):
        yield state
        try:
            after = state.apply(event)
        except RulesError as cause:
            raise RefusedEvent(record.line_of(index), record.rules.name, event, cause) from None
        if proof and index >= proof.first_event and state.to_act == CHANCE:
            expected = draw(proof.seed, proof.words, chance_events, state.chances())
            if event != expected:
                raise RecordError("wrong_chance", record.line_of(index), found=event, expected=expected)
            chance_events += 1
        state = after
    yield state


def final_position(record: Record) -> State:
    return deque(positions(record), maxlen=1)[0]
