"""The admin site: its access checks, its tabs, and its front page."""

import functools
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext_lazy as _

from accounts import two_factor
from accounts.decorators import person_required
from accounts.models import User
from games.models import Match, SiteClock
from games.ratings.models import Ladder

from . import audit, mail, rights, waiting_reports
from .waiting_reports import MAX_COUNTED

# Their stock pages would show second-factor secrets, or change rights and addresses without an audit entry.
HIDDEN_APPS = {"auth", "account", "mfa"}
MAX_ROWS = 8

TABS = [
    (_("Reports"), "moderation_report_changelist", "moderation.view_report"),
    (_("Matches"), "games_match_changelist", "games.view_match"),
    (_("Tournaments"), "tournaments_tournament_changelist", "games.view_match"),
    (_("Groups"), "games_group_changelist", "games.view_match"),
    (_("Players"), "accounts_user_changelist", "accounts.view_user"),
    (_("Fair play"), "accounts_user_fair_play", "accounts.view_user"),
    (_("Invitations"), "joining_signuplink_changelist", rights.MODERATE),
    (_("Audit log"), "moderation_auditentry_changelist", "moderation.view_auditentry"),
    (_("Site pages"), "accounts_sitepage_changelist", "accounts.change_sitepage"),
    (_("Site settings"), "accounts_sitesettings_changelist", "accounts.change_sitesettings"),
]


class AdminSite(admin.AdminSite):
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        models: Any = [model_or_iterable] if isinstance(model_or_iterable, type) else model_or_iterable
        super().register([m for m in models if m._meta.app_label not in HIDDEN_APPS], admin_class, **options)

    def has_permission(self, request: HttpRequest) -> bool:
        """Being in the Moderators group is enough, with or without the staff flag."""
        return super().has_permission(request) or request.user.has_perm(rights.MODERATE)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Wraps every admin view. Adds the two-factor requirement, if the operator has set it."""

        @functools.wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if two_factor.setup_required(request.user):
                message = _("Staff of this site must set up two-factor authentication first.")
                messages.warning(request, message)
                return redirect("mfa_index")
            return view(request, *args, **kwargs)

        return super().admin_view(guarded, cacheable)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # The admin's own log-in would redirect back to this URL, which accepts only POST.
        send_test = person_required(self.admin_view(mail.send_test))
        return [path("mail/test/", send_test, name="test_mail"), *super().get_urls()]

    def login(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        """Redirect to the site's log-in page. Django's form has no rate limits and no second factor."""
        if not request.user.is_authenticated or request.user.is_guest:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            raise PermissionDenied
        return redirect("admin:index")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        tabs = [(_("Overview"), reverse("admin:index"))]
        tabs += [(name, reverse(f"admin:{url}")) for name, url, perm in TABS if request.user.has_perm(perm)]
        current = max((url for _name, url in tabs if request.path.startswith(url)), key=len, default="")
        return super().each_context(request) | {"tabs": tabs, "current_tab": current}

    def index(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:  # type: ignore[override]
        user = cast(User, request.user)
        context = self.each_context(request)
        if rights.may_moderate(user):
            waiting_reports.mark_seen(user)
            context |= _needs_attention(user)
        return render(request, "moderation/admin/overview.html", context)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: object = None) -> HttpResponse:  # type: ignore[override]
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:  # type: ignore[override]
        """Redirect to the site's own page, which has rate limits."""
        return redirect("account_change_password")


def _needs_attention(moderator: User) -> dict[str, Any]:
    waiting, count = waiting_reports.of(moderator).order_by("pk"), waiting_reports.count(moderator)
    clock = SiteClock.objects.first() or SiteClock()
    paused = Match.objects.filter(paused=True).defer("snapshot").order_by("pk")
    return {
        "moderates": True,
        "reports": waiting.select_related("reporter", "player")[:MAX_ROWS],
        "waiting": f"{MAX_COUNTED}+" if count > MAX_COUNTED else count,
        "paused": paused.prefetch_related("seats__user")[: MAX_COUNTED + 1],
        "clocks_paused": clock.paused,
        "ratings_stale": Ladder.objects.filter(stale_from__isnull=False).exists(),
        "entries": audit.readable_by(moderator)[:MAX_ROWS],
    }
