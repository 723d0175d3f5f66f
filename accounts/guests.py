"""Visitors who play without signing up: the computer, or someone who has invited them."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from config import rate_limits
from config.display.choices import theme_from_cookie
from config.models import SiteSettings
from config.refusals import Forbidden

from . import cookies
from .models import User

MAX_GUESTS_PER_HOUR = 60


def create_guest(request: HttpRequest) -> User:
    """Make a guest and sign this browser in as them. Raises `Refusal`."""
    guest = new_guest(request)
    log_in(request, guest)
    return guest


def new_guest(request: HttpRequest) -> User:
    if not SiteSettings.load().takes_guests:
        raise Forbidden("guests_off", _("You need an account to play on this site."))
    address = rate_limits.client_address(request)
    message = _("Many guests have come from your network. Please try again later.")
    rate_limits.enforce(f"guest:{address}", MAX_GUESTS_PER_HOUR, 3600, "too_many_guests", message)
    # The colon prevents a clash with a player's name, which cannot contain one.
    return User.objects.create_user(
        f"guest:{secrets.token_hex(8)}", kind=User.Kind.GUEST, theme=theme_from_cookie(request)
    )


def log_in(request: HttpRequest, guest: User) -> None:
    with cookies.keep_csrf_secret(request):
        login(request, guest)
