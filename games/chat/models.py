from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import mentions
from accounts.models import User
from games.models import Match

MAX_LENGTH = 500


class Message(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat_messages", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_messages")
    text = mentions.TextWithNames(_("text"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    hidden = models.BooleanField(_("hidden"), default=False)
    for_leaders = models.BooleanField(
        default=False, db_default=False, help_text="A child was in the match, so its group's leaders read it."
    )

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")
        ordering = ["id"]
        indexes = [models.Index(name="message_by_match", fields=["match", "id"])]

    def __str__(self) -> str:
        return mentions.to_names(self.text)

    @property
    def author_name(self) -> str:
        return self.author.name_in(self.match.group_id)

    def players_concerned(self) -> models.QuerySet[User]:
        return User.objects.filter(seats__match=self.match_id)


class ReadMark(models.Model):
    """The last message that a player has read in a match's chat."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    last_read = models.PositiveBigIntegerField(default=0, help_text="A message's id.")

    class Meta:
        constraints = [models.UniqueConstraint(name="read_mark_once", fields=["user", "match"])]

    def __str__(self) -> str:
        return f"user {self.user_id} in match {self.match_id}"


class Unfolded(models.Model):
    """The reader has chosen to read this author, whose messages are therefore no longer folded."""

    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="unfolded_once", fields=["reader", "author"])]

    def __str__(self) -> str:
        return f"user {self.reader_id} reads user {self.author_id}"
