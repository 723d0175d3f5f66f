"""Telling a player, on the site, that the mail server refuses their address."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import MailFailure, User
from games.background import claims
from games.notifications import outbox

MAIL_FAILED = "mail_failed"


def tell_refused() -> None:
    claims.run_each(_not_yet_told().values_list("pk", flat=True), _tell)


def _not_yet_told() -> QuerySet[MailFailure]:
    return MailFailure.objects.filter(cause=MailFailure.Cause.ADDRESS, told=False)


@transaction.atomic
def _tell(address_id: int) -> None:
    if _not_yet_told().filter(pk=address_id).update(told=True):
        outbox.tell(User.objects.get(emailaddress=address_id), MAIL_FAILED, mail=False)
