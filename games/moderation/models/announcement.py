from django.db import models
from django.db.models import Q


class Announcement(models.Model):
    """The one notice at the top of the site's pages."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    texts = models.JSONField(default=dict, help_text="By language. One that is missing gets another's.")
    until = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(name="announcement_once", condition=Q(id=1))]

    def __str__(self) -> str:
        return "announcement"
