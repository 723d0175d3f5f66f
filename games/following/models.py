from django.conf import settings
from django.db import models
from django.db.models import F, Q


class Follow(models.Model):
    """Only the follower knows of it."""

    follower = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    followed = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="follow_once", fields=["follower", "followed"]),
            models.CheckConstraint(name="follow_another", condition=~Q(follower=F("followed"))),
        ]

    def __str__(self) -> str:
        return f"user {self.follower_id} follows user {self.followed_id}"
