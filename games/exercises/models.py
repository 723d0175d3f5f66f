from django.conf import settings
from django.db import models


class Progress(models.Model):
    """What a player has done of one game's lessons and puzzles. A visitor's is kept in the session."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=20)
    steps = models.JSONField(default=list, help_text="The slugs of the lesson steps that are done.")
    solved = models.JSONField(default=list, help_text="The ids of the puzzles that were solved.")
    missed = models.JSONField(default=list, help_text="The ids of those that had a wrong try first.")
    streak = models.PositiveIntegerField(default=0, help_text="Puzzles in a row, solved at the first try.")
    best_streak = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="progress_once", fields=["user", "game"])]

    def __str__(self) -> str:
        return f"progress of user {self.user_id} in {self.game}"
