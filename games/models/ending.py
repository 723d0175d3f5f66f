"""How a match ended. Pages, logs, notices, the admin, the API and records all get it from here.

The ending in the log is not enough: a moderator can declare another result, and the rules know neither
why a seat left nor that a match was cancelled.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games import wording
from games.records import result
from games.records.record import Record
from games.rules import interface
from games.rules.interface import RulesError, State

from .choices import EndReason, LeaveReason, Status
from .kinds import Leaving
from .match import Match
from .seat import Seat

LEAVE = "leave"
LONE = "lone"
"""The rules' reason when all but one seat have left."""


@dataclass(frozen=True)
class Ending:
    game: str
    status: str
    reason: str
    """The rules' own code where they ended the match, and otherwise an `EndReason`."""
    names: wording.Names = field(default_factory=dict)
    places: Mapping[str, int] = field(default_factory=dict)
    """By colour. Empty unless there is a result that counts."""
    left: Mapping[str, str] = field(default_factory=dict)
    """By colour: a `LeaveReason`, or nothing where it is not known."""
    declined_by: str = ""
    takebacks: int = 0
    goal: int | None = None

    @property
    def winners(self) -> list[str]:
        return [colour for colour, place in self.places.items() if place == 1]

    def headline(self, viewer: str | None = None) -> str:
        """`viewer` is the colour to call "you"."""
        if self.status == Status.CANCELLED:
            return _("This match was cancelled.")
        if self.status == Status.VOIDED:
            return _("This match was voided.")
        return _("You win!") if self.winners == [viewer] else wording.winners(self.winners, self.names)

    def why(self, viewer: str | None = None) -> str:
        cause = self._cause(viewer)
        return cause + " " + _("Moves were taken back.") if self.takebacks else cause

    def _cause(self, viewer: str | None) -> str:
        if self.status == Status.VOIDED and self.reason != EndReason.STOPPED:
            return _("Its result does not count.")
        if self.declined_by:
            return _("%(name)s declined the challenge.") % {"name": self.names[self.declined_by]}
        leavers = " ".join(self._leaving(colour, viewer) for colour in self.left)
        if leavers and self.reason == LONE:
            return leavers
        if leavers and self.reason in (EndReason.EARLY_LEAVE, EndReason.EARLY_TIMEOUT):
            return leavers + " " + _("Not everyone had played yet.")
        if leavers and self.reason == EndReason.ABANDONED:
            return f"{leavers} {EndReason.ABANDONED.label}"
        if self.reason in EndReason.values:
            return str(EndReason(self.reason).label)
        return wording.ending(self.game, self.reason, self.goal) if self.reason else ""

    def sentence(self) -> str:
        return f"{self.headline()} {self.why()}"

    def _leaving(self, colour: str, viewer: str | None) -> str:
        own: dict[str, str] = {
            LeaveReason.RESIGNED: _("You resigned."),
            LeaveReason.TIMEOUT: _("You ran out of time."),
            LeaveReason.REMOVED: _("A moderator removed you."),
            LeaveReason.EXCLUDED: _("The organiser removed you."),
        }
        if colour == viewer and self.left[colour] in own:
            return own[self.left[colour]]
        return wording.sentence(self.game, "left", {"seat": colour}, self.names, self.left)


def of(match: Match) -> Ending | None:
    """None until the match or table is over. It reads the position, so lists use the functions below."""
    if not match.is_over:
        return None
    decliners = [s.colour for s in match.seating if s.wants_cancel and match.end_reason == EndReason.DECLINED]
    return Ending(
        match.game,
        match.status,
        _reason(match),
        names=match.names,
        places=places(match),
        left=leavers(match),
        declined_by=next(iter(decliners), ""),
        takebacks=match.takebacks,
        goal=match.goal,
    )


def places(match: Match) -> dict[str, int]:
    """A voided match keeps its seats' places only so that it can be restored."""
    if match.status != Status.FINISHED:
        return {}
    return {seat.colour: seat.place for seat in match.seating if seat.place}


def winners(match: Match) -> list[str]:
    return [colour for colour, place in places(match).items() if place == 1]


def leavers(match: Match) -> dict[str, str]:
    return {seat.colour: seat.left for seat in match.seating if seat.left}


def would_cancel(match: Match, seat: Seat) -> EndReason | None:
    """Why the match would be cancelled if this seat left now, for pages that say so beforehand."""
    if match.traits.leaving is Leaving.ALWAYS_CANCELS:
        return EndReason.GIVEN_UP
    if is_early(match) and match.traits.leaving is Leaving.CANCELS_IF_EARLY:
        return EndReason.EARLY_LEAVE
    if people_playing(match) == [seat] and not match.state.apply(f"{LEAVE} {seat.colour}").ending:
        return EndReason.ABANDONED
    return None


def is_early(match: Match) -> bool:
    return not all(seat.has_acted for seat in match.seating)


def people_playing(match: Match) -> list[Seat]:
    return [seat for seat in match.seating if not seat.bot and not seat.left]


def _reason(match: Match) -> str:
    if match.end_reason != EndReason.RULES:
        return match.end_reason
    if len(leavers(match)) == match.players - 1:
        return LONE
    # A damaged match must still give its record, which is needed to find the damage.
    with suppress(RulesError):
        if match.state.ending:
            return match.state.ending.reason
    return match.end_reason


def by_the_events(record: Record, last: State) -> Ending | None:
    """A record's ending by its events alone. `last` is its final position."""
    if last.ending is None:
        return None
    reasons = leavers_of_record(record)
    return Ending(
        record.rules.name,
        Status.FINISHED,
        last.ending.reason,
        record.names,
        interface.places(last.seats, last.ending.winners, last.left),
        {colour: reasons.get(colour, "") for colour in last.left},
        goal=last.house.goal,
    )


def of_record(record: Record, last: State) -> Ending | None:
    """The header is used only for an ending that events cannot show, and only if none contradicts it."""
    claim = result.read(record)
    readable = claim.reason in EndReason.values or claim.status == Status.VOIDED
    has_winner = bool(claim.winners) or claim.status != Status.FINISHED
    if not (claim.is_set_by_site and readable and has_winner) or result.conflicts(record, last):
        return by_the_events(record, last)
    claimed_places = claim.places or dict.fromkeys(claim.winners, 1)
    counting = claimed_places if claim.status == Status.FINISHED else {}
    return Ending(
        record.rules.name, claim.status, claim.reason, record.names, counting, leavers_of_record(record)
    )


def leavers_of_record(record: Record) -> dict[str, str]:
    return {seat: why for seat, why in result.read(record).left.items() if why in LeaveReason.values}
