"""Giving an account the label of a bot, and taking it away."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Forbidden
from games.ratings import standings
from games.services import lobby, redrawing
from games.services.lobby import admission
from games.tournaments import entering


def refusal_to_label(user: User) -> Forbidden | None:
    if user.kind != User.Kind.PERSON:
        return Forbidden("not_ordinary", _("Only an ordinary account can be a bot."))
    # A site's only moderator could take their own label off again.
    if user.is_staff or user.has_perm("moderation.moderate"):
        return Forbidden(
            "staff", _("A moderator’s account cannot be a bot. A program needs its own account.")
        )
    return None


@transaction.atomic
def declare(user: User) -> User:
    """By the account's owner, who cannot undo it: a program would climb, and then drop its label."""
    account = admission.lock_player(user, guests=True)
    if not account.is_bot:
        set_label(account, is_bot=True)
    return account


def set_label(account: User, *, is_bot: bool) -> None:
    """For a locked account. It leaves every table that has not started, as others came for what it was."""
    if is_bot and (refusal := refusal_to_label(account)):
        raise refusal
    account.is_bot = is_bot
    account.save(update_fields=["is_bot"])
    redrawing.redraw_open_pages(account)  # First, since it locks all their matches in order.
    lobby.withdraw_all(account)
    standings.refile(account)
    entering.redraw_pages(account)
