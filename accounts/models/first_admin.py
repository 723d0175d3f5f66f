from django.db import models
from django.db.models import Q


class FirstAdminLink(models.Model):
    """One row while the link that `serve` prints is unused, so that all servers print the same link."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    # The link's token is this, signed with the secret key, so the database alone does not reveal it.
    nonce = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(name="first_admin_link_once", condition=Q(id=1))]

    def __str__(self) -> str:
        return "The first admin's link"
