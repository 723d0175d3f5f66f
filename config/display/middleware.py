from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from config.http.middleware import Handler

from . import zones

if TYPE_CHECKING:
    from accounts.models import User


def locale(get_response: Handler) -> Handler:
    """Use the language and time zone that the player chose, and otherwise their browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("time_zone", "")
        zone = zone if zone and zone in zones.known() else ""
        if (user := request.user).is_authenticated:
            if request.method == "GET":
                _store_browser_locale(user, request.LANGUAGE_CODE, zone)
            zone = user.time_zone or zone or user.browser_time_zone
            if user.language:
                translation.activate(user.language)
                request.LANGUAGE_CODE = user.language
        with timezone.override(zone or None):
            return get_response(request)

    return middleware


def _store_browser_locale(user: "User", language: str, zone: str) -> None:
    """Store the browser's language and time zone for use in mail, if they have changed."""
    zone = zone or user.browser_time_zone
    if (language, zone) != (user.browser_language or "en", user.browser_time_zone):
        user.browser_language, user.browser_time_zone = language, zone
        user.save(update_fields=["browser_language", "browser_time_zone"])
