"""The one path by which events are played into a log, or leave it."""

from django.db.models import QuerySet

from games.models import EndReason, Event, Match, position_keys
from games.notifications import outbox
from games.records import proof
from games.rules.interface import CHANCE, places

from . import clocks, finish
from .locking import publish


def begin(match: Match) -> None:
    """Play a locked match's log, which is empty or inherited, on to the first choice, and publish."""
    _play_to_next_choice(match, [], None)


def advance(match: Match, event: str, actor: str, *, by_token: bool = False) -> None:
    """Play `event` on a locked match, then all that follows without a choice, and publish the result.

    `actor` is the seat that the event comes from, or nothing for chance. Raises `RulesError`.
    """
    turn = (match.to_act, match.state.turns)
    _play_to_next_choice(match, [_apply(match, event, actor, chosen=bool(actor), by_token=by_token)], turn)


def take_back(match: Match, position: int, actor: str) -> None:
    """Remove a choice of `actor`, and all after it, from a locked match. The same dice will come again."""
    undone = match.events.filter(position__gte=position)
    match.draws -= undone.filter(actor="").count()
    QuerySet.delete(undone)  # The log's own queryset refuses to delete.
    match.seq = position
    match.state = match.replay()
    match.snapshot = match.state.dump()
    match.takebacks += 1
    if actor != match.to_act:
        clocks.pass_turn(match, actor)
    publish(match)


def _play_to_next_choice(match: Match, events: list[Event], turn: tuple[str, int] | None) -> None:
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
    if match.has_several_people and match.seq >= position_keys.MIN_EVENTS:
        match.position_key = position_keys.position_key(match.game, state)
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


def _apply(match: Match, text: str, actor: str, *, chosen: bool, by_token: bool = False) -> Event:
    before = match.state
    match.state = before.apply(text)
    match.seq += 1
    facts = [list(fact) for fact in before.facts(text, match.state)]
    return Event(
        match=match,
        position=match.seq - 1,
        text=text,
        actor=actor,
        chosen=chosen,
        by_token=by_token,
        facts=facts,
    )
