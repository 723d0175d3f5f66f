"""What every moderators' page shares."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.text import capfirst

from accounts.decorators import SignedInRequest
from accounts.models import User
from config.admin import NoAddOrDeleteAdmin

from . import lists
from .actions import flow
from .actions.base import Action, Row, Text


class ViewingAdmin(NoAddOrDeleteAdmin, Generic[Row]):
    """A list, a page for each row, and that row's actions. Not even a superuser adds, edits or deletes.

    The templates are `moderation/admin/<folder>/list.html` and `detail.html`. They name each field that they
    show, so a secret field that is added to a model later is not shown.
    """

    folder: ClassVar[str]
    filters: ClassVar[Sequence[lists.Filter]] = ()
    search_label: ClassVar[Text]
    row_actions: Sequence[type[Action[Row]]] = ()

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.list_page, "changelist"),
            self.route("<int:pk>/change/", self.detail_page, "change"),
            *(
                self.route(f"<int:pk>/{a.slug}/", self.action_page, a.slug, action=a)
                for a in self.row_actions
            ),
        ]

    def route(
        self, pattern: str, view: Callable[..., HttpResponse], name: str, **extra: object
    ) -> URLPattern:
        def guarded(request: HttpRequest, **kwargs: int) -> HttpResponse:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request, **kwargs, **extra)

        name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(guarded), name=name)

    def visible_rows(self, moderator: User) -> QuerySet[Row]:
        return self.model._default_manager.all()

    def search(self, request: HttpRequest, rows: QuerySet[Row], text: str) -> QuerySet[Row]:
        raise NotImplementedError

    def prepare(self, rows: list[Row]) -> list[Row]:
        """Load what a page of rows shows, in a fixed number of queries."""
        return rows

    def detail_context(self, moderator: User, row: Row) -> dict[str, Any]:
        raise NotImplementedError

    def list_page(self, request: SignedInRequest) -> HttpResponse:
        rows = self.visible_rows(request.user).order_by("-pk")
        chosen = [(each, each.chosen(request)) for each in self.filters]
        for each, value in chosen:
            rows = each.apply(rows, value)
        if text := lists.search_text(request):
            rows = self.search(request, rows, text)
        page_rows, page = lists.paginate(rows, request)
        context = {
            "title": capfirst(self.opts.verbose_name_plural),
            "page": page,
            "rows": self.prepare(page_rows),
            "filters": chosen,
            "search": text,
            "search_label": self.search_label,
        }
        return self.page(request, "list", context)

    def detail_page(self, request: SignedInRequest, pk: int) -> HttpResponse:
        row = get_object_or_404(self.visible_rows(request.user), pk=pk)
        return self.page(request, "detail", {"title": str(row)} | self.detail_context(request.user, row))

    def action_page(self, request: SignedInRequest, pk: int, action: type[Action[Row]]) -> HttpResponse:
        return flow.run(request, action, get_object_or_404(self.visible_rows(request.user), pk=pk))

    def page(self, request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
        context = self.admin_site.each_context(request) | context
        return render(request, f"moderation/admin/{self.folder}/{name}.html", context)
