from django.conf import settings
from django.db import models


class Card(models.Model):
    """What a child logs in with. Every child's account has one, and it holds only hashes."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="card"
    )
    code_hash = models.CharField(max_length=64, unique=True, help_text="Of the short code to type.")
    token_hash = models.CharField(
        max_length=64, unique=True, help_text="Of the secret in the QR code's link."
    )
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who made the account.",
    )
    issued_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who has seen this card.",
    )
    warned_at = models.DateTimeField(null=True, help_text="When its leaders were told that it is unused.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"card of user {self.user_id}"
