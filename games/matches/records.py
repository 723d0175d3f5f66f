"""A match on this site as a record, and the check of its dice. Nothing here writes."""

from dataclasses import replace
from datetime import UTC
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from config.refusals import Conflict
from games.models import Match, Seat, Status, ending
from games.records import result
from games.records.record import Proof, Record, RecordError
from games.records.replay import final_position


class DiceCheck(NamedTuple):
    verified: bool
    draws: int


def record_of(match: Match) -> Record:
    """The whole record, with the seed and the hidden faces. Raises `Conflict` until they may be shown."""
    end = ending.of(match)
    if end is None:
        raise Conflict("not_over", _("The record can be downloaded once the match is over."))
    if not match.seq:
        raise Conflict("never_started", _("This match never started, so it has no record."))
    if not match.shows_secrets:
        raise Conflict(
            "not_over", _("This match goes on in another. Its record waits until that one is over.")
        )
    return Record(
        rules=match.rules,
        players=match.players,
        events=tuple(match.events.values_list("text", flat=True)),
        names=match.unmarked_names,
        notes=_notes(match, end),
        # The seed did not make inherited events, and readers take a record's proof to cover them all.
        proof=None if match.inherited else _proof(match),
    )


def check_dice(match: Match) -> DiceCheck | None:
    """Compute the match's own chance events again, and compare them with the log. None until it can be."""
    if not match.shows_secrets or not match.seq:
        return None
    record = replace(record_of(match), proof=_proof(match))
    try:
        final_position(record)
    except RecordError:
        return DiceCheck(False, match.draws)
    return DiceCheck(len(record.events) == match.seq, match.draws)


def seats_with_shown_words(match: Match, own: Seat | None) -> list[Seat]:
    """One's own word, and everyone's once the match is over. Sooner, words could be used to chat."""
    return [
        seat for seat in match.seating if seat.word and (seat == own or (match.shows_secrets and match.seq))
    ]


def _proof(match: Match) -> Proof:
    return Proof(
        seed_hash=match.seed_hash,
        seed=match.seed,
        words=tuple(seat.word for seat in match.seating),
        server_words=tuple(seat.colour for seat in match.seating if seat.word_by_server),
        first_event=match.inherited,
    )


def _notes(match: Match, end: ending.Ending) -> dict[str, str]:
    outcome = result.Result(
        end.status,
        end.reason,
        end.winners,
        end.places,
        end.left,
        match.inherited,
        match.takebacks,
        same_players=bool(match.inherited and not match.original_events),
    )
    return {
        "match": str(match.pk),
        "date": (match.ended_at or match.created_at).astimezone(UTC).date().isoformat(),
        "rated": "yes" if match.rated and match.status == Status.FINISHED else "no",
        **result.notes(outcome),
        **({"continued-from": str(match.origin_id)} if match.origin_id else {}),
    }
