"""Visitors who try the computer without signing up."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from . import cookies, throttle
from .errors import AccountError
from .models import SiteSettings, User

GUESTS_PER_HOUR = 60


def create_guest(request: HttpRequest) -> User:
    """Make a guest and sign this browser in as them. Raises `AccountError` when that is refused."""
    if not SiteSettings.load().guests_enabled:
        raise AccountError(_("Please sign up or log in to play on this site."))
    if wait := throttle.retry_after(f"guest:{throttle.client_address(request)}", GUESTS_PER_HOUR, 3600):
        raise AccountError(_("Many guests have come from your network. Please sign up, or try later."), wait)
    theme = request.COOKIES.get("theme", "")
    # No player's name can hold a colon.
    guest = User.objects.create_user(
        f"guest:{secrets.token_hex(8)}",
        kind=User.Kind.GUEST,
        theme=theme if theme in User.Theme.values else User.Theme.AUTO,
    )
    with cookies.same_csrf_secret(request):
        login(request, guest)
    return guest
