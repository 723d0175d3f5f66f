"""Asking the computer what it would play in your place."""

import logging

from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Forbidden, TooMany
from games.background.searches import SearchPool
from games.matches import being_played
from games.models import Match
from games.services.locking import playing_seat
from games.thinking import tasks
from games.thinking.processes import Busy, NoAnswer

logger = logging.getLogger(__name__)

LEVEL = "strong"
MAX_HINTS_PER_MINUTE = 60

# A separate pool, so that hints never delay the computer's turns. Its size also limits waiting requests.
pool = SearchPool(size=2, niceness=5, timeout_seconds=30, idle_seconds=120)


def suggest(match: Match, user: User) -> str:
    """An action for the user's seat, chosen from what that seat may see. Raises `Refusal`."""
    seat = playing_seat(match, user)
    if not match.traits.has_hints:
        raise Forbidden("no_hints", _("Hints are only for matches against the computer alone."))
    if match.waiting_for_id != user.pk:
        raise Conflict("not_your_turn", _("It is not your turn."))
    message = _("That is a lot of hints. Try again in a minute.")
    rate_limits.enforce(f"hint:{user.pk}", MAX_HINTS_PER_MINUTE, 60, "too_many_hints", message)
    being_played.refuse_copy(match, [(match.seq, match.state)])
    game = tasks.Game(match.catalog_game.brain, match.rules)
    try:
        # Seeded by `seq`, so that asking twice gives the same answer.
        return pool.run(tasks.choose, game, LEVEL, match.state.view(seat.colour), match.seq)
    except NoAnswer as error:
        if not isinstance(error, Busy):
            logger.warning("The computer found no hint in match %s: %s", match.pk, error)
        raise TooMany(
            "computer_busy", _("The computer is busy. Try again in a moment."), retry_after=2
        ) from None
