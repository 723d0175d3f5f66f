"""Reviews a finished match: winning chances over time, luck, and the cost of each decision.

Every position is judged from the view of the player whose turn it was, so nobody is blamed for what they
could not see. All figures are shares of a win, from 0 to 1.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Final, NamedTuple, TypedDict

from games.bots import BLUNDER_COST, Game, brain_of, search
from games.bots.interface import Floats
from games.bots.network import judge_for, shares
from games.rules.interface import CHANCE, State

MAX_JUDGED_EVENTS: Final = 2600
"""Of a longer match, only this many events are judged, evenly spread."""
_MAX_SEARCHED_DECISIONS: Final = 150
"""How many decisions are searched, beginning with those that seem worst."""
_ALTERNATIVES: Final = 3
"""How many other actions a searched decision is compared with."""
_EVENTS_PER_SEARCH: Final = 4
"""For reporting progress: one search takes about as long as judging this many events."""
_MAX_MISTAKES_PER_SEAT: Final = 5
_MIN_MISTAKE_COST: Final = 0.01
MIN_STAKE: Final = 0.01
"""A decision is real if its best and worst actions differ by this much. Few are, once a match is decided."""
_MIN_GRADED_DECISIONS: Final = 10
_DIGITS: Final = 4


class Mistake(TypedDict):
    position: int
    """How many events came before it. The board to draw it on is the one after these."""
    seat: str
    played: str
    better: str
    cost: float


class Grade(TypedDict):
    decisions: int
    """How many real decisions the seat had."""
    loss: float
    """What they cost on average."""
    error: float
    """The standard error of that average."""


class Review(TypedDict):
    seats: list[str]
    chances: list[list[float]]
    """Before the first event and after each one, in the order of `seats`."""
    mistakes: list[Mistake]
    """Each seat's costliest decisions, the worst first."""
    luck: dict[str, float]
    """What all the rolls and draws, the opponents' too, gave a seat beyond the average. It sums to 0."""
    loss: dict[str, float]
    """What a seat's own decisions cost it."""
    complete: bool
    """False when the match was too long for every event to be judged."""
    grades: dict[str, Grade]
    """For each seat that had enough real decisions."""
    blunders: list[Mistake]
    """Every decision that cost `BLUNDER_COST` or more, in order of play."""


class _Decision(NamedTuple):
    view: State
    alternatives: list[str]
    mistake: Mistake
    stake: float


