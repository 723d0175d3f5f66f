from collections.abc import Callable

from django.contrib import admin, messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from . import two_factor, zones
from .models import User

Handler = Callable[[HttpRequest], HttpResponse]


def utf8(get_response: Handler) -> Handler:
    """Read every request as UTF-8. Another character set could spell text that cannot be stored or shown."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding:
            request.encoding = "utf-8"
        return get_response(request)

    return middleware


def locale(get_response: Handler) -> Handler:
    """Use the language and time zone that the player chose, and otherwise their browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("time_zone", "")
        zone = zone if zone and zone in zones.known() else ""
        if (user := request.user).is_authenticated:
            if request.method == "GET":
                _remember_browser(user, request.LANGUAGE_CODE, zone)
            zone = user.time_zone or zone or user.browser_time_zone
            if user.language:
                translation.activate(user.language)
                request.LANGUAGE_CODE = user.language
        with timezone.override(zone or None):
            return get_response(request)

    return middleware


def _remember_browser(user: User, language: str, zone: str) -> None:
    """Mail has no browser to ask. This writes only when something has changed."""
    zone = zone or user.browser_time_zone
    if (language, zone) != (user.browser_language or "en", user.browser_time_zone):
        user.browser_language, user.browser_time_zone = language, zone
        user.save(update_fields=["browser_language", "browser_time_zone"])


def entrances(get_response: Handler) -> Handler:
    """Guard the pages that we did not write: allauth's and the admin's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/accounts/"):
            _set_guest_aside(request)
        elif request.path.startswith("/admin/") and (detour := _guard_admin(request)):
            return detour
        return get_response(request)

    return middleware


def _set_guest_aside(request: HttpRequest) -> None:
    """To allauth a guest is a visitor, who may sign up or log in but has no account to manage."""
    if request.user.is_authenticated and request.user.is_guest and request.path != reverse("account_logout"):
        request.guest = request.user  # type: ignore[attr-defined]
        request.user = AnonymousUser()


def _guard_admin(request: HttpRequest) -> HttpResponse | None:
    user, is_staff = request.user, admin.site.has_permission(request)
    if request.path == reverse("admin:login"):
        # The admin's own form knows neither rate limits nor second factors.
        if not user.is_authenticated or user.is_guest:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not is_staff:
            raise PermissionDenied
        return redirect("admin:index")
    if is_staff and two_factor.is_owed_by(user):
        messages.warning(request, _("Staff of this site must set up two-factor authentication first."))
        return redirect("mfa_index")
    return None
