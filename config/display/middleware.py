from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from config.http.middleware import Handler
from config.models import SiteSettings

from . import zones
from .choices import asked_language

if TYPE_CHECKING:
    from accounts.models import User

FOR_PROGRAMS = ("/api/", "/healthz")
"""They answer in English unless asked otherwise, and the health check must work without the database."""


def locale(get_response: Handler) -> Handler:
    """Use the language and time zone that the player chose, or else their browser's, or else the site's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("time_zone", "")
        zone = zone if zone and zone in zones.known() else ""
        language = asked_language(request)
        if (user := request.user).is_authenticated:
            if request.method == "GET":
                _store_browser_locale(user, language, zone)
            zone = user.time_zone or zone or user.browser_time_zone
            language = user.language or language
        if not language and not request.path.startswith(FOR_PROGRAMS):
            # A move must not wait for a setting. The page that sends it has read them.
            is_from_script = request.method == "POST" and "HX-Request" in request.headers
            language = (SiteSettings.last_read() if is_from_script else SiteSettings.cached()).language
        if language:
            translation.activate(language)
            request.LANGUAGE_CODE = language
        with timezone.override(zone or None):
            return get_response(request)

    return middleware


def _store_browser_locale(user: "User", language: str, zone: str) -> None:
    """Store the browser's language and time zone for use in mail, if they have changed."""
    language, zone = language or user.browser_language, zone or user.browser_time_zone
    if (language, zone) != (user.browser_language, user.browser_time_zone):
        user.browser_language, user.browser_time_zone = language, zone
        user.save(update_fields=["browser_language", "browser_time_zone"])
