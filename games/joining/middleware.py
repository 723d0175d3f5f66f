"""The routes that a private site opens to outsiders. Every other route is closed to them."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import outsiders
from config.http.middleware import is_from_browser
from config.http.redirects import current_page
from config.models import SiteSettings
from config.refusals import Forbidden

from . import signups

OPEN_ROUTES = {
    # Logging in and out.
    "account_login",
    "prepare_login",
    "mfa_authenticate",
    "other_device_login",
    "card",
    "card_code",
    "switch_player",
    "account_inactive",
    "account_logout",
    # These check the invitation themselves.
    "account_signup",
    "prepare_signup",
    "hand_over",
    "first_run_link",
    "first_run_admin",
    # A lost password, and links in mail.
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_email_verification_sent",
    "account_confirm_email",
    "unsubscribe",
    # What those pages need.
    "set_display",
    "site_page",
    "manifest",
    "service_worker",
    # It tells an outsider only to reload, which takes a page that was left open to the log-in.
    "poll",
    "healthz",
    "no_such_call",
}


class PrivateSite(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *arguments: object) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        # The API reads no session, and `games.api.auth` refuses a call without a token.
        if name in OPEN_ROUTES or name.startswith("api:") or not outsiders.is_shut_out(request.user):
            return None
        if not is_from_browser(request):
            return Forbidden("private_site", _("This site is private. Log in to see it.")).as_text()
        page = current_page(request)
        try:
            is_invited = signups.check(SiteSettings.cached(), page) is not None
        except Forbidden:
            is_invited = False
        # The invitation's own page would show players and results, so the sign-up page stands in for it.
        return redirect_to_login(page, "account_signup" if is_invited else "account_login")
