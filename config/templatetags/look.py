"""Tags for the header, footer and icons of every page."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from config.display.choices import Theme, theme_from_cookie
from config.http.redirects import current_page, page_after_login
from config.models import SiteSettings

register = template.Library()

# SVG paths, drawn as strokes in a 24 by 24 box.
ICONS = {
    "auto": "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16m0-12h6.5M12 12h8m-8 4h6.5",
    "bell": "M5 17h14l-1.5-2.5V10a5.5 5.5 0 0 0-11 0v4.5zm5 3.2h4",
    "chat": "M4 5h16v11h-9l-4 4v-4H4z",
    "check": "m5 12.5 4.5 4.5L19 7.5",
    "clock": "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16m0 4v4.5l3 1.5",
    "dark": "M10 4.5A7.8 7.8 0 1 0 19.5 14 7 7 0 0 1 10 4.5",
    "down": "m8 10.5 4 4 4-4",
    "download": "M12 4v11m-4-4 4 4 4-4M5 19.5h14",
    "flag": "M6 21V4m0 1h12l-3 4 3 4H6",
    "light": "M12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M12 3v2m0 14v2m-9-9h2m14 0h2"
    "M5.6 5.6 7 7m10 10 1.4 1.4m0-12.8L17 7M7 17l-1.4 1.4",
    "lock": "M6 11h12v9H6zm2.5 0V8a3.5 3.5 0 0 1 7 0v3",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "plus": "M12 5v14m-7-7h14",
    "undo": "M9 5 4 10l5 5m-5-5h10.5a5 5 0 0 1 0 10H12",
}


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', ICONS[name]
    )


@register.simple_tag(takes_context=True)
def site_name(context: Context) -> str:
    """The error pages have no request, and must not read the database."""
    return (SiteSettings.cached() if context.get("request") else SiteSettings.last_read()).name


@register.simple_tag(takes_context=True)
def preferences(context: Context) -> dict[str, Any]:
    """The viewer's display settings. A visitor's theme is in a cookie; the error page has no request."""
    user, request = context.get("user"), context.get("request")
    choices = {"themes": Theme.choices, "languages": settings.LANGUAGES}
    if user and user.is_authenticated:
        return {**choices, "theme": user.theme, "sound": user.sound, "confirm": user.confirm}
    theme = theme_from_cookie(request) if request else Theme.AUTO
    return {**choices, "theme": theme, "sound": False, "confirm": "auto"}


@register.simple_tag(takes_context=True)
def current(context: Context, href: str, exact: bool = False) -> str:
    """Marks a link to the page being shown, or to the part of the site that it is in."""
    path = request.path if (request := context.get("request")) else ""
    here = href and (path == href if exact else path.startswith(href))
    return mark_safe(' aria-current="page"') if here else ""


@register.simple_tag(takes_context=True)
def this_page(context: Context) -> str:
    return current_page(context["request"])


@register.simple_tag(takes_context=True)
def login_page_url(context: Context) -> str:
    """The log-in page, set to come back here afterwards."""
    back = page_after_login(context["request"])
    return reverse("account_login") + (f"?{urlencode({'next': back})}" if back else "")


@register.simple_tag
def has_mail_server() -> bool:
    return bool(settings.EMAIL_URL)
