"""What every moderators' page shares."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.text import capfirst

from accounts.models import User

from . import lists
from .actions import flow
from .actions.base import Action

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def viewer(request: HttpRequest) -> User:
    return cast(User, request.user)


class ViewingAdmin(admin.ModelAdmin):
    """A list, a page for each row, and that row's actions. Not even a superuser adds, edits or deletes.

    The templates are `moderation/admin/<folder>/list.html` and `detail.html`. They name each field that they
    show, so a secret that a model gains later stays out of sight.
    """

    folder: ClassVar[str]
    filters: ClassVar[Sequence[lists.Filter]] = ()
    search_label: ClassVar["StrOrPromise"]
    offers: ClassVar[Sequence[type[Action]]] = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.list_page, "changelist"),
            self.route("<int:pk>/change/", self.detail_page, "change"),
            *(self.route(f"<int:pk>/{a.slug}/", self.action_page, a.slug, action=a) for a in self.offers),
        ]

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str, **extra: Any) -> URLPattern:
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request, **kwargs, **extra)

        name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(guarded), name=name)

    def search(self, request: HttpRequest, rows: QuerySet[Any], text: str) -> QuerySet[Any]:
        raise NotImplementedError

    def prepare(self, rows: list[Any]) -> list[Any]:
        """Add what a page of rows needs, in a fixed number of queries."""
        return rows

    def details(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        raise NotImplementedError

    def list_page(self, request: HttpRequest) -> HttpResponse:
        rows = self.get_queryset(request).order_by("-pk")
        chosen = [(each, each.chosen(request)) for each in self.filters]
        for each, value in chosen:
            rows = each.apply(rows, value)
        if text := lists.search_text(request):
            rows = self.search(request, rows, text)
        page = lists.Page.of(rows, request)
        context = {
            "title": capfirst(self.opts.verbose_name_plural),
            "page": page,
            "rows": self.prepare(page.rows),
            "filters": chosen,
            "search": text,
            "search_label": self.search_label,
        }
        return self.page(request, "list", context)

    def detail_page(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self.page(request, "detail", self.details(request, self.find(request, pk)))

    def action_page(self, request: HttpRequest, pk: int, action: type[Action]) -> HttpResponse:
        return flow.run(request, action, self.find(request, pk), self.admin_site.each_context(request))

    def find(self, request: HttpRequest, pk: int) -> Any:
        if row := self.get_queryset(request).filter(pk=pk).first():
            return row
        raise Http404

    def page(self, request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
        context = self.admin_site.each_context(request) | context
        return render(request, f"moderation/admin/{self.folder}/{name}.html", context)
