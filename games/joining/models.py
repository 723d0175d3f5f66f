from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.moderation import rights

MAX_NOTE_LENGTH = 100


class SignupLink(models.Model):
    """An invitation that a moderator has made. Only its token's hash is kept, and not who used it."""

    class State(models.TextChoices):
        WORKING = "working", _("Ready to use")
        WITHDRAWN = "withdrawn", _("Link withdrawn")
        USED_UP = "used_up", _("Used up")
        EXPIRED = "expired", _("Out of date")
        MAKER_GONE = "maker_gone", _("Its maker cannot moderate")

    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="signup_links")
    note = models.CharField(max_length=MAX_NOTE_LENGTH, help_text="Whom it is for.")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    max_uses = models.PositiveSmallIntegerField()
    uses = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(name="signup_link_uses", condition=Q(uses__lte=F("max_uses")))]

    def __str__(self) -> str:
        return self.note

    @property
    def state(self) -> State:
        if self.withdrawn_at:
            return self.State.WITHDRAWN
        if self.uses >= self.max_uses:
            return self.State.USED_UP
        if self.expires_at <= timezone.now():
            return self.State.EXPIRED
        return self.State.WORKING if rights.may_moderate(self.maker) else self.State.MAKER_GONE

    @property
    def may_be_withdrawn(self) -> bool:
        """One whose maker is suspended would work again afterwards."""
        return self.state in (self.State.WORKING, self.State.MAKER_GONE)
