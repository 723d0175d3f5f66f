"""A match on this site as a record, and the check of its dice. Nothing here writes."""

from contextlib import suppress
from datetime import UTC
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.errors import Conflict
from games.models import EndReason, Match, Seat, Status
from games.records.record import Proof, Record, RecordError
from games.records.replay import final_position
from games.rules.interface import RulesError


class DiceCheck(NamedTuple):
    verified: bool
    draws: int


def record_of(match: Match) -> Record:
    """The whole record, with the seed and the hidden faces. Raises `Conflict` until the match is over."""
    if not match.is_over:
        raise Conflict("not_over", _("The record can be downloaded once the match is over."))
    if not match.seq:
        raise Conflict("never_started", _("This match never started, so it has no record."))
    return Record(
        rules=match.rules,
        players=match.players,
        events=tuple(match.events.values_list("text", flat=True)),
        names={seat.colour: seat.name for seat in match.seating},
        notes=_notes(match),
        proof=Proof(
            seed_hash=match.seed_hash,
            seed=match.seed,
            words=tuple(seat.word for seat in match.seating),
            server_words=tuple(seat.colour for seat in match.seating if seat.word_by_server),
        ),
    )


def check_dice(match: Match) -> DiceCheck:
    """Compute every chance event of an ended match again, and compare it with the log."""
    record = record_of(match)
    try:
        final_position(record)
    except RecordError:
        return DiceCheck(False, match.draws)
    return DiceCheck(len(record.events) == match.seq, match.draws)


def seats_with_shown_words(match: Match, own: Seat | None) -> list[Seat]:
    """One's own word, and everyone's once the proof needs them. Words must not become a way to chat."""
    return [seat for seat in match.seating if seat.word and (seat == own or (match.is_over and match.seq))]


def winners(match: Match) -> list[str] | None:
    """The colours in first place, or None while the match has no result."""
    if match.status != Status.FINISHED:
        return None
    return [seat.colour for seat in match.seating if seat.place == 1]


def end_reason(match: Match) -> str:
    """The rules' own word where they ended the match, and otherwise the site's."""
    # A damaged match must still give its record, which is how the damage gets found.
    with suppress(RulesError):
        if match.end_reason == EndReason.RULES and match.state.ending:
            return match.state.ending.reason
    return match.end_reason


def _notes(match: Match) -> dict[str, str]:
    notes = {
        "match": str(match.pk),
        "date": (match.ended_at or match.created_at).astimezone(UTC).date().isoformat(),
        "rated": "yes" if match.rated and match.status == Status.FINISHED else "no",
        "result": f"{match.status} ({end_reason(match)})",
    }
    if colours := winners(match):
        notes["winners"] = " ".join(colours)
    return notes
