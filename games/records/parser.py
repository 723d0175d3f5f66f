"""Parses a record. It accepts a title above the header, and any letter case or spacing."""

from collections.abc import Collection, Sequence
from itertools import islice

from games.records import text
from games.records.header import SEED, Field, Header, is_valid_core_field, read_field
from games.records.record import MAX_EVENTS, MAX_HEADER_LINES, Record, RecordError, RefusedEvent
from games.records.text import Line, printable
from games.rules.interface import Ruleset, Unreadable

_CORE_KEYS = ("game", "rules", "players")


def parse(data: bytes | str, rulesets: Collection[Ruleset]) -> Record:
    """The record in a file or pasted text. Events are normalised; `replay` checks that they are legal."""
    # The header is looked for in the first lines alone, so that refusing another kind of file costs little.
    remaining = text.lines(data)
    lines = list(islice(remaining, MAX_HEADER_LINES))
    if not lines:
        raise RecordError("empty", 1)
    fields = [read_field(line) for line in lines]
    start = _header_start(fields, rulesets)
    end = next((index for index in range(start, len(lines)) if fields[index] is None), len(lines))

    above = [field for field in fields[:start] if field]
    own = [field for field in fields[start:end] if field]
    # "Game: the final" is a title when the header names the game again, and a mistake when it does not.
    overruled = {field.key for field in own}.intersection(_CORE_KEYS)
    kept = [field for field in above if field.key not in overruled]
    header = Header(kept + own, lines[min(end, len(lines) - 1)].number)
    rules, players = header.ruleset(rulesets), header.players()
    lines += islice(remaining, MAX_EVENTS + 1)
    if len(lines) - end > MAX_EVENTS:
        raise RecordError("too_many_events", lines[end + MAX_EVENTS].number, limit=MAX_EVENTS)
    _refuse_early_events(lines[:start], rules)
    seats = rules.seats(players)
    proof = header.proof(seats)
    return Record(
        rules=rules,
        players=players,
        events=tuple(_event(line, rules) for line in lines[end:]),
        names=header.names(seats),
        notes=header.notes(),
        proof=proof,
        lines=tuple(line.number for line in lines[end:]),
        seed_line=header.fields[SEED].line if proof else None,
    )


def _header_start(fields: Sequence[Field | None], rulesets: Collection[Ruleset]) -> int:
    """The index of the first valid core field, or else of the first core key. Lines above are a title."""
    candidates = [(index, field) for index, field in enumerate(fields) if field and field.key in _CORE_KEYS]
    if not candidates:
        raise RecordError("not_a_record", 1)
    valid = (index for index, field in candidates if is_valid_core_field(field, rulesets))
    return next(valid, candidates[0][0])


def _refuse_early_events(title: Sequence[Line], rules: Ruleset) -> None:
    """Refuse an event above the header, since skipping it as a title would change the match."""
    for line in title:
        try:
            rules.normalise(line.text)
        except Unreadable:
            continue
        raise RecordError("early_event", line.number)


def _event(line: Line, rules: Ruleset) -> str:
    try:
        return rules.normalise(line.text)
    except Unreadable as cause:
        field = read_field(line)
        if field and field.key.replace("-", "").isalpha():
            raise RecordError("late_header", line.number, key=printable(field.key)) from None
        raise RefusedEvent(line.number, rules.name, printable(line.text), cause) from None
