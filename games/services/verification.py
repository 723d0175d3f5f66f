"""Checking a match's cached position and result against its log."""

from games.models import EndReason, Match, Status
from games.records import proof
from games.rules.interface import CHANCE, RulesError, State, places

from .locking import locked, publish


class DamagedLog(Exception):
    """The log itself is wrong, so nothing can be rebuilt from it."""


def problems(match_id: int) -> list[str]:
    """What differs from the log. It needs no lock, as only a take-back changes the first `seq` events."""
    match = Match.objects.get(pk=match_id)
    try:
        state, draws = _replay(match)
    except DamagedLog as error:
        return [str(error)]
    checks = {
        "the snapshot": not match.seq or _snapshot(match) == state,
        "the count of chance events": match.draws == draws,
        "the seat to act": match.status != Status.ACTIVE or match.to_act == state.to_act,
    }
    if match.end_reason == EndReason.RULES:
        result = state.ending and places(state.seats, state.ending.winners, state.left)
        checks["the result"] = result == {seat.colour: seat.place for seat in match.seating}
    return [f"{name} differs from the log" for name, agrees in checks.items() if not agrees]


def repair(match_id: int) -> None:
    """Rebuild the snapshot and what goes with it. Raises `DamagedLog`."""
    with locked(match_id) as match:
        match.state, match.draws = _replay(match)
        match.snapshot = match.state.dump()
        if match.status == Status.ACTIVE and match.state.to_act in match.colours:
            match.to_act = match.state.to_act
        publish(match)


def _snapshot(match: Match) -> State | None:
    try:
        return match.rules.load(match.snapshot)
    except ValueError:
        return None


def _replay(match: Match) -> tuple[State, int]:
    if not match.has_known_rules:
        raise DamagedLog(f"its rules, version {match.rules_version}, are from a newer release")
    events = list(match.events.filter(position__lt=match.seq).values_list("text", flat=True))
    if len(events) != match.seq:
        raise DamagedLog(f"the log has {len(events)} of its {match.seq} events")
    words = [seat.word for seat in match.seating]
    state, draws = match.rules.start(match.players), 0
    for number, event in enumerate(events, 1):
        if state.to_act == CHANCE and number > match.inherited:
            if event != proof.draw(match.seed, words, draws, state.chances()):
                raise DamagedLog(f"event {number} does not follow from the seed")
            draws += 1
        try:
            state = state.apply(event)
        except RulesError as error:
            raise DamagedLog(f"event {number} is illegal ({error.code})") from error
    return state, draws
