from django.contrib import admin
from django.urls import include, path, re_path

from config import health, installable
from config.display.views import set_display
from config.http import try_again
from config.legal.views import site_page

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("games.api.urls")),
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("settings/display/", set_display, name="set_display"),
    re_path(r"^(?P<slug>privacy|terms|contact)/$", site_page, name="site_page"),
    path("manifest.webmanifest", installable.manifest, name="manifest"),
    path("service-worker.js", installable.service_worker, name="service_worker"),
    path("healthz", health.healthz, name="healthz"),
]

handler429 = try_again.too_many_tries
handler500 = health.server_error
