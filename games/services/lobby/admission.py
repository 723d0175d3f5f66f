"""Who may take a seat: the checks of accounts and blocks."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.models import Block, User
from config.models import SiteSettings
from config.refusals import Forbidden
from games.models import Match, Seat


def lock_player(user: User, *, guests: bool = False) -> User:
    """The account as it is now, locked so that limits hold and no suspension happens meanwhile."""
    player = User.objects.locked(user.pk)
    if player.is_suspended:
        raise Forbidden("suspended", _("Your account is suspended."))
    if not player.has_access:
        raise Forbidden("account_closed", _("This account is closed."))
    if player.is_guest and not guests:
        raise guest_refusal()
    if player.is_guest and not SiteSettings.load().guests_enabled:
        raise Forbidden("guests_off", _("Please sign up or log in to play on this site."))
    return player


def guest_refusal() -> Forbidden:
    return Forbidden("guest", _("Guests can only play the computer. Sign up to play with people."))


def unavailable(player: User, code: str = "unavailable") -> Forbidden:
    return Forbidden(code, _("%(name)s cannot play at the moment.") % {"name": player.display_name})


def blocks_among(user_ids: Iterable[int]) -> set[tuple[int, int]]:
    """Each as the blocker, then the blocked."""
    ids = list(user_ids)
    return set(Block.objects.filter(blocker__in=ids, blocked__in=ids).values_list("blocker", "blocked"))


def refusal_by_block(match: Match, user: User) -> Forbidden | None:
    """Only the player who made a block is told of it."""
    seated = people(match)
    blocks = blocks_among(player.pk for player in [user, *seated])
    for other in seated:
        if (user.pk, other.pk) in blocks:
            return _own_block(other)
    if any(blocked == user.pk for _blocker, blocked in blocks):
        return Forbidden("blocked", _("This table cannot be joined at the moment."))
    return None


def check_can_play_together(asker: User, players: list[User]) -> None:
    """Refuse unless all of these may play, and with one another. Only the asker's own block is named."""
    blocks = blocks_among(player.pk for player in players)
    for player in players:
        if not player.has_access or player.is_guest:
            raise unavailable(player)
        if (asker.pk, player.pk) in blocks:
            raise _own_block(player)
    for player in players:
        if (player.pk, asker.pk) in blocks:
            raise unavailable(player, "blocked")
    if blocks:
        raise Forbidden("blocked", _("Some of these players cannot play together."))


def _own_block(other: User) -> Forbidden:
    return Forbidden("blocked", _("You have blocked %(name)s.") % {"name": other.display_name})


def people(match: Match) -> list[User]:
    return [seat.user for seat in match.seating if seat.user]


def seats_to_remove(match: Match) -> list[Seat]:
    """The seats of players who lost access or are in a block. Of two in a block, the later to sit goes."""
    blocks = blocks_among(player.pk for player in people(match))
    staying: list[int] = []
    removed = []
    for seat in sorted(match.seating, key=lambda seat: seat.pk):
        if not (user := seat.user):
            continue
        if user.has_access and not any({(user.pk, other), (other, user.pk)} & blocks for other in staying):
            staying.append(user.pk)
        else:
            removed.append(seat)
    return removed
