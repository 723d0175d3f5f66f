"""The admin page on which moderators make, see and withdraw sign-up links."""

from datetime import timedelta

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from config.admin import NoAddOrDeleteAdmin
from config.forms.handling import handle, posted
from config.http.links import link_to_share, qr_data_url
from config.models import SiteSettings
from games.moderation import rights

from . import signup_links
from .forms import SignupLinkForm
from .models import SignupLink

PER_PAGE = 30


@admin.register(SignupLink)
class SignupLinkAdmin(NoAddOrDeleteAdmin):
    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.list_page), name="joining_signuplink_changelist"),
            path("<int:pk>/withdraw/", guard(self.withdraw), name="joining_signuplink_withdraw"),
        ]

    def list_page(self, request: SignedInRequest) -> HttpResponse:
        _require_moderator(request)
        form = SignupLinkForm(posted(request))

        def make() -> HttpResponse:
            chosen = form.cleaned_data
            lifetime = timedelta(days=chosen["days"])
            token = signup_links.make(request.user, chosen["note"], chosen["max_uses"], lifetime)
            link = link_to_share(request, reverse("signup_link", args=[token]))
            # Shown in this reply, not after a redirect, so that it is never kept in a cookie or session.
            return self._page(request, link=link, qr=qr_data_url(link), note=chosen["note"])

        return handle(form, make, lambda: self._page(request, form=form))

    def withdraw(self, request: SignedInRequest, pk: int) -> HttpResponse:
        _require_moderator(request)
        if request.method == "POST":
            signup_links.withdraw(request.user, get_object_or_404(SignupLink, pk=pk))
            messages.success(
                request, _("The link is withdrawn. Those who have signed up keep their accounts.")
            )
        return redirect("admin:joining_signuplink_changelist")

    def _page(self, request: HttpRequest, **context: object) -> HttpResponse:
        links = SignupLink.objects.prefetch_related("maker").order_by("-pk")
        context |= self.admin_site.each_context(request) | {
            "title": _("Invitations"),
            "signups": SiteSettings.load().signups,
            "page": Paginator(links, PER_PAGE).get_page(request.GET.get("page")),
        }
        return render(request, "joining/admin.html", context)


def _require_moderator(request: SignedInRequest) -> None:
    if not rights.may_moderate(request.user):
        raise PermissionDenied
