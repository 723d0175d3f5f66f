from django.urls import path

from . import views

urlpatterns = [
    path("settings/blocked/", views.blocked_players, name="blocked_players"),
    path("settings/blocked/<str:username>/block/", views.block, name="block"),
    path("settings/blocked/<str:username>/unblock/", views.unblock, name="unblock"),
]
