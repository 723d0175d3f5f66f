"""Whether an account may take a seat at all. `games.permissions` says with whom."""

from django.utils.translation import gettext as _

from accounts.models import User
from config.models import SiteSettings
from config.refusals import Forbidden
from games import permissions
from games.models import Match


def lock_player(user: User, *, guests: bool = False) -> User:
    """The account as it is now, locked so that limits hold and no suspension happens meanwhile."""
    player = User.objects.locked(user.pk)
    if player.is_suspended:
        raise Forbidden("suspended", _("Your account is suspended."))
    if not player.has_access:
        raise Forbidden("account_closed", _("This account is closed."))
    if player.is_guest and not guests:
        raise guest_refusal()
    if player.is_guest and not SiteSettings.load().takes_guests:
        raise Forbidden("guests_off", _("You need an account to play on this site."))
    return player


def guest_refusal() -> Forbidden:
    return Forbidden("guest", _("Guests can only play the computer, or someone who invites them."))


def takes_guests(match: Match, invite: str) -> bool:
    """Only with its link, even if it is public: a guest could be someone who is blocked or suspended."""
    is_invited = not match.challenge and permissions.is_right_invite(invite, match.invite)
    return is_invited and not match.rated and not match.group_id
