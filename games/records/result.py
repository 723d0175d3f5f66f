"""The header's lines about the result, and whether the events agree with them."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from games.records.header import FACES, GOAL
from games.records.record import Record
from games.rules.interface import State, places

RESULT: Final = "result"
WINNERS: Final = "winners"
PLACE: Final = "place-"
LEFT: Final = "left-"
CONTINUED_AFTER: Final = "continued-after"
SAME_PLAYERS: Final = "same-players"
TAKEBACKS: Final = "takebacks"

STATUSES: Final = ("finished", "cancelled", "voided")
DECLARED: Final = "declared"
COUNTED: Final = "counted"
STOPPED: Final = "stopped"


class Result(NamedTuple):
    status: str
    """One of STATUSES, or "" where the header names none."""
    reason: str
    winners: Sequence[str]
    places: Mapping[str, int]
    left: Mapping[str, str]
    continued_after: int = 0
    """How many of the first events are those of another match."""
    takebacks: int = 0
    same_players: bool = False
    """That other match had these players, as when a forfeit was undone."""

    @property
    def is_set_by_site(self) -> bool:
        """Whether the site or a moderator set the result. No event records that."""
        return self.status in ("cancelled", "voided") or self.reason in (DECLARED, COUNTED)


def notes(result: Result) -> dict[str, str]:
    lines = {
        RESULT: f"{result.status} ({result.reason})" if result.reason else result.status,
        WINNERS: " ".join(result.winners),
        **{PLACE + seat: str(place) for seat, place in result.places.items()},
        **{LEFT + seat: reason for seat, reason in result.left.items()},
        CONTINUED_AFTER: str(result.continued_after or ""),
        SAME_PLAYERS: "yes" if result.same_players else "",
        TAKEBACKS: str(result.takebacks or ""),
    }
    return {key: value for key, value in lines.items() if value}


def read(record: Record) -> Result:
    """The result that the header states. A `result` line with an unknown status is ignored."""
    found = {key.lower(): value.lower() for key, value in record.notes.items()}

    def by_seat(prefix: str) -> dict[str, str]:
        return {seat: value for seat in record.seats if (value := found.get(prefix + seat.lower()))}

    def count(key: str) -> int:
        return int(found[key]) if found.get(key, "").isdecimal() else 0

    status, _, reason = (part.strip(" )") for part in found.get(RESULT, "").partition("("))
    return Result(
        status if status in STATUSES else "",
        reason if status in STATUSES else "",
        found.get(WINNERS, "").upper().replace(",", " ").split(),
        {seat: int(place) for seat, place in by_seat(PLACE).items() if place.isdecimal()},
        by_seat(LEFT),
        count(CONTINUED_AFTER),
        count(TAKEBACKS),
        found.get(SAME_PLAYERS) == "yes",
    )


def conflicts(record: Record, last: State) -> list[str]:
    """The keys of the header that the events, which led to `last`, contradict."""
    claim, ending = read(record), last.ending
    true_places = places(last.seats, ending.winners, last.left) if ending else {}
    if claim.reason == DECLARED:  # A moderator may declare any places, so only check consistency.
        true_places = dict(claim.places) or dict.fromkeys(set(claim.winners) & set(last.seats), 1)
    elif claim.reason == COUNTED and claim.status == "finished":
        true_places = places(last.seats, last.leaders(), last.left)
    elif claim.is_set_by_site:
        true_places = {}
    agrees = {
        RESULT: _status_fits(claim, last),
        WINNERS: not claim.winners or set(claim.winners) == {s for s, n in true_places.items() if n == 1},
        **{PLACE + seat: place == true_places.get(seat) for seat, place in claim.places.items()},
        # Leaving early cancels a match without an event.
        **{LEFT + seat: seat in last.left or claim.status == "cancelled" for seat in claim.left},
        # These are notes only when `rules: 2` is missing, and then the events follow the rulebook.
        GOAL: not record.notes.get(GOAL, "").isdecimal(),
        FACES: FACES not in record.notes,
    }
    return [key for key, agreeing in agrees.items() if not agreeing]


def _status_fits(claim: Result, last: State) -> bool:
    if not claim.status:
        return True
    if claim.reason == DECLARED:
        return claim.status != "cancelled"
    if claim.reason == COUNTED:
        return claim.status != "cancelled" and last.ending is None
    if claim.status == "cancelled" or claim.reason == STOPPED:
        return last.ending is None and claim.status != "finished" and claim.reason != "rules"
    return last.ending is not None and claim.reason in ("", "rules", last.ending.reason)
