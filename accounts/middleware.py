from collections.abc import Callable

from allauth.account.views import logout
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from . import zones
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


class GuestsAsVisitors(MiddlewareMixin):
    """To allauth's views a guest is a visitor, who may sign up or log in but has no account to manage."""

    def process_view(self, request: HttpRequest, view: Handler, *arguments: object) -> None:
        is_allauth = view.__module__.startswith("allauth.") and view is not logout
        if is_allauth and request.user.is_authenticated and request.user.is_guest:
            request.guest = request.user  # type: ignore[attr-defined]
            request.user = AnonymousUser()