def analyse(
    game: Game,
    players: int,
    events: Sequence[str],
    *,
    version: int | None = None,
    first_event: int = 0,
    progress: Callable[[float], object] = lambda done: None,
) -> Review:
    """Review the whole log `events`. `progress` is called very often, with a share that rises to 1.

    Events before `first_event` are charted, but count as nobody's luck or loss.
    """
    state = game.rules(version).start(players)
    analyst = _Analyst(game, state)
    stride = max(1, -(-len(events) // MAX_JUDGED_EVENTS))
    searches = min(_MAX_SEARCHED_DECISIONS, len(events) // 2)
    first_pass = len(events) / (len(events) + stride * _EVENTS_PER_SEARCH * searches + 1)
    curve = [[1 / players] * players]
    for position, event in enumerate(events):
        after = state.apply(event)
        if position:
            curve.append(analyst.judge_event(state, event, position) if position % stride == 0 else curve[-1])
        else:
            analyst.judge_start(after)
        if position + 1 == first_event:
            analyst.forget()
        state = after
        progress(first_pass * (position + 1) / len(events))
    if events:
        curve.append(analyst.estimate(state))

    worst = sorted(analyst.decisions, key=lambda each: -each.mistake["cost"])[:_MAX_SEARCHED_DECISIONS]
    for number, decision in enumerate(worst):
        analyst.search_decision(decision)
        progress(first_pass + (1 - first_pass) * number / len(worst))
    progress(1.0)
    loss = dict.fromkeys(state.seats, 0.0)
    for decision in analyst.decisions:
        loss[decision.mistake["seat"]] += decision.mistake["cost"]
    return Review(
        seats=list(state.seats),
        chances=[[round(chance, _DIGITS) for chance in row] for row in curve],
        mistakes=_costliest([each.mistake for each in worst], state.seats),
        luck={seat: round(total, _DIGITS) for seat, total in analyst.luck.items()},
        loss={seat: round(total, _DIGITS) for seat, total in loss.items()},
        complete=stride == 1,
        grades=_grades(analyst.decisions, state.seats),
        blunders=[each.mistake for each in analyst.decisions if each.mistake["cost"] >= BLUNDER_COST],
    )


def compare(game: Game, view: State, actions: Sequence[str]) -> dict[str, float]:
    """The chances of the seat to act after each of these actions, searched as a review's decisions are."""
    brain, seat = brain_of(game), search.remaining(view).index(view.to_act or "")
    judge = judge_for(brain, view)
    return {action: float(search.search_action(brain, judge, view, action)[seat]) for action in actions}


class _Analyst:
    def __init__(self, game: Game, start: State) -> None:
        self._game, self._brain, self._seats = game, brain_of(game), start.seats
        self._judge = judge_for(self._brain, start)
        self.forget()

    def forget(self) -> None:
        self.luck = dict.fromkeys(self._seats, 0.0)
        self.decisions: list[_Decision] = []

    def estimate(self, state: State) -> list[float]:
        if state.ending:
            return shares(state.seats, state.ending.winners).tolist()
        return _by_seat(state, search.chances(self._brain, self._judge, _view(state)))

    def judge_start(self, after: State) -> None:
        """Count the draw for who starts as luck: before it, all seats had equal chances."""
        self._add_luck([chance - 1 / len(self.luck) for chance in self.estimate(after)])

    def judge_event(self, state: State, event: str, position: int) -> list[float]:
        """Record the luck or cost of `event`. Returns the chances before it."""
        view, seat = _view(state), state.to_act or ""
        if seat == CHANCE:
            outcomes = self._brain.outcomes(view, self._judge)
            expected = search.expected(outcomes)
            self._add_luck(_by_seat(state, outcomes[event].chances - expected))
            return _by_seat(state, expected)
        options = self._brain.options(view)
        chances = self._judge(options)
        scores = chances[:, options.seats.index(seat)]
        best = int(scores.argmax())
        # `leave` is never among the actions, so it is not judged.
        if len(options.actions) > 1 and event in options.actions:
            cost = float(scores[best] - scores[options.actions.index(event)])
            mistake = Mistake(
                position=position, seat=seat, played=event, better=options.actions[best], cost=cost
            )
            alternatives = search.shortlist(options, scores, _ALTERNATIVES)
            self.decisions.append(_Decision(view, alternatives, mistake, float(scores[best] - scores.min())))
        return _by_seat(state, chances[best])

    def search_decision(self, decision: _Decision) -> None:
        view, alternatives, mistake, _ = decision
        actions = list(dict.fromkeys([mistake["played"], *alternatives]))
        if len(actions) > 1:
            scores = compare(self._game, view, actions)
            mistake["better"] = max(actions, key=scores.__getitem__)
            mistake["cost"] = round(scores[mistake["better"]] - scores[mistake["played"]], _DIGITS)

    def _add_luck(self, gains: list[float]) -> None:
        for seat, gain in zip(self.luck, gains, strict=True):
            self.luck[seat] += gain


def _view(state: State) -> State:
    return state.view(None if state.to_act == CHANCE else state.to_act)


def _by_seat(state: State, of_remaining: Floats) -> list[float]:
    """The same figures with a 0 for each leaver."""
    known = dict(zip(search.remaining(state), of_remaining.tolist(), strict=True))
    return [known.get(seat, 0.0) for seat in state.seats]


def _costliest(mistakes: list[Mistake], seats: Sequence[str]) -> list[Mistake]:
    notable = sorted(
        (each for each in mistakes if each["cost"] >= _MIN_MISTAKE_COST), key=lambda each: -each["cost"]
    )
    listed = {
        seat: [each for each in notable if each["seat"] == seat][:_MAX_MISTAKES_PER_SEAT] for seat in seats
    }
    return [each for each in notable if each in listed[each["seat"]]]


def _grades(decisions: Sequence[_Decision], seats: Sequence[str]) -> dict[str, Grade]:
    grades = {}
    real = [each.mistake for each in decisions if each.stake >= MIN_STAKE]
    for seat in seats:
        costs = [each["cost"] for each in real if each["seat"] == seat]
        if len(costs) >= _MIN_GRADED_DECISIONS:
            loss, error = fmean(costs), stdev(costs) / sqrt(len(costs))
            grades[seat] = Grade(decisions=len(costs), loss=round(loss, _DIGITS), error=round(error, _DIGITS))
    return grades
