from django.conf import settings
from django.db import models

from games.models import Match


class Note(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)
    saved_at = models.DateTimeField()
    page_opened_at = models.DateTimeField(help_text="Says which of the player's pages saved it.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_note_a_match", fields=["user", "match"])]

    def __str__(self) -> str:
        return f"note of user {self.user_id} on match {self.match_id}"
