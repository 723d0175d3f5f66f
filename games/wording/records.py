"""The sentences that say why a record was refused."""

from django.utils.translation import gettext_lazy as _

from games import wording
from games.records.record import RecordError, RefusedEvent, RefusedHouseRules
from games.rules.interface import Unreadable

from . import house_rules

SENTENCES = {
    "too_large": _("This record is larger than 1 MB."),
    "too_many_events": _("This record has more than %(limit)s events."),
    "empty": _("This record is empty."),
    "not_text": _("This is not plain text. Save the record as a .txt file in UTF-8."),
    "not_a_record": _("This is not a match record. One begins with a line such as “game: otrixx”."),
    "missing_header": _("The header must have a “%(key)s:” line before this point."),
    "unknown_game": _("There is no game called “%(value)s”. The games are: %(known)s."),
    "unknown_rules": _("This game has no rules version “%(value)s”. Its versions are: %(known)s."),
    "no_house_rules": _("Rules version %(version)s needs a “goal:” or a “faces:” line in the header."),
    "bad_house_rules": _("These house rules cannot be played. %(reason)s"),
    "bad_players": _("The number of players must be 2, 3 or 4, not “%(value)s”."),
    "repeated_header": _("The header has already given “%(key)s” another value."),
    "late_header": _("“%(key)s:” looks like a line of the header, but the events have already begun."),
    "early_event": _("This event stands above the header. The header must come first."),
    "refused_event": _("“%(event)s” cannot be played. %(reason)s"),
    "proof_incomplete": _("The header has only part of the proof of the dice: “%(key)s” is missing."),
    "proof_unreadable": _("The value of “%(key)s” in the proof of the dice cannot be read."),
    "wrong_seed": _("The dice are not verified: the seed does not match its hash."),
    "wrong_chance": _(
        "The dice are not verified: the seed and the words give “%(expected)s”, not “%(found)s”."
    ),
}


def explain(error: RecordError) -> str:
    """The cause, without the line number."""
    params = {
        key: ", ".join(value) if isinstance(value, list) else value for key, value in error.params.items()
    }
    if isinstance(error, RefusedEvent):
        reason = wording.explain(error.game, error.cause)
        # The sentences about unreadable text already quote it.
        if isinstance(error.cause, Unreadable):
            return reason
        params = {"event": error.event, "reason": reason}
    if isinstance(error, RefusedHouseRules):
        params = {"reason": house_rules.explain(error.cause)}
    return SENTENCES[error.code] % params
