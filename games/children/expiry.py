"""Deleting the children's accounts that are no longer used, or whose group has closed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.background import claims
from games.groups import membership
from games.models import Group, Member

from . import care
from .models import Card

UNUSED_FOR = timedelta(days=365)
NOTICE = timedelta(days=60)
"""From the warning to the deletion. Long, since a teacher may read nothing during the holidays."""


def delete_closed() -> None:
    """Those that a leader deleted or whose group was closed, and that are not yet erased."""
    in_care = Member.objects.filter(user=OuterRef("user"), in_care=True)
    closed = Card.objects.filter(Q(user__is_active=False) | ~Exists(in_care))
    claims.run_each(closed.values_list("pk", flat=True), _erase)


def delete_unused() -> None:
    cards = Card.objects.annotate(used_at=Coalesce("user__last_login", "user__date_joined"))
    cards.filter(warned_at__lt=F("used_at")).update(warned_at=None)
    _warn(cards.filter(warned_at=None, used_at__lt=timezone.now() - UNUSED_FOR))
    due = cards.filter(warned_at__lt=timezone.now() - NOTICE)
    claims.run_each(due.values_list("pk", flat=True), _erase)


@transaction.atomic
def _warn(unused: QuerySet[Card]) -> None:
    ids = list(unused.values_list("pk", flat=True))
    for group in Group.objects.filter(members__user__in=ids, members__in_care=True).distinct():
        membership.tell(group.leaders, group, "unused", days=NOTICE.days)
    Card.objects.filter(pk__in=ids).update(warned_at=timezone.now())


def _erase(user_id: int) -> None:
    # An account that was handed over meanwhile has no card.
    if card := Card.objects.filter(pk=user_id).select_related("user").first():
        care.erase(card.user)
