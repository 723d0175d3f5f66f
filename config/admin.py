"""The admin pages of the site's settings and of its privacy, terms and contact texts."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.forms.editing import EditForm
from config.forms.fields import MultilineField
from config.legal import texts
from config.models import SitePage, SiteSettings


class NoAddOrDeleteAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any field named in the address, and hand its value to the database."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class EditOnlyAdmin(NoAddOrDeleteAdmin):
    form = EditForm

    def save_model(self, request: HttpRequest, obj: models.Model, form: EditForm, change: bool) -> None:
        """A built-in text that is saved untouched stays built in, and so follows upgrades."""
        if form.has_changed():
            obj.save()


@admin.register(SiteSettings)
class SiteSettingsAdmin(EditOnlyAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_view_or_change_permission(request):
            return redirect("admin:accounts_sitesettings_change", 1)
        return super().changelist_view(request, extra_context)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> SiteSettings:
        return SiteSettings.load()


@admin.register(SitePage)
class SitePageAdmin(EditOnlyAdmin):
    list_display = ["slug", "language", "source"]
    sortable_by = ()
    ordering = ["slug", "language"]
    fields = ["text"]
    formfield_overrides = {models.TextField: {"form_class": MultilineField}}

    @admin.display(description=_("text"))
    def source(self, page: SitePage) -> str:
        return gettext("Your own") if page.text else gettext("Built in")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_change_permission(request):
            rows = [
                SitePage(slug=slug, language=code)
                for slug in SitePage.Slug
                for code, _name in settings.LANGUAGES
            ]
            SitePage.objects.bulk_create(rows, ignore_conflicts=True)
        return super().changelist_view(request, {"title": _("Site pages")})

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> SitePage | None:
        """Editing starts from the built-in text."""
        page = super().get_object(request, object_id, from_field)
        if page and not page.text:
            with translation.override(page.language):
                page.text = texts.built_in(page.slug)
        return page
