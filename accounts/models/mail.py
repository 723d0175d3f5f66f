from allauth.account.models import EmailAddress
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class MailFailure(models.Model):
    """The last message to an address failed. The row is deleted with the address or its account."""

    class Cause(models.TextChoices):
        ADDRESS = "address", _("The mail server refuses the address.")
        LOGIN = "login", _("The mail server does not accept the site’s name and password.")
        TLS = "tls", _("The secure connection failed, or the mail server’s certificate is not trusted.")
        CONNECTION = "connection", _("The mail server cannot be reached, or does not answer.")
        OTHER = "other", _("The message was not accepted.")

    address = models.OneToOneField(EmailAddress, models.CASCADE, primary_key=True, related_name="failure")
    cause = models.CharField(max_length=10, choices=Cause)
    detail = models.CharField(max_length=200, help_text="The error's type and code, never the address.")
    since = models.DateTimeField(default=timezone.now)
    last_at = models.DateTimeField(default=timezone.now, db_index=True)
    told = models.BooleanField(default=False, help_text="The player knows that the address is refused.")

    def __str__(self) -> str:
        return f"{self.get_cause_display()} {self.detail}"
