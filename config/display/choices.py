"""The theme and language that a browser has chosen."""

from django.conf import settings
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation.trans_real import parse_accept_lang_header

COOKIE_SECONDS = 365 * 24 * 3600


class Theme(models.TextChoices):
    AUTO = "auto", _("Like my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


def theme_from_cookie(request: HttpRequest) -> str:
    theme = request.COOKIES.get("theme", "")
    return theme if theme in Theme.values else Theme.AUTO


def asked_language(request: HttpRequest) -> str:
    """Empty if the browser asks for none that we have. Django would answer English then."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    accepted = [
        code for code, _weight in parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    ]
    languages = (code.partition("-")[0] for code in (chosen, *accepted))
    return next((language for language in languages if language in dict(settings.LANGUAGES)), "")


def set_choice_cookie(response: HttpResponse, name: str, value: str) -> None:
    """Keep a choice in this browser, so that it outlasts logging out. An empty value deletes it."""
    if value:
        response.set_cookie(
            name, value, max_age=COOKIE_SECONDS, samesite="Lax", secure=settings.HTTPS, httponly=True
        )
    else:
        response.delete_cookie(name)


def use_language_unless_asked(request: HttpRequest, language: str) -> None:
    """For a link that someone sent. The chat apps that fetch it for a preview state no language."""
    stated = request.headers.get("Accept-Language", "").strip() not in ("", "*")
    if not (stated or settings.LANGUAGE_COOKIE_NAME in request.COOKIES or request.user.is_authenticated):
        translation.activate(language)
