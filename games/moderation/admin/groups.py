from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.models import Group, Member
from games.moderation import audit

from . import lists
from .actions import groups
from .actions.base import buttons
from .base import ViewingAdmin

MAX_ENTRIES = 20


@admin.register(Group)
class GroupAdmin(ViewingAdmin[Group]):
    folder = "groups"
    search_label = _("Name, number or member")
    row_actions = groups.ALL

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return request.user.has_perm("games.view_match")

    def search(self, request: HttpRequest, rows: QuerySet[Group], text: str) -> QuerySet[Group]:
        theirs = Member.objects.filter(user=names.find_user(text)).values("group")
        return rows.filter(Q(pk=lists.id_in(text)) | Q(name__icontains=text) | Q(pk__in=theirs))

    def detail_context(self, moderator: User, row: Group) -> dict[str, Any]:
        return {
            "group": row,
            "members": row.members.select_related("user").order_by("-is_leader", "pk"),
            "buttons": buttons(moderator, row, groups.ALL),
            "entries": audit.readable_by(moderator).filter(details__group=row.pk)[:MAX_ENTRIES],
        }
