"""A moderator labels an account as a bot, or removes the label."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Conflict
from games.bot_accounts import labels
from games.notifications import outbox

from . import audit, players
from .models import Act


@transaction.atomic
def set_label(moderator: User, player: User, reason: str, *, is_bot: bool) -> None:
    player = User.objects.locked(player.pk)
    own_case = players.authorise(moderator, player)
    if player.is_bot == is_bot:
        raise Conflict("no_change", _("That cannot be done now. Things may have changed since you looked."))
    act = Act.LABEL_BOT if is_bot else Act.UNLABEL_BOT
    entry = audit.record(moderator, act, reason, player=player, own_case=own_case)
    labels.set_label(player, is_bot=is_bot)
    outbox.tell(player, "bot_label", {"is_bot": is_bot, "reason": entry.reason})
