from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("games.api.urls")),
    path("", include("games.views.urls")),
    path("", include("accounts.urls")),
]

handler500 = "games.views.health.server_error"
