"""What changing some results would do to the ratings. Nothing here writes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games import catalog
from games.models import Match

from . import bulk, elo, ledger, standings
from .careers import Result, rate
from .models import Ladder
from .replay import Places, Replay

SHOWN = 50


@dataclass
class Shift(elo.Shown):
    user: User
    game: catalog.Game
    before: float
    after: float
    direct: bool
    """They played in one of the changed matches. The others are reached through later ones."""


class Effect(NamedTuple):
    shifts: list[Shift]
    """The matches' own players first, then the largest."""
    unlisted: int
    """How many further ratings move, if only by a fraction."""

    @property
    def visible(self) -> list[Shift]:
        """Those that change the whole number which pages show."""
        return [shift for shift in self.shifts if shift.shown_change]

    @property
    def more(self) -> int:
        return self.unlisted + len(self.shifts) - len(self.visible)


def effect(
    *,
    void: Iterable[Match] = (),
    restore: Iterable[Match] = (),
    places: Mapping[Match, Mapping[str, int]] | None = None,
    limit: int = SHOWN,
) -> Effect:
    """`places` gives running or finished matches a result, by colour. Running ones end in the order given."""
    changes: dict[Match, Places | None] = dict.fromkeys(void)
    for match in restore:
        changes[match] = _by_user(match, {seat.colour: seat.place or 0 for seat in match.seating})
    for match, by_colour in (places or {}).items():
        changes[match] = _by_user(match, by_colour)
    changes = {match: new for match, new in changes.items() if match.rated and (match.finish_order or new)}
    seated = {(match.game, seat.user_id) for match in changes for seat in match.seating}
    moves = [
        (game, pk, before, after)
        for game in sorted({match.game for match in changes})
        for pk, before, after in _moves(game, {m: new for m, new in changes.items() if m.game == game})
    ]
    moves.sort(key=lambda move: (move[:2] not in seated, -abs(move[3] - move[2]), move[:2]))
    users = User.objects.in_bulk([move[1] for move in moves[:limit]])
    shifts = [
        Shift(users[pk], catalog.GAMES[game], before, after, (game, pk) in seated)
        for game, pk, before, after in moves[:limit]
    ]
    return Effect(shifts, len(moves) - len(shifts))


def _by_user(match: Match, by_colour: Mapping[str, int]) -> Places:
    return {
        seat.user_id: by_colour[seat.colour]
        for seat in match.seating
        if seat.user_id and by_colour[seat.colour]
    }


def _moves(game: str, changes: Mapping[Match, Places | None]) -> list[tuple[int, float, float]]:
    ladder = Ladder.read(game)
    orders = [ladder.stale_from, ledger.last_order(game) + 1, *(match.finish_order for match in changes)]
    replay = Replay(game, min(filter(None, orders)), {match.pk: new for match, new in changes.items()})
    while replay.advance():
        pass
    for match, new in changes.items():
        if new and match.finish_order is None:
            replay.meet(new)
            rate(Result(match.pk, timezone.now(), new), replay.careers)
    return [
        (pk, now.rating, replay.careers[pk].rating)
        for ids in bulk.batches(list(replay.careers))
        for pk, now in standings.load(ladder, ids).items()
        if now.rating != replay.careers[pk].rating
    ]
