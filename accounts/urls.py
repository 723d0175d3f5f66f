from django.urls import include, path

from .views import blocks, display

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("settings/display/", display.set_display, name="set_display"),
    path("settings/blocked/<str:username>/block/", blocks.block, name="block"),
    path("settings/blocked/<str:username>/unblock/", blocks.unblock, name="unblock"),
]
