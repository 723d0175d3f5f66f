from pathlib import Path

from django.contrib import admin
from django.urls import include, path

ROOT = Path(__file__).parent.parent
ROOMS = [("", "accounts/urls.py"), ("api/v1/", "games/api/urls.py")]
ROOMS += [("", str(p.relative_to(ROOT))) for p in sorted((ROOT / "games/views").rglob("*.py"))]

urlpatterns = [path("admin/", admin.site.urls)]
for prefix, file in ROOMS:
    if (ROOT / file).exists() and "\nurlpatterns" in (ROOT / file).read_text():
        urlpatterns.append(path(prefix, include(file[:-3].replace("/", "."))))

handler500 = "games.views.health.server_error"
