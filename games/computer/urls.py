from django.urls import path

from . import views

urlpatterns = [
    path("computer/", views.play_computer, name="play_computer"),
    path("matches/<int:match_id>/hint/", views.hint, name="match_hint"),
]
