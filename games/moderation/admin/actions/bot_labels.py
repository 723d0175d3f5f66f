"""Actions on an account's bot label."""

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.bot_accounts import labels
from games.moderation import bot_labels

from .players import PlayerAction


class LabelBot(PlayerAction):
    slug = "label-bot"
    title = _("Label as a bot")
    done = _("The account is labelled as a bot.")
    fixed_explanation = [
        _("It is marked BOT, is ranked only among bots, and is never paired with a person by the lobby."),
        _("Its owner cannot remove the label."),
    ]

    @staticmethod
    def applies_to(subject: User) -> bool:
        return not subject.is_bot and not labels.refusal_to_label(subject)

    def perform(self) -> None:
        bot_labels.set_label(self.moderator, self.subject, self.reason, is_bot=True)


class UnlabelBot(PlayerAction):
    slug = "unlabel-bot"
    title = _("Remove the bot label")
    done = _("The bot label is removed.")
    answers_reports = False
    fixed_explanation = [_("The account is ranked among people again, with the ratings that it has now.")]

    @staticmethod
    def applies_to(subject: User) -> bool:
        return subject.is_bot

    def perform(self) -> None:
        bot_labels.set_label(self.moderator, self.subject, self.reason, is_bot=False)


ALL = [LabelBot, UnlabelBot]
