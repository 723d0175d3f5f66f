from django.contrib.sessions.models import Session
from django.db import models

from .user import User


class PasskeyHandle(models.Model):
    """The random id, in base64url, that a user's passkeys hold and give back at log-in.

    allauth would use the row's id, but a passkey is made before its account.
    """

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="passkey_handle")
    value = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Passkey handle of user {self.pk}"


class DeviceLink(models.Model):
    """A link that logs another device in. Only its hash is kept."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="device_links")
    digest = models.CharField(max_length=64, unique=True)
    # A session that a new password or `end_sessions` has ended keeps its row until its next request.
    auth_hash = models.CharField(max_length=64)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Device link of user {self.user_id}"
