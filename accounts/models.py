from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    class Kind(models.TextChoices):
        PERSON = "person", _("Player")
        GUEST = "guest", _("Guest")
        DELETED = "deleted", _("Deleted account")

    class Mail(models.TextChoices):
        PROMPT = "prompt", _("At once, grouped together")
        DAILY = "daily", _("Once a day")
        OFF = "off", _("Never")

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON)
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    mail = models.CharField(max_length=10, choices=Mail, default=Mail.PROMPT)
    chat = models.BooleanField(default=True)
    muted_until = models.DateTimeField(null=True, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True)
    vacation_until = models.DateTimeField(null=True, blank=True)

    @property
    def display_name(self) -> str:
        return self.username if self.kind == self.Kind.PERSON else str(self.Kind(self.kind).label)

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()
