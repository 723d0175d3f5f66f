from django.urls import path

from . import views

urlpatterns = [
    path("practice/", views.one_device, name="practice"),
    path("matches/<int:match_id>/play-on/", views.play_on_match, name="play_on_match"),
    path("records/<slug:key>/play-on/", views.play_on_record, name="play_on_record"),
]
