"""The steps that opening and joining share. All take a locked table."""

from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict, Invalid
from games.live import push
from games.models import CasualReason, EndReason, Match, Seat
from games.models.bot_names import BOT_NAMES
from games.notifications import outbox
from games.ratings import farming
from games.records import proof
from games.services import arrivals, finish, play
from games.services.locking import publish


def free_colours(match: Match) -> list[str]:
    taken = {seat.colour for seat in match.seating}
    return [colour for colour in match.colours if colour not in taken]


def choose_colour(match: Match, preferred: str) -> str:
    """The preferred colour, or the first free one if there is no preference."""
    free, preferred = free_colours(match), preferred.strip().upper()
    if not free:
        raise Conflict("table_full", _("This table is full."))
    if preferred and preferred not in match.colours:
        raise Invalid("no_such_colour", _("That colour is not played at this table."))
    if preferred and preferred not in free:
        raise Conflict("colour_taken", _("Somebody else has taken that colour."))
    return preferred or free[0]


def set_dice_word(seat: Seat, word: str) -> None:
    """The player's own word for the dice, or else one that is marked as the server's.

    The other players get to read it, so a group with children takes none: it could hold a message.
    """
    seat.word_by_server = not word.strip() or bool(seat.match.group and seat.match.group.has_children)
    try:
        seat.word = proof.new_word() if seat.word_by_server else proof.clean_word(word)
    except ValueError:
        message = _("A dice word has at most 64 characters: letters from a to z, digits and hyphens.")
        raise Invalid("bad_word", message) from None


def seat_player(match: Match, user: User, colour: str, word: str, *, quick: bool = False) -> None:
    seat = Seat(match=match, user=user, colour=choose_colour(match, colour), quick=quick)
    set_dice_word(seat, word)
    _add(match, seat)


def seat_bot(match: Match, level: str, colour: str = "") -> None:
    if level not in BOT_NAMES:
        message = _("The computer’s level is one of these: %(levels)s.")
        raise Invalid("no_such_level", message % {"levels": ", ".join(BOT_NAMES)})
    seat = Seat(match=match, bot=level, colour=choose_colour(match, colour))
    set_dice_word(seat, "")
    _add(match, seat)


def reserve(match: Match, user: User, colour: str = "") -> None:
    """Hold a seat for a challenged player, who brings their word when they accept."""
    _add(match, Seat(match=match, user=user, colour=choose_colour(match, colour), accepted=False))


def unseat(match: Match, seat: Seat) -> None:
    seat.delete()
    del match.seating


def turns_casual(match: Match, newcomer: User | None = None) -> bool:
    """Whether a rated table, once `newcomer` has joined, is full of people who have played too often."""
    players = {seat.user_id for seat in match.seating if seat.user_id}
    players |= {newcomer.pk} if newcomer else set()
    return match.rated and len(players) == match.players and farming.reached_daily_limit(sorted(players))


def start_or_publish(match: Match) -> None:
    """Start the table if everyone is there, and tell open pages either way."""
    play.unrate_for_off_ladder(match)
    if turns_casual(match):
        match.rated, match.casual_reason = False, CasualReason.REPEATED
    if sum(seat.accepted for seat in match.seating) == match.players:
        arrivals.await_players(match)
        play.start(match)
        outbox.match_started(match)
    else:
        publish(match)
    _signal_lists(match)


def close(match: Match, reason: EndReason) -> None:
    finish.cancel(match, reason)
    _signal_lists(match)


def _signal_lists(match: Match) -> None:
    if not match.private and not match.challenge:
        push.signal_lobby()
    if match.group and not match.challenge:
        push.signal_users(match.group.members.values_list("user", flat=True), "matches")
    if match.rematch_of_id:
        push.signal_match(match.rematch_of_id, "rematch")


def _add(match: Match, seat: Seat) -> None:
    seat.save()
    del match.seating
