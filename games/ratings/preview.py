"""What changing some results would do to the ratings. Nothing here writes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games import catalog
from games.models import Match

from . import bulk, elo, ledger, standings
from .models import Ladder
from .replay import Places, Replay
from .stats import Result, rate

MAX_LISTED = 50

Progress = Callable[[int, int], object]
"""Is given how many results have been rated again, and how many there are to rate."""
_progress: ContextVar[Progress] = ContextVar("progress", default=lambda done, total: None)


@dataclass
class Shift(elo.RoundedChange):
    user: User
    game: catalog.Game
    before: float
    after: float
    direct: bool
    """Whether they played in a changed match. Other players are affected through later matches."""


class Effect(NamedTuple):
    shifts: list[Shift]
    """The changed matches' players first, then the largest changes."""
    unlisted: int
    """How many more ratings change, even by a fraction of a point."""

    @property
    def visible(self) -> list[Shift]:
        """The shifts that change the rounded rating."""
        return [shift for shift in self.shifts if shift.shown_change]

    @property
    def more(self) -> int:
        return self.unlisted + len(self.shifts) - len(self.visible)


def effect(
    *,
    void: Iterable[Match] = (),
    restore: Iterable[Match] = (),
    places: Mapping[Match, Mapping[str, int]] | None = None,
    limit: int = MAX_LISTED,
) -> Effect:
    """`places` gives running or finished matches a result, by colour. Running ones end in the order given."""
    changes: dict[Match, Places | None] = dict.fromkeys(void)
    for match in restore:
        changes[match] = _by_user(match, {seat.colour: seat.place or 0 for seat in match.seating})
    for match, by_colour in (places or {}).items():
        changes[match] = _by_user(match, by_colour)
    changes = {match: new for match, new in changes.items() if match.rated and (match.finish_order or new)}
    seated = {(match.game, seat.user_id) for match in changes for seat in match.seating}
    replays = [_replay(game, changes) for game in sorted({match.game for match in changes})]
    _run(replays)
    changed = [(replay.game, *row) for replay in replays for row in _changed_ratings(replay, changes)]
    changed.sort(key=lambda row: (row[:2] not in seated, -abs(row[3] - row[2]), row[:2]))
    users = User.objects.in_bulk([row[1] for row in changed[:limit]])
    shifts = [
        Shift(users[pk], catalog.GAMES[game], before, after, (game, pk) in seated)
        for game, pk, before, after in changed[:limit]
    ]
    return Effect(shifts, len(changed) - len(shifts))


@contextmanager
def reporting_to(progress: Progress) -> Iterator[None]:
    """Within this, `effect` calls `progress` before each batch of results. It may raise, to stop the work."""
    token = _progress.set(progress)
    try:
        yield
    finally:
        _progress.reset(token)


def _by_user(match: Match, by_colour: Mapping[str, int]) -> Places:
    return {
        seat.user_id: by_colour[seat.colour]
        for seat in match.seating
        if seat.user_id and by_colour[seat.colour]
    }


def _replay(game: str, changes: Mapping[Match, Places | None]) -> Replay:
    changes = {match: new for match, new in changes.items() if match.game == game}
    orders = [
        Ladder.read(game).stale_from,
        ledger.last_order(game) + 1,
        *(each.finish_order for each in changes),
    ]
    return Replay(game, min(filter(None, orders)), {match.pk: new for match, new in changes.items()})


def _run(replays: list[Replay]) -> None:
    total = sum(replay.results_left() for replay in replays)
    for replay in replays:
        while True:
            _progress.get()(sum(each.last_rated_order + 1 - each.start for each in replays), total)
            if not replay.advance():
                break


def _changed_ratings(
    replay: Replay, changes: Mapping[Match, Places | None]
) -> list[tuple[int, float, float]]:
    ladder = Ladder.read(replay.game)
    for match, new in changes.items():
        if new and match.game == replay.game and match.finish_order is None:
            replay.load_players(new)
            rate(Result(match.pk, timezone.now(), new), replay.stats)
    return [
        (pk, now.rating, replay.stats[pk].rating)
        for ids in bulk.batches(list(replay.stats))
        for pk, now in standings.load(ladder, ids).items()
        if now.rating != replay.stats[pk].rating
    ]
