"""What makes the site an app that can be installed: its manifest and its service worker."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.bundles import source_of
from config.models import SiteSettings

THEME_COLOUR = "#3a2416"


def _language(request: HttpRequest) -> str:
    """From the address, since a browser may fetch these without cookies."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else translation.get_language()


@require_safe
@never_cache
def manifest(request: HttpRequest) -> HttpResponse:
    # The logo lies within the circle that a launcher may cut the icon to.
    icons = [
        {
            "src": static(f"site/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    name = SiteSettings.cached().name
    with translation.override(_language(request)):
        app = {
            "id": "/",
            "name": name,
            "short_name": name,
            "description": _("Play Otrixx and DiTiC with friends, live or a turn at a time."),
            "lang": translation.get_language(),
            "start_url": "/",
            "scope": "/",
            "display": "standalone",
            "theme_color": THEME_COLOUR,
            "background_color": THEME_COLOUR,
            "icons": icons,
        }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, as a worker controls only the addresses below its own."""
    name = SiteSettings.cached().name
    with translation.override(_language(request)):
        site = {
            "offlinePage": render_to_string("site/offline.html", {"site_name": name}),
            "fallbackText": _("News from %(site)s") % {"site": name},
            "icon": static("site/icon-192.png"),
            "badge": static("site/icon-badge.png"),
        }
    context = {"site": json.dumps(site), "subscription_script": source_of("notifications/subscription.js")}
    script = render_to_string("site/service_worker.js", context)
    return HttpResponse(script, "text/javascript; charset=utf-8")
