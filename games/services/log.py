"""The one path by which events enter a log."""

from games.models import EndReason, Event, Match
from games.notifications import outbox
from games.records import proof
from games.rules.interface import CHANCE, places

from . import clocks, finish
from .locking import publish


def advance(match: Match, event: str, actor: str = "") -> None:
    """Play `event` on a locked match, then all that follows without a choice, and publish the result.

    `actor` is the seat that the event comes from, or nothing for chance. Raises `RulesError`.
    """
    turn = (match.to_act, match.state.turns)
    events = [_apply(match, event, actor, chosen=bool(actor))]
    while to_act := match.state.to_act:
        if to_act == CHANCE:
            events.append(_apply(match, next_chance_event(match), "", chosen=False))
        elif len(legal := match.state.legal()) == 1:
            events.append(_apply(match, legal[0], to_act, chosen=False))
        else:
            break
    Event.objects.bulk_create(events)
    state = match.state
    match.snapshot = state.dump()
    if state.ending:
        finish.finish(match, places(state.seats, state.ending.winners, state.left), EndReason.RULES)
        return
    if to_act and (to_act, state.turns) != turn:
        clocks.pass_turn(match, to_act)
        outbox.turn_started(match)
    publish(match)


def next_chance_event(match: Match) -> str:
    """The one place where dice are rolled. It follows from the seed, the seats' words and its number."""
    words = [seat.word for seat in match.seating]
    event = proof.draw(match.seed, words, match.draws, match.state.chances())
    match.draws += 1
    return event


def _apply(match: Match, text: str, actor: str, *, chosen: bool) -> Event:
    before = match.state
    match.state = before.apply(text)
    match.seq += 1
    facts = [list(fact) for fact in before.facts(text, match.state)]
    return Event(match=match, position=match.seq - 1, text=text, actor=actor, chosen=chosen, facts=facts)
